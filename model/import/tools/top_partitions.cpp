#include "model/import/readers.h"

#include "model/base/text.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

// Cassandra 3 and ScyllaDB print "READS Sampler:" over the columns Partition, Count and +/-; later versions of
// Cassandra print "Frequency of reads by partition:" and a Table column before those. See TopPartitions.java and
// Sampler.java in its source. A logger may put its own words before the first line or before each.

/// Nothing for a heading of a section that counts no requests.
std::optional<Side> sideOfSection(std::string_view heading) {
    heading = trimmed(heading);
    const std::string text = heading.ends_with(':') ? lowered(heading) : "";
    if (text.ends_with("reads sampler:") || text.ends_with("frequency of reads by partition:"))
        return Side::Reads;
    if (text.ends_with("writes sampler:") || text.ends_with("frequency of writes by partition:"))
        return Side::Writes;
    return std::nullopt;
}

/// ScyllaDB puts "(keyspace:table) " before a key.
std::string_view withoutTablePrefix(std::string_view key) {
    const std::size_t end = key.find(") ");
    const bool isPrefix =
        key.starts_with('(') && end != std::string_view::npos && key.find(':') < end && key.find(' ') > end;
    return isPrefix ? trimmed(key.substr(end + 2)) : key;
}

class TopPartitionsReader final : public ToolReader {
public:
    using ToolReader::ToolReader;

    void read(RecognisedText& text) override {
        while (const std::optional<std::string_view> line = text.lines.next())
            add(trimmed(*line), text.lines.number());
    }

    std::vector<Measurement> finish() override {
        measurement_.format = "nodetool toppartitions output";
        measurement_.kind = Kind::Cassandra;
        measurement_.isOfOneNode = true;
        measurement_.whyNoPeriod =
            "toppartitions does not print how long it sampled (its last argument, in milliseconds)";
        std::vector<std::string>& notes = measurement_.notes;
        notes.emplace_back("The counts are one node's: all writes to its keys, but only its share of the reads.");
        notes.emplace_back("Only the listed partitions are known. The traffic to all others is missing, and a key that "
                           "is listed for only reads or only writes has none of the other.");
        if (sections_.reads == 0 || sections_.writes == 0)
            notes.push_back(fmt::format("The {0} were not sampled, so there are no {0}.",
                                        sections_.reads == 0 ? "reads" : "writes"));
        if (sections_.reads > 1 || sections_.writes > 1)
            notes.emplace_back(
                "The file has several samples. They are added up, so give their total duration as the period.");
        if (unsure_ > 0)
            notes.push_back(fmt::format("The sampler's error, in the +/- column, may belong to any key, so it is "
                                        "background: {:.0f} requests. A larger -s makes the error smaller.",
                                        unsure_));
        return {rank()};
    }

private:
    void add(std::string_view line, std::int64_t number) {
        const std::vector<std::string_view> words = wordsOf(line);
        const auto holds = [line](std::string_view text) { return line.find(text) != std::string_view::npos; };
        if (words.empty() || holds("Cardinality: ") || holds("Nothing recorded") ||
            (holds("Top ") && line.ends_with("partitions:")))
            return;
        if (line.ends_with(':') && (words.size() > firstOfKey_ || sideOfSection(line))) {
            side_ = sideOfSection(line);
            if (side_)
                ++sections_[*side_];
        } else if (words.back() == "+/-") {
            firstOfKey_ = std::max<std::size_t>(words.size(), 3) - 3; // after the logger's words and the table
        } else if (side_ && isDigit(line.back()) && words.size() > firstOfKey_) {
            addRow(line, words, *side_, number);
        } else {
            ++measurement_.skippedRows;
        }
    }

    /// A key may hold spaces, so the numbers are taken from the right. The sampler gives a new key the count of the one
    /// that it replaces, and prints that as the error.
    void addRow(std::string_view line, const std::vector<std::string_view>& words, Side side, std::int64_t number) {
        const std::string_view countText = words.size() >= firstOfKey_ + 3 ? words[words.size() - 2] : "";
        const NumberCell count = numberCellOf(countText);
        const NumberCell error = numberCellOf(words.back());
        if (!count.isNumber() || !error.isNumber())
            throw lineError(number,
                            cited(line) +
                                " is not a partition, its count and its error; copy the row as nodetool printed it");
        const std::string_view key = withoutTablePrefix(trimmed({words[firstOfKey_].data(), countText.data()}));
        expectDecoded(key, number);
        const auto whole = [](const NumberCell& cell) { return std::max(cell.pointFirst(), cell.commaFirst()); };
        const double unsure = std::min(whole(count), whole(error));
        tally_.add(tally_.idOf(key), side, whole(count) - unsure);
        tally_.add(unlistedKey, side, unsure);
        unsure_ += unsure;
        ++measurement_.countedRows;
    }

    Amount sections_;
    std::optional<Side> side_;
    std::size_t firstOfKey_ = 0;
    double unsure_ = 0;
};

} // namespace

bool isTopPartitionsHeading(std::string_view line) {
    return sideOfSection(line).has_value();
}

ReaderPtr topPartitionsReader(const ReadOptions& options) {
    return std::make_unique<TopPartitionsReader>(options);
}

} // namespace hotlab
