#include "model/results/simulate.h"

#include "model/base/input_error.h"
#include "model/base/quantity.h"
#include "model/events/simulation.h"
#include "model/fluid/stepper.h"
#include "model/results/totals.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

Span spanOf(const Scenario& scenario, const RunOptions& options) {
    const Span span = options.span.value_or(Span{0, scenario.start.durationS});
    return {span.fromS, std::max(span.toS, span.fromS + 4 * instantS)};
}

std::vector<double> frameEndsIn(Span span, int frames) {
    const auto near = [](double aS, double bS) { return std::abs(aS - bS) < 4 * instantS; };
    std::vector<double> endsS{span.toS};
    if (!near(span.fromS, 0))
        endsS.push_back(span.fromS);
    for (int frame = 1; frame < frames; ++frame)
        if (const double endS = span.toS * frame / frames; !near(endS, span.fromS) && !near(endS, span.toS))
            endsS.push_back(endS);
    std::ranges::sort(endsS);
    return endsS;
}

bool passesALimit(const Frame& frame) {
    // A stampede may pass a limit for less than a second, and then only its failures show.
    constexpr double noticedShare = healthyFailedShare / 10;
    const auto isOver = [](const Level& level) { return level.peak > fullLoad; };
    const auto isFailing = [&](const ShardFrame& shard) {
        return isOver(shard.level) || shard.failed > noticedShare * shard.requests;
    };
    return std::ranges::any_of(frame.shards, isFailing) || std::ranges::any_of(frame.indexShards, isOver) ||
           std::ranges::any_of(frame.gauges, isOver);
}

/// Whether one request's fate bears on another's, which is where rates are least sure.
bool couplesRequests(const Frame& frame) {
    const Sums<OfTraffic> all = allTraffic(frame.tally);
    const bool fansOut = all(OfTraffic::Sent, Read) > fullLoad * all[OfTraffic::ReadsAtStore];
    return fansOut || (frame.snapshot.caches && all(OfTraffic::Asked, Read) > 0) ||
           frame.tally.cluster[OfCluster::Retries] > 0;
}

} // namespace

double attemptsIn(const Run& run) {
    double attempts = 0;
    for (const Frame& frame : run.frames) {
        const Sums<OfTraffic> all = allTraffic(frame.tally);
        for (const Op op : bothOps)
            attempts += std::max(all(OfTraffic::Asked, op), frame.tally.cluster(OfCluster::Sent, op));
    }
    return attempts;
}

bool isReplaced(const Run& fluid, EngineChoice engine) {
    if (engine == EngineChoice::Fluid)
        return false;
    const double attempts = attemptsIn(fluid);
    if (engine == EngineChoice::Events && attempts > mostAttemptsForEvents)
        throw InputError(fmt::format("the events engine follows at most {} attempts, and this run has about {}; use "
                                     "the fluid engine, or a shorter span",
                                     formatCount(mostAttemptsForEvents), formatCount(attempts)));
    return engine == EngineChoice::Events ||
           (attempts <= mostAttemptsForAuto && std::ranges::any_of(fluid.frames, [](const Frame& frame) {
                return passesALimit(frame) && couplesRequests(frame);
            }));
}

std::shared_ptr<const Run> replacementOf(const Run& fluid, const RunOptions& options) {
    if (!isReplaced(fluid, options.engine))
        return nullptr;
    auto run = std::make_shared<Run>();
    run->scenario = fluid.scenario;
    run->engine = Engine::Events;
    Recorder recorder(*run, frameEndsIn(spanOf(run->scenario, options), options.frames));
    events::simulate(*run, recorder, options.stream, options.checkpoint);
    // Single requests know of no cycle, and the tiles should describe the same span under both engines.
    for (std::size_t frame = 0; frame < run->frames.size(); ++frame)
        run->frames[frame].snapshot.burstCycleS = fluid.frames[frame].snapshot.burstCycleS;
    return run;
}

std::shared_ptr<const Run> simulate(const Scenario& scenario, const RunOptions& options) {
    auto run = std::make_shared<Run>();
    run->scenario = scenario;
    const Span span = spanOf(scenario, options);
    Recorder recorder(*run, frameEndsIn(span, options.frames));
    fluid::Options ofEngine = options.rough ? fluid::Options::rough() : fluid::Options();
    ofEngine.pace.marksS = {span.fromS, span.toS};
    ofEngine.withLatency = options.withLatency;
    ofEngine.keepsDerived = options.keepsDerived;
    fluid::simulate(*run, recorder, ofEngine, options.checkpoint);
    const std::shared_ptr<const Run> replacement = replacementOf(*run, options);
    return replacement ? replacement : run;
}

const Scenario& scenarioOf(const Run& run) {
    return run.scenario;
}

} // namespace hotlab
