#include "model/results/simulate.h"

#include "model/base/input_error.h"
#include "model/base/quantity.h"
#include "model/events/simulation.h"
#include "model/fluid/stepper.h"
#include "model/results/incidents.h"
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
    return std::ranges::any_of(frame.tiers,
                               [&](const auto& shards) { return std::ranges::any_of(shards, isFailing); }) ||
           std::ranges::any_of(frame.gauges, isOver);
}

/// Whether one request's fate bears on another's, which is where rates are least sure.
bool couplesRequests(const Frame& frame) {
    const Sums<OfTraffic> all = allTraffic(*frame.tally);
    const bool fansOut = all(OfTraffic::Sent, Read) > fullLoad * all[OfTraffic::ReadsAtStore];
    return fansOut || (frame.snapshot.caches && all(OfTraffic::Asked, Read) > 0) ||
           frame.tally->cluster[OfCluster::Retries] > 0;
}

fluid::Options optionsFor(const Run& run, bool rough) {
    fluid::Options options = rough ? fluid::Options::rough() : fluid::Options();
    options.pace.marksS = {run.span.fromS, run.span.toS};
    options.outageShare = run.outageShare;
    return options;
}

std::shared_ptr<Run> blankRun(const Scenario& scenario, Engine engine, Span span) {
    auto run = std::make_shared<Run>();
    run->scenario = scenario;
    run->engine = engine;
    run->span = span;
    return run;
}

std::shared_ptr<const Run> followedWhole(const std::shared_ptr<const Run>& fluid, const events::Options& options,
                                         const Checkpoint& checkpoint) {
    const std::shared_ptr<Run> run = blankRun(fluid->scenario, Engine::Events, fluid->span);
    run->fluid = fluid;
    run->projection = fluid->projection;
    std::vector<double> endsS(fluid->frames.size());
    std::ranges::transform(fluid->frames, endsS.begin(), [](const Frame& frame) { return frame.span.toS; });
    Recorder recorder(*run, std::move(endsS));
    events::simulate(*run, recorder, options, checkpoint);
    // Single requests know of no cycle, and the tiles should describe the same span under both engines.
    for (std::size_t frame = 0; frame < run->frames.size(); ++frame)
        run->frames[frame].snapshot.burstCycleS = fluid->frames[frame].snapshot.burstCycleS;
    return run;
}

/// Takes the same steps again, as far as the last stretch that does not start at 0.
std::vector<Handover> handoversFor(const Run& fluid, std::span<const Span> stretches, const Checkpoint& checkpoint) {
    fluid::Options options = optionsFor(fluid, false);
    for (const Span stretch : stretches)
        if (stretch.fromS > 0)
            options.handoversS.push_back(stretch.fromS);
    if (options.handoversS.empty())
        return {};
    const std::shared_ptr<Run> again = blankRun(fluid.scenario, Engine::Fluid, fluid.span);
    Recorder recorder(*again, {stretches.back().toS});
    return fluid::simulate(*again, recorder, options, checkpoint);
}

} // namespace

double attemptsIn(const Run& run) {
    double attempts = 0;
    for (const Frame& frame : run.frames)
        attempts += attemptsIn(*frame.tally);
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
           (attempts <= mostAttemptsForAuto && hasOwnIncident(fluid, fluid.span, Thresholds::allowingRefusals()) &&
            std::ranges::any_of(fluid.frames,
                                [](const Frame& frame) { return passesALimit(frame) && couplesRequests(frame); }));
}

std::shared_ptr<const Run> replacementOf(const std::shared_ptr<const Run>& fluid, const RunOptions& options) {
    return isReplaced(*fluid, options.engine) ? followedWhole(fluid, {options.stream}, options.checkpoint) : nullptr;
}

std::shared_ptr<const Run> preferredRun(const std::shared_ptr<const Run>& fluid, const RunOptions& options) {
    const std::shared_ptr<const Run> events = replacementOf(fluid, options);
    Thresholds failing = Thresholds::none();
    failing[KeyFailing] = Thresholds()[KeyFailing];
    const auto fails = [&](const Run& run) { return hasOwnIncident(run, run.span, failing); };
    return !events || (options.engine == EngineChoice::Auto && fails(*fluid) && !fails(*events)) ? fluid : events;
}

std::vector<std::shared_ptr<const Run>> followedStretches(const std::shared_ptr<const Run>& fluid,
                                                          std::span<const Span> stretches, bool stopsAtFailures,
                                                          const Checkpoint& checkpoint) {
    constexpr int framesOfAStretch = 60;
    if (stretches.size() == 1 && stretches.front().fromS == 0 && stretches.front().toS == fluid->span.toS)
        return {followedWhole(fluid, {.stopsAtFailures = stopsAtFailures}, checkpoint)};
    const std::vector<Handover> handovers = handoversFor(*fluid, stretches, checkpoint);
    auto handover = handovers.begin();
    std::vector<std::shared_ptr<const Run>> runs;
    for (Span stretch : stretches) {
        const Handover* from = stretch.fromS > 0 && handover != handovers.end() ? &*handover++ : nullptr;
        // The fluid engine may have skipped the start, and then has no state for it.
        if (stretch.fromS > 0 && (from == nullptr || from->timeS > stretch.toS - limits::shortestS))
            continue;
        stretch.fromS = from != nullptr ? from->timeS : 0;
        const std::shared_ptr<Run> run = blankRun(fluid->scenario, Engine::Events, stretch);
        std::vector<double> endsS;
        for (int frame = 1; frame <= framesOfAStretch; ++frame)
            endsS.push_back(std::lerp(stretch.fromS, stretch.toS, static_cast<double>(frame) / framesOfAStretch));
        Recorder recorder(*run, std::move(endsS), stretch.fromS);
        events::simulate(*run, recorder, {.from = from, .stopsAtFailures = stopsAtFailures}, checkpoint);
        runs.push_back(run);
        if (!recorder.isDone())
            break;
    }
    return runs;
}

std::shared_ptr<const Run> simulate(const Scenario& scenario, const RunOptions& options,
                                    std::optional<Projection> projection) {
    const std::shared_ptr<Run> run = blankRun(scenario, Engine::Fluid, spanOf(scenario, options));
    run->projection = std::move(projection);
    run->outageShare = options.outageShare;
    Recorder recorder(*run, frameEndsIn(run->span, options.frames));
    fluid::Options ofEngine = optionsFor(*run, options.rough);
    std::ranges::copy(options.marksS, std::back_inserter(ofEngine.pace.marksS));
    std::ranges::sort(ofEngine.pace.marksS);
    if (options.withLatency)
        ofEngine.timed = options.timed;
    ofEngine.keepsDerived = options.keepsDerived;

    fluid::simulate(*run, recorder, ofEngine, options.checkpoint);
    return preferredRun(run, options);
}

const Scenario& scenarioOf(const Run& run) {
    return run.scenario;
}

} // namespace hotlab
