#pragma once

#include "model/base/checkpoint.h"
#include "model/import/imported_scenario.h"
#include "model/run/run.h"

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
    std::string_view data = {}; // empty for all keys together
    int itemBytes = 0;
};

/// All the traffic, each family's background if it has any, then the hot keys by their peaks. Their peaks are those
/// within the run.
std::vector<PreviewRow> previewRows(const Scenario& scenario);

/// Hours, minutes and seconds from the start.
std::string peakTimeOf(const PreviewRow& row);

struct WorstMoment {
    double timeS = 0;
    ListIndexes hotKey; // the busiest then
};

/// When a shard or a limit of the table is at its fullest.
WorstMoment worstMomentOf(const Run& run);

/// The share of requests that failed in the file and in a run, and whether those differ by much. Empty if the file has
/// no results.
std::string failuresSentence(const Imported& imported, const Checkpoint& checkpoint = {});

/// Whether the scenario of a rollout passes `check`, or else its first incident.
std::string rolloutSentence(const Scenario& scenario, const Checkpoint& checkpoint = {});

/// The options of `hotlab import` that say how the file is read, quoted for a shell. The measurement may be null.
std::string explainedOptions(const ReadSpec& spec, const ReadOptions& options, const Measurement* measurement);

/// How a rollout differs from its plan, the settings that the file cannot give, and the assumptions.
std::string assumptionsText(const Measurement& measurement, const Imported& imported);

/// What `hotlab import` prints: the rows, the busiest keys, the failures, and the above.
std::string importSummary(const Measurement& measurement, const Imported& imported);

} // namespace hotlab
