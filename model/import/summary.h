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
};

/// All the traffic, the background if there is any, then each hot key.
std::vector<PreviewRow> previewRows(const Workload& workload);

/// What `hotlab import` prints: the rows, the busiest keys, the cluster and the assumptions.
std::string importSummary(const Measurement& measurement, const Imported& imported);

} // namespace hotlab
