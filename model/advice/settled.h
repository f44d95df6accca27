#pragma once

#include "model/results/report.h"
#include "model/results/totals.h"

namespace hotlab {

/// The scenario's last settings under each of its heaviest moments of traffic: at most three, the heaviest first.
std::vector<Settings> heaviestStates(const Scenario& scenario);

/// A run of unchanging settings, seen once it has settled.
struct Settled {
    std::shared_ptr<const Run> run;
    Totals totals;
    Report report;

    const Settings& settings() const { return run->scenario.start; }
    bool healthy() const { return report.verdict.isWell(); }
};

/// With burst banks spent, caches warm, and splits done unless `split_after_s` is 0. The settings must be valid.
Settled settle(Settings settings, const Checkpoint& checkpoint, EngineChoice engine = EngineChoice::Fluid);

bool splitsForHeat(const Settings& settings);
bool scalesItself(const Settings& settings);
/// Whether what piles up under some name makes its requests dearer, or can make it too large.
bool growthMatters(const Settings& settings);
Settings withoutSplits(Settings settings);

/// What fails on the way to the settled state.
struct Transition {
    double lastsS = 0;
    double worstFailedShare = 0;
};

Transition transitionOf(Settings settings, const Checkpoint& checkpoint);

} // namespace hotlab
