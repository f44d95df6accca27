#pragma once

#include "model/import/measured_traffic.h"

namespace hotlab {

struct Imported {
    Scenario scenario;
    ImportNotes notes; // what was assumed, a sentence or two each
};

/// The kind that the file or its cluster's description tells, if any does.
std::optional<Kind> kindOf(const Measurement& measurement);

/// The kind's template, with what the file tells of the cluster, and the keys' names with no traffic yet.
Settings settingsToStartFrom(const Measurement& measurement, const Answers& answers, Kind kind);

/// The settings that decide the result and that a file cannot give.
std::vector<Field> everyDecidingField();
/// Those of them that have an effect with this kind and billing.
std::vector<Field> decidingFields(const Settings& settings);

/// Puts the measured traffic into these settings. Throws InputError while a question is open, or if the result is
/// past a limit.
Imported importedScenario(const Measurement& measurement, const Answers& answers, Settings settings);

/// As above for `hotlab import`, with `POINTER=VALUE` overrides that have the last word.
Imported importedWithOverrides(const Measurement& measurement, const Answers& answers,
                               std::span<const std::string> overrides);

} // namespace hotlab
