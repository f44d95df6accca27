#include "model/review/review.h"

#include "model/advice/fix_words.h"
#include "model/base/limits.h"
#include "model/scenario/setting.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hotlab {
namespace {

Design designOf(const Scenario& scenario, EngineChoice engine, const Checkpoint& checkpoint) {
    const std::shared_ptr<const Run> run = simulate(scenario, {.checkpoint = checkpoint, .engine = engine});
    Settled worst;
    for (const Settings& state : heaviestStates(scenario))
        if (Settled settled = settle(state, checkpoint); !worst.run || (worst.healthy() && !settled.healthy()))
            worst = std::move(settled);
    return {scenario, run, reportOn(*run, {0, scenario.start.durationS}), worst, priceOf(worst)};
}

Scenario withoutMitigations(const Scenario& scenario) {
    Fix off;
    for (const Field& field : fieldsOf(scenario.start))
        if (field.setting->pointer.starts_with("/mitigations/"))
            off.set.push_back({field.pointer(), field.get(Settings())});
    return withFix(scenario, off);
}

} // namespace

Scenario withFixInSight(const Scenario& scenario, const Fix& fix, const Checkpoint& checkpoint) {
    Scenario fixed = withFix(scenario, fix);
    const Settings heaviest = heaviestStates(fixed).front();
    const double waitS = splitsForHeat(heaviest) ? transitionOf(heaviest, checkpoint).lastsS : 0;
    double lastChangeS = 0;
    for (const Change& change : fixed.changes)
        lastChangeS = std::max(lastChangeS, change.atS + change.rampS);
    // A change that lies beyond the end would start to happen.
    double& durationS = fixed.start.durationS;
    if (waitS > 0 && lastChangeS < durationS && lastChangeS + waitS > 0.9 * durationS)
        durationS = std::clamp(std::ceil((lastChangeS + 1.5 * waitS) / 600) * 600, durationS, limits::longestS);
    return fixed;
}

Review reviewOf(const Scenario& scenario, const Bounds& bounds, const Advice& advice, std::size_t fix,
                const Checkpoint& checkpoint, EngineChoice engine) {
    const Scenario fixed =
        fix < advice.fixes.size() ? withFixInSight(scenario, advice.fixes[fix], checkpoint) : scenario;
    Scenario asLong = scenario;
    asLong.start.durationS = fixed.start.durationS;
    Review review{designOf(asLong, engine, checkpoint), {}, advice.summary, {}, {}, {}, bounds};
    if (fix < advice.fixes.size()) {
        const Fix& chosen = advice.fixes[fix];
        review.after = designOf(fixed, engine, checkpoint);
        review.change = chosen.text;
        review.safePlacements = chosen.safePlacements;
        for (const Fix& other : advice.fixes)
            if (&other != &chosen)
                review.otherFixes.push_back(other.text);
    } else if (const Scenario bare = withoutMitigations(scenario);
               review.before.settled.healthy() && bare != scenario) {
        if (Design without = designOf(bare, engine, checkpoint); !without.settled.healthy()) {
            review.after = std::exchange(review.before, std::move(without));
            review.change = "The scenario's own mitigations, which are compared here with none.";
        }
    }
    return review;
}

double tellingTimeS(const Review& review) {
    const Run& run = *review.before.run;
    const double endS = run.scenario.start.durationS;
    if (review.before.asRun.verdict.isWell() || !reportOn(run, spanUpTo(run, endS)).verdict.isWell())
        return endS;
    const double nearPeak = 0.98 * review.before.asRun.load.peak;
    const auto hot = std::find_if(run.frames.rbegin(), run.frames.rend(), [&](const Frame& frame) {
        return std::ranges::any_of(frame.shards, [&](const ShardFrame& shard) { return shard.level.peak >= nearPeak; });
    });
    return hot == run.frames.rend() ? endS : hot->span.toS;
}

} // namespace hotlab
