#pragma once

#include "model/import/traffic/measured_traffic.h"

namespace hotlab {

struct Imported {
    Scenario scenario;
    ImportNotes notes;                         // what was assumed, a sentence or two each
    double measuredS = 0;                      // the part of the run that the file covers
    double failedShare = 0;                    // of the file's requests, where the scenario has measured failures
    std::shared_ptr<const Settings> plan = {}; // of a rollout; null for any other log
    ImportNotes findings = {};                 // where the log differs from that plan
};

/// The kind that the cluster's description, the plan or the file tells, if any does.
std::optional<Kind> kindOf(const Measurement& measurement, const Answers& answers);

/// The plan or the kind's template, with what the file tells of the cluster, and no traffic yet.
Settings settingsToStartFrom(const Measurement& measurement, const Answers& answers, Kind kind);

/// The settings that decide the result and that a file cannot give.
std::vector<Field> everyDecidingField();
/// Those of them that have an effect with this kind and billing, and that the measurement does not give.
std::vector<Field> decidingFields(const Settings& settings, const Measurement& measurement);

/// A scenario's settings once all its changes have happened, as a plan for `Answers`.
std::shared_ptr<const Settings> planOf(const Scenario& scenario);

/// Puts the measured traffic into these settings. Throws InputError while a question is open, or if the result is
/// past a limit.
Imported importedScenario(const Measurement& measurement, const Answers& answers, Settings settings);

/// As above for `hotlab import`, with `POINTER=VALUE` overrides that have the last word.
Imported importedWithOverrides(Measurement measurement, Answers answers, std::span<const std::string> overrides);

} // namespace hotlab
