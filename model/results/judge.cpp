#include "model/results/judge.h"

#include "model/results/horizon.h"
#include "model/results/stretches.h"

#include <algorithm>

namespace hotlab {

Thresholds Standard::thresholds() const {
    constexpr double traceShare = 1e-6; // rates leave a trace of failures by chance at any load
    if (!maxFailed)
        return allowLimited ? Thresholds::allowingRefusals() : Thresholds();
    Thresholds thresholds = Thresholds::none();
    thresholds[allowLimited ? AllFailing : FailingOrRefused] = std::max(*maxFailed, traceShare);
    return thresholds;
}

std::shared_ptr<const Run> runToHorizon(Scenario scenario, std::optional<double> horizonS, RunOptions options) {
    const Horizon horizon(scenario, horizonS);
    scenario.start.durationS = horizon.steppedS;
    options.engine = EngineChoice::Fluid;
    return simulate(scenario, options,
                    horizon.projects ? std::optional(projectionOf(scenario, horizon)) : std::nullopt);
}

Judgement judge(const Scenario& scenario, const Standard& standard, const Checkpoint& checkpoint) {
    return judge(
        runToHorizon(scenario, standard.horizonS, {.checkpoint = checkpoint, .outageShare = standard.outageShare()}),
        standard, checkpoint);
}

Judgement judge(const std::shared_ptr<const Run>& fluid, const Standard& standard, const Checkpoint& checkpoint) {
    const Thresholds thresholds = standard.thresholds();
    const auto fails = [&](const std::shared_ptr<const Run>& run) {
        return hasOwnIncident(*run, fluid->whole(), thresholds);
    };
    Judgement judgement{fluid, {}, {}};
    Coverage& coverage = judgement.coverage;
    if (standard.engine == EngineChoice::Events) {
        judgement.run = replacementOf(fluid, {.checkpoint = checkpoint, .engine = EngineChoice::Events});
        coverage = {{{0, fluid->span.toS}}, true};
    } else if (standard.engine == EngineChoice::Auto && !fails(fluid)) {
        std::vector<std::shared_ptr<const Run>> runs =
            followedStretches(fluid, stretchesToFollow(*fluid, mostAttemptsJudged), false, checkpoint);
        for (const auto& run : runs)
            coverage.stretches.push_back(run->span);
        coverage.isWhole = runs.size() == 1 && runs.front()->fluid;
        std::erase_if(runs, std::not_fn(fails));
        if (!runs.empty() && coverage.isWhole) {
            judgement.run = runs.front();
        } else if (!runs.empty()) {
            auto failing = std::make_shared<Run>(*fluid);
            failing->failingStretches = std::move(runs);
            judgement.run = failing;
        }
    }
    judgement.incidents = incidentsIn(*judgement.run, thresholds);
    return judgement;
}

std::shared_ptr<const Run> failureByCounts(const std::shared_ptr<const Run>& fluid, const Thresholds& thresholds,
                                           double mostAttempts, const Checkpoint& checkpoint) {
    const bool stopsAtFailures = thresholds[KeyFailing] != never;
    for (const auto& run :
         followedStretches(fluid, stretchesToFollow(*fluid, mostAttempts), stopsAtFailures, checkpoint))
        if (hasOwnIncident(*run, fluid->whole(), thresholds))
            return run;
    return nullptr;
}

std::shared_ptr<const Run> judgedRun(const std::shared_ptr<const Run>& fluid, EngineChoice engine,
                                     const Checkpoint& checkpoint) {
    if (isReplaced(*fluid, engine))
        return preferredRun(fluid, {.checkpoint = checkpoint, .engine = engine});
    return judge(fluid, {.allowLimited = true, .engine = engine}, checkpoint).run;
}

std::shared_ptr<const Run> judgedRun(const Scenario& scenario, RunOptions options) {
    const EngineChoice engine = std::exchange(options.engine, EngineChoice::Fluid);
    return judgedRun(simulate(scenario, options), engine, options.checkpoint);
}

} // namespace hotlab
