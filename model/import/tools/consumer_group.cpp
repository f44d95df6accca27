#include "model/import/readers.h"

#include "model/base/text.h"

#include <algorithm>
#include <fmt/ranges.h>
#include <map>
#include <set>

namespace hotlab {
namespace {

/// The output of `kafka-consumer-groups --describe`, once or more: a header, then a row for each partition.
class ConsumerGroupReader final : public ToolReader {
public:
    /// Its keys are partitions' numbers, to which no plan and no prefix applies.
    ConsumerGroupReader() : ToolReader(ReadOptions()) {}

    void read(RecognisedText& text) override {
        while (const std::optional<std::string_view> line = text.lines.next()) {
            if (isConsumerGroupHeader(*line)) {
                const std::string lower = lowered(*line);
                const std::vector<std::string_view> headings = wordsOf(lower);
                names_.assign(headings.begin(), headings.end());
                idle_.clear();
            } else {
                addRow(*line, text.lines.number());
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
        facts.set.insert(facts.set.end(), {{"/cluster/consumers", static_cast<double>(consumers.size() + idle_.size())},
                                           {"/cluster/assignor", std::string("listed")},
                                           {"/cluster/assignment", assignment}});
        facts.notes.push_back(fmt::format(
            "Each partition has the consumer that the group lists.{}",
            idle_.empty() ? " Since Kafka 1.1, that list leaves out idle consumers; --members shows them." : ""));
        return facts;
    }

    std::vector<Measurement> finish() override {
        measurement_.format = "snapshots of a consumer group";
        measurement_.kind = Kind::Kafka;
        measurement_.cluster = facts();
        measurement_.partitions = partitions_.rbegin()->first + 1;
        measurement_.whyNoPeriod = "the snapshots do not hold the time from the first to the last";
        std::size_t snapshots = 0;
        for (const auto& [number, partition] : partitions_)
            snapshots = std::max(snapshots, partition.offsets.size());
        if (snapshots < 2)
            throw InputError("rates need two snapshots of the consumer group: put both in one file, and give the "
                             "time between them as the period. One snapshot says which consumer reads which "
                             "partition, and can be given with --cluster");
        std::vector<std::string> unknown;
        for (const auto& [number, partition] : partitions_) {
            const std::vector<std::optional<double>>& offsets = partition.offsets;
            measurement_.countedRows += std::ssize(offsets);
            if (offsets.size() == snapshots && offsets.front() && offsets.back())
                tally_.add(tally_.idOf(std::to_string(number)), Side::Writes,
                           offsets.back().value_or(0) - offsets.front().value_or(0));
            else
                unknown.push_back(fmt::format("partition {}", number));
        }
        if (unknown.size() == partitions_.size())
            throw InputError(
                "no partition has a LOG-END-OFFSET in both the first and the last snapshot; take them again");
        if (!unknown.empty())
            measurement_.notes.push_back(
                fmt::format("The first or the last snapshot has no offset for {}, so that traffic is missing.",
                            fmt::join(unknown, ", ")));
        noteSpeed();
        return {rank()};
    }

private:
    struct Partition {
        std::vector<std::optional<double>> offsets; // one for each snapshot that lists it
        double highest = 0;
        std::vector<std::optional<double>> lags;
        std::string consumer;
    };

    /// A consumer whose lag has grown was reading as fast as it could.
    void noteSpeed() {
        std::map<std::string, std::pair<double, double>> byConsumer; // the records that came, and that were left
        for (const auto& [number, partition] : partitions_)
            if (partition.offsets.front() && partition.offsets.back() && partition.lags.front() &&
                partition.lags.back() && partition.consumer != "-") {
                byConsumer[partition.consumer].first +=
                    partition.offsets.back().value_or(0) - partition.offsets.front().value_or(0);
                byConsumer[partition.consumer].second +=
                    partition.lags.back().value_or(0) - partition.lags.front().value_or(0);
            }
        constexpr double betweenCommits = 1000; // records that a lag may grow by without meaning anything
        std::string note = "No consumer fell behind, so the file does not say how fast one can be.";
        for (const auto& [consumer, records] : byConsumer)
            if (const auto [came, left] = records; left > std::max(betweenCommits, came / 10) &&
                                                   came - left < measurement_.consumerLimit.value_or(never)) {
                measurement_.consumerLimit = came - left;
                note =
                    fmt::format("The lag of {} grew by {} records, so what it read is taken as every consumer's speed.",
                                cited(consumer), formatCount(left));
            }
        measurement_.notes.push_back(note);
    }

    /// Nothing is quoted, and an id may hold spaces. So cells are counted from the left, and the consumer's id runs up
    /// to its host, which starts with a slash.
    void addRow(std::string_view line, std::int64_t lineNumber) {
        const std::vector<std::string_view> words = wordsOf(line);
        const auto columnOf = [&](std::string_view name) {
            return static_cast<std::size_t>(std::ranges::find(names_, name) - names_.begin());
        };
        const auto cell = [&](std::string_view name) {
            return columnOf(name) < std::min(names_.size(), words.size()) ? words[columnOf(name)] : "-";
        };
        const std::optional<int> number = partitionNumberOf(cell("partition"));
        if (words.size() < names_.size()) {
            if (number)
                throw lineError(
                    lineNumber,
                    cited(line) +
                        " does not have one cell for each column of the header; copy the row as it was printed");
            return;
        }
        std::string consumer(cell("consumer-id"));
        for (std::size_t word = columnOf("consumer-id") + 1;
             words.size() > names_.size() && word < words.size() && !words[word].starts_with('/'); ++word)
            consumer.append(" ").append(words[word]);
        if (!number) {
            if (cell("partition") == "-" && consumer != "-")
                idle_.insert(consumer);
            return;
        }
        expectOneTopic(fmt::format("{} {}", cell("group"), cell("topic")), lineNumber);
        const std::string_view text = cell("log-end-offset");
        const std::optional<double> offset = numberCellOf(text).withPoint;
        Partition& partition = partitions_[*number];
        if (text != "-" && !(offset >= partition.highest))
            throw lineError(
                lineNumber,
                cited(text) +
                    " must be an offset no lower than this partition's earlier one; put the older snapshot first");
        partition.offsets.push_back(offset);
        partition.lags.push_back(numberCellOf(cell("lag")).withPoint);
        partition.highest = offset.value_or(partition.highest);
        partition.consumer = consumer;
    }

    void expectOneTopic(const std::string& topic, std::int64_t line) {
        if (!topic_.empty() && topic != topic_)
            throw lineError(
                line,
                fmt::format("{} is a different group or topic from {}; keep only the header and the rows of one topic",
                            cited(topic), cited(topic_)));
        topic_ = topic;
    }

    std::vector<std::string> names_; // of the columns, in lower case
    std::string topic_;
    std::map<int, Partition> partitions_;
    std::set<std::string> idle_; // the consumers with no partition, in the last snapshot
};

} // namespace

bool isConsumerGroupHeader(std::string_view line) {
    const std::string lower = line.size() < 1000 ? lowered(line) : "";
    return lower.find(" partition ") != std::string::npos && lower.find(" log-end-offset") != std::string::npos;
}

ReaderPtr consumerGroupReader() {
    return std::make_unique<ConsumerGroupReader>();
}

ClusterFacts readConsumerAssignment(RecognisedText& text) {
    ConsumerGroupReader group;
    group.read(text);
    return group.facts();
}

} // namespace hotlab
