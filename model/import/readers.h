#pragma once

#include "model/import/lines.h"

// One reader for each format. Each starts at the line that told the format, and reads to the end.

namespace hotlab {

struct CsvHeader;

Measurement readCsv(Lines& lines, const CsvHeader& header);

bool isMonitorLine(std::string_view line);
Measurement readRedisMonitor(Lines& lines);

bool isTopPartitionsHeading(std::string_view line);
Measurement readTopPartitions(Lines& lines);

Measurement readContributorInsights(Lines& lines);

} // namespace hotlab
