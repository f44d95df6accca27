#include "model/import/readers.h"

#include "model/base/text.h"
#include "model/import/table_keys.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

/// The output of `kafka-consumer-groups --describe`, once or twice: a header, then a row for each partition.
class ConsumerGroup {
public:
    explicit ConsumerGroup(Lines& lines) {
        std::vector<std::string> names;
        while (const std::optional<std::string_view> line = lines.next()) {
            const std::vector<std::string_view> words = wordsOf(*line);
            const auto cell = [&](std::string_view name) {
                const auto column = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
                return column < names.size() ? words[column] : "-";
            };
            if (isConsumerGroupHeader(*line)) {
                const std::string lower = lowered(*line);
                const std::vector<std::string_view> headings = wordsOf(lower);
                names.assign(headings.begin(), headings.end());
            } else if (const std::optional<int> number =
                           words.size() == names.size() ? partitionNumberOf(cell("partition")) : std::nullopt) {
                expectOneTopic(fmt::format("{} {}", cell("group"), cell("topic")), lines.number());
                add(*number, cell("log-end-offset"), cell("consumer-id"), lines.number());
            } else if (words.size() > 3 && partitionNumberOf(words[2])) {
                throw lineError(
                    lines.number(),
                    cited(*line) +
                        " does not have one cell for each column of the header; copy the row as it was printed");
            }
        }
        if (partitions_.empty())
            throw InputError("it looks like a consumer group, but has no row for a partition");
    }

    ClusterFacts facts() const {
        const int count = partitions_.rbegin()->first + 1;
        ClusterFacts facts{Kind::Kafka, {{"/cluster/shards", static_cast<double>(count)}}, {}};
        std::vector<std::string> consumers;
        std::vector<double> assignment;
        for (const auto& [number, partition] : partitions_) {
            assignment.push_back(
                static_cast<double>(std::ranges::find(consumers, partition.consumer) - consumers.begin()));
            if (assignment.back() == static_cast<double>(consumers.size()))
                consumers.push_back(partition.consumer);
        }
        if (std::ssize(partitions_) < count || std::ranges::count(consumers, "-") > 0) {
            facts.notes.emplace_back(
                "Some partitions have no consumer now, so the consumers are not taken from the file.");
            return facts;
        }
        facts.set.insert(facts.set.end(), {{"/cluster/consumers", static_cast<double>(consumers.size())},
                                           {"/cluster/assignor", std::string("listed")},
                                           {"/cluster/assignment", assignment}});
        facts.notes.emplace_back(
            "Each partition has the consumer that the group lists. The file does not say how fast a consumer is.");
        return facts;
    }

    Measurement measurement() const {
        Measurement measurement;
        measurement.format = "snapshots of a consumer group";
        measurement.kind = Kind::Kafka;
        measurement.cluster = facts();
        measurement.partitions = partitions_.rbegin()->first + 1;
        measurement.whyNoPeriod = "the snapshots do not hold the time from the first to the last";
        KeyTally tally(Sampling::Series);
        for (const auto& [number, partition] : partitions_) {
            if (partition.snapshots < 2)
                throw InputError("rates need two snapshots of the consumer group: put both in one file, and give the "
                                 "time between them as the period. One snapshot says which consumer reads which "
                                 "partition, and can be given with --cluster");
            tally.add(tally.idOf(std::to_string(number)), Side::Writes, partition.lastOffset - partition.firstOffset);
            measurement.countedRows += partition.snapshots;
        }
        tally.close(measurement);
        tally.rankInto(measurement);
        return measurement;
    }

private:
    struct Partition {
        double firstOffset = 0;
        double lastOffset = 0;
        int snapshots = 0;
        std::string consumer;
    };

    void expectOneTopic(const std::string& topic, std::int64_t line) {
        if (!topic_.empty() && topic != topic_)
            throw lineError(
                line,
                fmt::format("{} is a different group or topic from {}; keep only the header and the rows of one topic",
                            cited(topic), cited(topic_)));
        topic_ = topic;
    }

    void add(int number, std::string_view offsetText, std::string_view consumer, std::int64_t line) {
        const std::optional<double> offset = offsetText == "-" ? 0 : numberCellOf(offsetText).withPoint;
        Partition& partition = partitions_[number];
        if (!offset || *offset < partition.lastOffset)
            throw lineError(
                line,
                cited(offsetText) +
                    " must be an offset no lower than this partition's earlier one; put the older snapshot first");
        if (partition.snapshots++ == 0)
            partition.firstOffset = *offset;
        partition.lastOffset = *offset;
        partition.consumer = consumer;
    }

    std::string topic_;
    std::map<int, Partition> partitions_;
};

} // namespace

bool isConsumerGroupHeader(std::string_view line) {
    const std::string lower = line.size() < 1000 ? lowered(line) : "";
    return lower.find(" partition ") != std::string::npos && lower.find(" log-end-offset") != std::string::npos;
}

Measurement readConsumerGroup(Lines& lines) {
    return ConsumerGroup(lines).measurement();
}

ClusterFacts readConsumerAssignment(Lines& lines) {
    return ConsumerGroup(lines).facts();
}

} // namespace hotlab
