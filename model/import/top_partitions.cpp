#include "model/base/text.h"
#include "model/import/key_tally.h"
#include "model/import/number_cell.h"
#include "model/import/readers.h"

#include <fmt/format.h>

// Cassandra 3 prints "READS Sampler:" over the columns Partition, Count and +/-; later versions print "Frequency of
// reads by partition:" and a Table column before those. See TopPartitions.java and Sampler.java in its source.

namespace hotlab {
namespace {

/// Null for a heading of a section that counts no requests.
double Amount::*sideOfSection(std::string_view heading) {
    const std::string text = lowered(trimmed(heading));
    if (text == "reads sampler:" || text == "frequency of reads by partition:")
        return &Amount::reads;
    if (text == "writes sampler:" || text == "frequency of writes by partition:")
        return &Amount::writes;
    return nullptr;
}

class PartitionSamples {
public:
    void add(std::string_view line, std::int64_t number) {
        const std::vector<std::string_view> words = wordsOf(line);
        if (words.empty() || line.starts_with("Cardinality:") || line.starts_with("Nothing recorded") ||
            (words.front() == "Top" && line.ends_with("partitions:")))
            return;
        if (line.ends_with(':')) {
            side_ = sideOfSection(line);
            if (side_ != nullptr)
                ++(sections_.*side_);
        } else if (words.back() == "+/-") {
            hasTable_ = lowered(words.front()) == "table";
        } else if (side_ != nullptr && isDigit(line.back())) {
            addRow(line, words, number);
        } else {
            ++measurement_.skippedRows;
        }
    }

    Measurement finish() {
        measurement_.format = "nodetool toppartitions output";
        measurement_.kind = Kind::Cassandra;
        measurement_.whyNoPeriod = "toppartitions does not print its duration, which it was given in milliseconds";
        std::vector<std::string>& notes = measurement_.notes;
        notes.emplace_back("The counts are one node's: all writes to its keys, but only its share of the reads.");
        notes.emplace_back("Only the listed partitions are known. The traffic to all others is missing, and a key "
                           "that is in one list only counts 0 in the other.");
        if (sections_.reads == 0 || sections_.writes == 0)
            notes.push_back(fmt::format("The {0} were not sampled, so there are no {0}.",
                                        sections_.reads == 0 ? "reads" : "writes"));
        if (sections_.reads > 1 || sections_.writes > 1)
            notes.emplace_back("The file has several samples. They are added up, so the period is that of them all.");
        tally_.rankInto(measurement_);
        return measurement_;
    }

private:
    /// A key may hold spaces, so the numbers are taken from the right.
    void addRow(std::string_view line, const std::vector<std::string_view>& words, std::int64_t number) {
        const std::size_t firstOfKey = hasTable_ ? 1 : 0;
        const std::string_view countText = words.size() >= firstOfKey + 3 ? words[words.size() - 2] : "";
        const NumberCell count = numberCellOf(countText);
        if (!count.isNumber() || !numberCellOf(words.back()).isNumber())
            throw lineError(number, cited(line) + " is not a partition, its count and its error; copy the row as "
                                                  "nodetool printed it");
        const std::string_view key = trimmed({words[firstOfKey].data(), countText.data()});
        expectDecoded(key, number);
        Amount amount;
        amount.*side_ = std::max(count.pointFirst(), count.commaFirst()); // a count is whole
        tally_.add(key, amount);
        ++measurement_.countedRows;
    }

    Measurement measurement_;
    KeyTally tally_;
    Amount sections_;
    double Amount::*side_ = nullptr;
    bool hasTable_ = false;
};

} // namespace

bool isTopPartitionsHeading(std::string_view line) {
    return sideOfSection(line) != nullptr;
}

Measurement readTopPartitions(Lines& lines) {
    PartitionSamples samples;
    while (const std::optional<std::string_view> line = lines.next())
        samples.add(trimmed(*line), lines.number());
    return samples.finish();
}

} // namespace hotlab
