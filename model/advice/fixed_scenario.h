#pragma once

#include "model/scenario/setting.h"

// A fix holds for the whole run, in place of the scenario's own changes to the same settings. But some changes are
// not an operator's choice: a cache goes down, or nodes, replicas, consumers or connections are lost. Those still
// happen.

namespace hotlab {

/// A setting that can be lost, at some time of a run.
struct Stock {
    Field field;
    double most = 0; // that it has been so far
    double left = 0;

    bool operator==(const Stock&) const = default;
};

/// Those that the scenario changes. `now` are its settings at that time.
std::vector<Stock> stocksAt(const Scenario& scenario, const Settings& now, double timeS);

Settings withNothingLost(Settings settings, std::span<const Stock> stocks);

/// The settings of one moment with a fix's assignments, less what has been lost by then.
Settings withAssignments(Settings settings, std::span<const Assignment> set, std::span<const Stock> stocks = {});
Scenario withAssignments(Scenario scenario, std::span<const Assignment> set);

/// What `--set` needs to do the same: the assignments, and then the new value of each change that they alter.
std::vector<Assignment> overridesFor(const Scenario& scenario, std::span<const Assignment> set);

} // namespace hotlab
