#pragma once

#include "model/import/questions.h"

namespace hotlab {

struct Imported {
    Scenario scenario;
    std::vector<std::string> notes; // what was assumed, a sentence or two each
};

/// The defaults, with what the file tells: the kind, and the keys' names with no traffic yet.
Settings settingsToStartFrom(const Measurement& measurement, std::string_view sourceName);

/// The settings that decide the result and that a file cannot give.
std::vector<Field> everyDecidingField();
/// Those of them that have an effect with this kind and billing.
std::vector<Field> decidingFields(const Settings& settings);

/// Puts the measured traffic into these settings. Throws InputError while a question is open, or if the result is
/// past a limit.
Imported importedScenario(const Measurement& measurement, const Answers& answers, Settings settings);

/// As above for `hotlab import`, with `POINTER=VALUE` overrides that have the last word.
Imported importedWithOverrides(const Measurement& measurement, const Answers& answers, std::string_view sourceName,
                               std::span<const std::string> overrides);

/// The Zipf exponent at which the busiest of these keys has this share of their traffic.
double fittedSkew(int keys, double busiestShare);

} // namespace hotlab
