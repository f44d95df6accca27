#pragma once

#include "model/results/incidents.h"
#include "model/results/simulate.h"

namespace hotlab {

// Everything that says "healthy" or "passes" asks here. The fluid engine runs the horizon, and each second is judged
// alone. If that finds no incident, the events engine gets its turn, and its failures count once they are beyond
// chance.

/// So many attempts take the events engine about a quarter of a second.
constexpr double mostAttemptsJudged = 3e6;

/// What a scenario is held to.
struct Standard {
    std::optional<double> horizonS = {};  // see Horizon for the default
    bool allowLimited = false;            // a cap's or a block's refusals are no incident
    std::optional<double> maxFailed = {}; // if set, only a second in which a larger share fails is one
    EngineChoice engine = EngineChoice::Auto;

    Thresholds thresholds() const;
    /// See RunOptions.
    double outageShare() const { return std::max(healthyFailedShare, maxFailed.value_or(0)); }
};

/// What was followed request by request.
struct Coverage {
    std::vector<Span> stretches;
    bool isWhole = false; // all that the fluid engine stepped through
};

struct Judgement {
    /// The figures: those of the engine that found the failure, where it followed the whole run, and else the fluid
    /// ones. Its `whole()` is the span that was judged.
    std::shared_ptr<const Run> run;
    std::vector<Incident> incidents;
    Coverage coverage;

    bool passes() const { return incidents.empty(); }
    const std::shared_ptr<const Run>& fluidRun() const { return run->fluid ? run->fluid : run; }
};

/// Throws InputError if the events engine is asked for more than its limit.
Judgement judge(const Scenario& scenario, const Standard& standard, const Checkpoint& checkpoint = {});

/// The first half: the fluid run of a horizon. The options give no span.
std::shared_ptr<const Run> runToHorizon(Scenario scenario, std::optional<double> horizonS, RunOptions options);
/// The second half. The standard's horizon has no part in it.
Judgement judge(const std::shared_ptr<const Run>& fluid, const Standard& standard, const Checkpoint& checkpoint = {});
/// Quicker, where it only matters whether a fluid run would pass: an events run that fails, good only for its traces,
/// or null.
std::shared_ptr<const Run> failureByCounts(const std::shared_ptr<const Run>& fluid, const Thresholds& thresholds,
                                           double mostAttempts, const Checkpoint& checkpoint);

/// The run that `hotlab run` and the window give for a fluid run, once its span has been judged. Where it has incidents
/// and the events engine's figures are the better ones, it has those.
std::shared_ptr<const Run> judgedRun(const std::shared_ptr<const Run>& fluid, EngineChoice engine,
                                     const Checkpoint& checkpoint = {});
std::shared_ptr<const Run> judgedRun(const Scenario& scenario, RunOptions options);

} // namespace hotlab
