#pragma once

#include "model/import/table_rows.h"

namespace hotlab {

// One reader for each format. Each starts at the line that told the format, and reads to the end.

Measurement readTable(TableRows& table, const ColumnChoices& choices);
TableColumns columnsOfTable(TableRows& table, const ColumnChoices& choices);

bool isMonitorLine(std::string_view line);
Measurement readRedisMonitor(Lines& lines);

bool isTopPartitionsHeading(std::string_view line);
Measurement readTopPartitions(Lines& lines);

bool isConsumerGroupHeader(std::string_view line);
Measurement readConsumerGroup(Lines& lines);
ClusterFacts readConsumerAssignment(Lines& lines);

Measurement readContributorInsights(Lines& lines);
Measurement readCloudWatchMetrics(Lines& lines);
Measurement readPrometheus(Lines& lines, const ColumnChoices& choices);

ClusterFacts readDescribeTable(Lines& lines);

bool isClusterNodesLine(std::string_view line);
ClusterFacts readClusterNodes(Lines& lines);

bool isRingHeader(std::string_view line);
ClusterFacts readRing(Lines& lines);

} // namespace hotlab
