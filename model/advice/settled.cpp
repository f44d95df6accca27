#include "model/advice/settled.h"

#include "model/base/limits.h"
#include "model/base/zipf.h"
#include "model/scenario/timeline.h"
#include "model/systems/system.h"
#include "model/wording/measures.h"

#include <algorithm>

namespace hotlab {
namespace {

/// Each split halves a load; this many part any names that the limits allow.
constexpr int splitsToSettle = 24;

double totalPerS(const Workload& workload) {
    double perS = workload.readsPerS + workload.writesPerS;
    for (const HotKey& key : workload.hotKeys)
        perS += key.readsPerS + key.writesPerS;
    return perS;
}

double busiestKeyPerS(const Workload& workload, Op op) {
    double perS =
        (op == Read ? workload.readsPerS : workload.writesPerS) * Zipf(workload.keys, workload.skew).shareOf(1);
    for (const HotKey& key : workload.hotKeys)
        perS = std::max(perS, op == Read ? key.readsPerS : key.writesPerS);
    return perS;
}

/// The traffic of one moment, under the operator's choices for each key in `last`.
Settings withTraffic(Settings last, const Workload& workload) {
    std::vector<HotKey> keys = workload.hotKeys;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const HotKey& chosen = last.workload.hotKeys[i];
        keys[i].salted = chosen.salted;
        keys[i].dedicatedShards = chosen.dedicatedShards;
        keys[i].reservedConnections = chosen.reservedConnections;
        keys[i].capPerS = chosen.capPerS;
        keys[i].blocked = chosen.blocked;
    }
    last.workload = workload;
    last.workload.hotKeys = std::move(keys);
    return last;
}

/// How often the names change; 0 if they stay.
double turnOfNamesS(const Settings& settings) {
    const bool stamped = std::ranges::any_of(settings.workload.hotKeys, &HotKey::timestamp) ||
                         settings.cluster.index.key == IndexKey::Time;
    return std::max(settings.mitigations.bucket.sizeS, stamped ? settings.workload.timestampS : 0);
}

double settlingS(const Settings& settings) {
    const Mitigations& mitigations = settings.mitigations;
    const Bucket& bucket = mitigations.bucket;
    const GlobalIndex& index = settings.cluster.index;
    double seconds = std::max({10.0, 4 * mitigations.cache.ttlS, 2 * mitigations.flush.intervalS,
                               index.key == IndexKey::None ? 0 : 4 * index.bufferS});
    // A name that is never replaced grows for ever, so it is judged after the longest run.
    if (growthMatters(settings))
        seconds = bucket.sizeS > 0 ? std::max(seconds, bucket.readWindowS + bucket.sizeS) : limits::longestS;
    // Names that keep changing outrun the splits, so waiting longer settles nothing more.
    if (splitsForHeat(settings))
        seconds = std::max(seconds, settings.cluster.splitAfterS * (turnOfNamesS(settings) > 0 ? 4 : splitsToSettle));
    // Each round takes up to three minutes and the delay, and adds at least a tenth.
    constexpr double roundsToSettle = 40;
    if (scalesItself(settings))
        seconds = std::max(seconds, roundsToSettle * (180 + settings.cluster.autoScaling.delayS));
    return std::min(seconds, limits::longestS / 2);
}

/// As long again as it took to settle; and where names change, long enough to meet those of the scenario's own run.
Span settledSpan(const Settings& settings) {
    const Salt& salt = settings.mitigations.salt;
    const double fromS = settlingS(settings);
    const double turnS = turnOfNamesS(settings);
    const double weekS = salt.choice == SaltChoice::Weekday && salt.n > 1 ? 7 * dayS : 0;
    const double toS =
        std::max({2 * fromS, fromS + std::max(4 * turnS, weekS), std::min(settings.durationS, fromS + 64 * turnS)});
    return {fromS, std::min(toS, limits::longestS)};
}

} // namespace

std::vector<Settings> heaviestStates(const Scenario& scenario) {
    const double endS = scenario.start.durationS - 2 * instantS;
    const Settings last = settingsAt(scenario, endS);
    std::array<Workload, 3> heaviest;
    std::array<double, 3> most{-1, -1, -1};
    Timeline timeline(scenario);
    const auto weigh = [&](double timeS) {
        timeline.advanceTo(timeS);
        const Workload& workload = timeline.settings().workload;
        const std::array<double, 3> weights{totalPerS(workload), busiestKeyPerS(workload, Write),
                                            busiestKeyPerS(workload, Read)};
        for (std::size_t i = 0; i < weights.size(); ++i)
            if (weights[i] > most[i] || (weights[i] == most[i] && weights[0] >= most[0])) {
                most[i] = weights[i];
                heaviest[i] = workload;
            }
    };
    weigh(0);
    while (timeline.nextEventS() < endS) {
        const double eventS = timeline.nextEventS();
        if (timeline.shortestRampS() != never)
            weigh(eventS - instantS);
        weigh(eventS);
    }
    weigh(scenario.start.durationS - (timeline.shortestRampS() == never ? 2 * instantS : 0));

    std::vector<Settings> states;
    for (const Workload& workload : heaviest)
        if (Settings state = withTraffic(last, workload); std::ranges::count(states, state) == 0)
            states.push_back(std::move(state));
    return states;
}

bool splitsForHeat(const Settings& settings) {
    return compilePlan(settings).table().splitAfterS > 0;
}

bool growthMatters(const Settings& settings) {
    const ContentRules rules = compilePlan(settings).contents;
    const Workload& workload = settings.workload;
    const auto hasALimit = [&](const HotKey& key, double writesPerS) {
        return rules.mostMb != never && writesPerS > 0 && workload.dataOf(key) != Data::Counter;
    };
    return hasALimit(workload.keyAt({}), workload.writesPerS) ||
           std::ranges::any_of(workload.hotKeys, [&](const HotKey& key) {
               return isPricedByContents(workload, rules, key) || hasALimit(key, key.writesPerS);
           });
}

bool scalesItself(const Settings& settings) {
    const std::optional<Tariff> tariff = compilePlan(settings).tariff;
    return tariff && tariff->provisionedUsd && settings.cluster.autoScaling.targetShare > 0;
}

Settings withoutSplits(Settings settings) {
    settings.cluster.splitAfterS = settings.cluster.growAfterS = 0;
    return settings;
}

Settled settle(Settings settings, const Checkpoint& checkpoint, EngineChoice engine) {
    settings.cluster.burstS = 0;
    const Span span = settledSpan(settings);
    settings.durationS = span.toS;
    Settled settled;
    settled.run = simulate({std::move(settings), {}},
                           {.span = span, .frames = 1, .checkpoint = checkpoint, .engine = engine, .rough = true});
    settled.totals = totalsOf(*settled.run, span);
    settled.report = reportOn(*settled.run, span);
    return settled;
}

Transition transitionOf(Settings settings, const Checkpoint& checkpoint) {
    settings.durationS = settlingS(settings);
    Transition transition;
    const std::shared_ptr<const Run> run = simulate(
        {std::move(settings), {}},
        {.frames = 2 * splitsToSettle, .checkpoint = checkpoint, .engine = EngineChoice::Fluid, .rough = true});
    for (const Frame& frame : run->frames) {
        const Sums<OfTraffic> all = allTraffic(frame.tally);
        for (const Op op : bothOps)
            if (const double failed = shareOf(all(OfTraffic::Failed, op), all(OfTraffic::Asked, op));
                failed >= healthyFailedShare)
                transition = {frame.span.toS, std::max(transition.worstFailedShare, failed)};
    }
    return transition;
}

} // namespace hotlab
