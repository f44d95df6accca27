#pragma once

#include "model/import/measurement.h"
#include "model/import/recognise/recognition.h"

namespace hotlab {

/// Adds up the texts of one format. Its options must outlive it. Both functions throw InputError.
class Reader {
public:
    virtual ~Reader() = default;

    /// From where the text's data starts to its end.
    virtual void read(OpenedText& text) = 0;
    virtual std::vector<Measurement> finish() = 0;
};
using ReaderPtr = std::unique_ptr<Reader>;

ReaderPtr tableReader(const ReadOptions& options);

bool isMonitorLine(std::string_view line);
ReaderPtr monitorReader(const ReadOptions& options);

bool isTopPartitionsHeading(std::string_view line);
ReaderPtr topPartitionsReader(const ReadOptions& options);

bool isConsumerGroupHeader(std::string_view line);
ReaderPtr consumerGroupReader();
ClusterFacts readConsumerAssignment(OpenedText& text);

ReaderPtr insightsReader(const ReadOptions& options);
ReaderPtr cloudWatchReader(const ReadOptions& options);
ReaderPtr prometheusReader(const ReadOptions& options);

ClusterFacts readDescribeTable(Lines& lines);

bool isClusterNodesLine(std::string_view line);
ClusterFacts readClusterNodes(Lines& lines);

bool isRingHeader(std::string_view line);
ClusterFacts readRing(Lines& lines);

} // namespace hotlab
