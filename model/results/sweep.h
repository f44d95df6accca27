#pragma once

#include "model/results/report.h"
#include "model/scenario/setting.h"

namespace hotlab {

constexpr std::size_t mostSweepValues = 1000;

struct SweepPoint {
    Value value;
    std::optional<Report> report = {}; // none until it has run, or where the value is refused
    std::string refusal = {};

    bool isSafe() const { return report && report->verdict.isWell(); }
};

/// Parts `A,B,...` into the texts of its values. A value that holds a comma is written as JSON. Throws InputError.
std::vector<std::string> splitSweepValues(const std::string& list);

/// What is worth trying of a setting: each choice, or the slider's stops, or else multiples of the present value. That
/// value is always among them. Empty for texts and lists.
std::vector<Value> usualSweepValues(const Setting& setting, const Value& present, const std::vector<double>& stops);

/// Runs a scenario that has the value set, and reports from a share of its length to its end.
SweepPoint sweepPoint(const Value& value, const Scenario& scenario, double fromShare, EngineChoice engine,
                      const Checkpoint& checkpoint = {});

} // namespace hotlab
