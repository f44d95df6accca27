#pragma once

#include "model/import/measurement.h"
#include "model/import/recognise/recognition.h"
#include "model/import/tally/key_checker.h"

namespace hotlab {

/// Adds up the texts of one format. Its options must outlive it. Both functions throw InputError.
class Reader {
public:
    virtual ~Reader() = default;

    /// From where the text's data starts to its end.
    virtual void read(RecognisedText& text) = 0;
    virtual std::vector<Measurement> finish() = 0;
};
using ReaderPtr = std::unique_ptr<Reader>;

/// For a tool's output, which has one key and so gives one measurement.
class ToolReader : public Reader {
public:
    explicit ToolReader(ReadOptions options, RowTimes times = {})
        : options_(std::move(options)), times_(std::move(times)) {}

protected:
    /// Closes the tally, and ranks its keys into the measurement. See KeyTally::rankInto.
    Measurement& rank(Sampling sampling = Sampling::Series, double unlistedKeys = 0);

    ReadOptions options_;
    RowTimes times_;
    Measurement measurement_;
    KeyTally tally_;
    std::optional<KeyChecker> keys_; // where a key may be a total or a partition's number
};

ReaderPtr tableReader(const ReadOptions& options);

bool isMonitorLine(std::string_view line);
ReaderPtr monitorReader(const ReadOptions& options);

bool isTopPartitionsHeading(std::string_view line);
ReaderPtr topPartitionsReader(const ReadOptions& options);

bool isConsumerGroupHeader(std::string_view line);
ReaderPtr consumerGroupReader();
ClusterFacts readConsumerAssignment(RecognisedText& text);

ReaderPtr insightsReader(const ReadOptions& options);
ReaderPtr cloudWatchReader(const ReadOptions& options);
ReaderPtr prometheusReader(const ReadOptions& options);

bool isClusterNodesLine(std::string_view line);
bool isRingHeader(std::string_view line);

} // namespace hotlab
