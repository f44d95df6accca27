#pragma once

#include "model/import/imported_scenario.h"

namespace hotlab {

/// "Redis MONITOR output: 390 rows counted, 22 not requests."
std::string rowsSentence(const Measurement& measurement);

struct PreviewRow {
    std::string name;
    double readsPerS = 0;
    double writesPerS = 0;
    bool isKey = false;
    bool salted = false;
    double peakPerS = 0; // of reads and writes together
    double peakAtS = 0;
};

/// All the traffic, the background if there is any, then each hot key. Their peaks are those within the run.
std::vector<PreviewRow> previewRows(const Scenario& scenario);

/// Hours, minutes and seconds from the start.
std::string peakTimeOf(const PreviewRow& row);

/// What `hotlab import` prints: the rows, the busiest keys, the cluster and the assumptions.
std::string importSummary(const Measurement& measurement, const Imported& imported);

} // namespace hotlab
