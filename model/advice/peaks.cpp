#include "model/advice/peaks.h"

#include "model/base/limits.h"
#include "model/results/blame.h"
#include "model/results/simulate.h"
#include "model/scenario/timeline.h"
#include "model/systems/system.h"

#include <algorithm>
#include <numeric>

namespace hotlab {
namespace {

/// Visits the settings at the start of a span, on both sides of whatever moves them within it, and at its end.
template <typename Visit>
void forEachSettingsIn(const Scenario& scenario, Span span, Visit visit) {
    Timeline timeline(scenario);
    const auto visitAt = [&](double timeS) {
        timeline.advanceTo(timeS);
        visit(timeS, timeline.settings(), compilePlan(timeline.settings()));
    };
    const double endS = span.toS - 2 * instantS;
    visitAt(span.fromS);
    while (timeline.nextEventS() < endS) {
        const double eventS = timeline.nextEventS();
        if (timeline.shortestRampS() != never)
            visitAt(eventS - instantS);
        visitAt(eventS);
    }
    if (timeline.shortestRampS() != never)
        visitAt(endS);
}

/// Of a hot key, or of the whole background.
PerOp<double> loadOfKey(const Workload& workload, const Plan& plan, std::optional<std::size_t> key) {
    const double readsPerS = key ? workload.hotKeys[*key].readsPerS : workload.readsPerS;
    const double writesPerS = key ? workload.hotKeys[*key].writesPerS : workload.writesPerS;
    return {readsPerS * plan.loadOfARequest(key, Read),
            writesPerS * std::max(plan.loadOfARequest(key, Write), key ? plan.chargeOf(key, Write).lockS : 0)};
}

/// A frame may be minutes long. This is the time within it at which the busiest key and the mean weigh most.
double heaviestTimeIn(const Run& run, Span span) {
    const double shards = run.frameAt(span.toS).snapshot.layout().shardsInUse();
    std::pair heaviest{-1.0, span.fromS};
    forEachSettingsIn(run.scenario, span, [&](double timeS, const Settings& settings, const Plan& plan) {
        const auto weightOf = [&](std::optional<std::size_t> key) {
            const PerOp<double> load = loadOfKey(settings.workload, plan, key);
            return load[Read] + load[Write];
        };
        double all = weightOf({});
        double busiest = 0;
        for (std::size_t key = 0; key < settings.workload.hotKeys.size(); ++key) {
            all += weightOf(key);
            busiest = std::max(busiest, weightOf(key));
        }
        if (const double weight = busiest + all / shards; weight > heaviest.first)
            heaviest = {weight, timeS};
    });
    return heaviest.second;
}

/// The share of a key's writes that are left after the flush.
double unmergedShare(const Settings& settings, const HotKey& key) {
    const double intervalS = settings.mitigations.flush.intervalS;
    if (intervalS == 0 || key.writesPerS == 0 || settings.workload.dataOf(key) != Data::Counter)
        return 1;
    return std::min(1.0, settings.client.appServers / intervalS / key.writesPerS);
}

Probe heldFor(Settings settings, Span span, const Checkpoint& checkpoint) {
    settings.durationS = span.toS;
    Probe probe;
    probe.run = simulate({std::move(settings), {}}, {.span = span,
                                                     .frames = 1,
                                                     .checkpoint = checkpoint,
                                                     .engine = EngineChoice::Fluid,
                                                     .rough = true,
                                                     .withLatency = false});
    probe.totals = totalsOf(*probe.run, span);
    return probe;
}

} // namespace

Thresholds fixThresholds(double mostLoad) {
    constexpr double mostTableLoad = 0.95;
    Thresholds thresholds = Thresholds::allowingRefusals();
    thresholds[ShardLoad] = thresholds[IndexLoad] = mostLoad;
    thresholds[TableLoad] = mostTableLoad;
    thresholds[KeyFailing] /= 10; // timeouts by chance grow steeply with load
    return thresholds;
}

double safeShareOf(LimitUse::Of limit, double mostLoad) {
    if (limit == LimitUse::Of::Shard)
        return mostLoad;
    return fixThresholds()[limit == LimitUse::Of::WholeTable ? TableLoad : Contents];
}

TrafficPeaks trafficPeaksOf(const Scenario& scenario) {
    TrafficPeaks peaks{std::vector<KeyPeak>(scenario.start.workload.hotKeys.size())};
    PerOp<double> heaviest{};
    const Span whole{0, scenario.start.durationS};
    forEachSettingsIn(scenario, whole, [&](double timeS, const Settings& settings, const Plan& plan) {
        const Workload& workload = settings.workload;
        PerOp<double> all = loadOfKey(workload, plan, {});
        double counterWritesPerS = workload.data == Data::Counter ? workload.writesPerS : 0;
        for (std::size_t index = 0; index < workload.hotKeys.size(); ++index) {
            const HotKey& key = workload.hotKeys[index];
            PerOp<double> load = loadOfKey(workload, plan, index);
            load[Write] *= unmergedShare(settings, key);
            counterWritesPerS += workload.dataOf(key) == Data::Counter ? key.writesPerS : 0;
            KeyPeak& peak = peaks.hotKeys[index];
            if (const double together = plan.table().loadOf(load); together > peak.together)
                peak = {peak.load, together, key.readsPerS + key.writesPerS, timeS};
            for (const Op op : bothOps) {
                all[op] += load[op];
                peak.load[op] = std::max(peak.load[op], load[op]);
            }
        }
        for (const Op op : bothOps)
            if (all[op] > heaviest[op])
                std::tie(heaviest[op], peaks.heaviestAtS[op]) = std::pair{all[op], timeS};
        peaks.counterWritesPerS = std::max(peaks.counterWritesPerS, counterWritesPerS);
    });
    return peaks;
}

std::vector<double> troubleTimesIn(const Run& run) {
    std::vector<LimitUse> limits = limitsIn(run, totalsOf(run, run.whole()));
    std::ranges::stable_sort(limits, std::greater<>(), &LimitUse::share);
    std::vector<double> timesS;
    for (const LimitUse& limit : limits)
        if (limit.share > safeShareOf(limit.of)) {
            const double lengthS = std::max(1.0, run.frameAt(limit.atS).lengthS());
            const double atS = std::min(limit.atS, run.span.toS);
            timesS.push_back(heaviestTimeIn(run, {std::max(0.0, atS - lengthS), atS}));
        }
    if (const Trace::Piece failing = run.traces[KeyFailing].worstIn(run.span);
        timesS.empty() && failing.value > fixThresholds()[KeyFailing])
        timesS.push_back(heaviestTimeIn(run, failing.span));
    return timesS;
}

PeakMoment peakMomentOf(const Run& run, double atS, bool failed) {
    PeakMoment moment{atS, settingsAt(run.scenario, atS), failed};
    Cluster& cluster = moment.settings.cluster;
    for (const Frame& frame : run.frames) {
        if (cluster.growAfterS == 0 || frame.span.toS > atS - cluster.growAfterS)
            break;
        const auto unitsPerS = [&](Op op) {
            return std::floor(frame.tally.tiers[Table].units[op] / frame.tally.seconds);
        };
        cluster.peakReadUnits = std::max(cluster.peakReadUnits, unitsPerS(Read));
        cluster.peakWriteUnits = std::max(cluster.peakWriteUnits, unitsPerS(Write));
    }
    return moment;
}

bool addPeakMoment(std::vector<PeakMoment>& moments, PeakMoment moment) {
    const auto known = std::ranges::find(moments, moment.settings, &PeakMoment::settings);
    if (known == moments.end()) {
        moments.push_back(std::move(moment));
        return true;
    }
    // The earlier of two like moments is the harder, since its cache is colder.
    const bool isNews = moment.atS < known->atS || (moment.failed && !known->failed);
    known->atS = std::min(known->atS, moment.atS);
    known->failed = known->failed || moment.failed;
    return isNews;
}

std::vector<PeakMoment> peakMomentsOf(const Run& run, const TrafficPeaks& peaks) {
    constexpr std::size_t mostKeys = 3;
    constexpr double heavyLoad = 0.4;
    std::vector<PeakMoment> moments;
    for (const double timeS : troubleTimesIn(run))
        addPeakMoment(moments, peakMomentOf(run, timeS, true));
    std::vector<KeyPeak> keys = peaks.hotKeys;
    std::ranges::stable_sort(keys, std::greater<>(), &KeyPeak::together);
    for (const KeyPeak& key : std::span(keys).first(std::min(keys.size(), mostKeys)))
        if (key.together > heavyLoad)
            addPeakMoment(moments, peakMomentOf(run, key.atS, false));
    for (const double timeS : peaks.heaviestAtS)
        addPeakMoment(moments, peakMomentOf(run, timeS, false));
    return moments;
}

Probe probeOf(Settings settings, double ageS, const Checkpoint& checkpoint) {
    const Cache& cache = settings.mitigations.cache;
    // The first entries expire together after one TTL, which is where a stampede is worst.
    const bool isCold = ageS < cache.ttlS / 2;
    const double fromS = std::max(std::min(ageS, cache.ttlS / 2), 2 * settings.mitigations.flush.intervalS);
    const double lengthS = std::max(1.0, isCold ? 0 : cache.ttlS) + (cache.ttlS > 0 ? cache.refillMs / 1e3 : 0);
    settings.cluster.splitAfterS = settings.cluster.growAfterS = 0;
    return heldFor(withoutRetries(std::move(settings)), {fromS, fromS + lengthS}, checkpoint);
}

bool splitsForHeat(const Settings& settings) {
    return compilePlan(settings).table().splitAfterS > 0;
}

std::optional<double> splitWaitOf(Settings settings, const Checkpoint& checkpoint) {
    if (!splitsForHeat(settings))
        return std::nullopt;
    // Each split halves a load, and this many part any names that the limits allow. Names that keep changing outrun
    // the splits, so waiting longer settles nothing more.
    const bool renames =
        settings.mitigations.bucket.sizeS > 0 || std::ranges::any_of(settings.workload.hotKeys, &HotKey::timestamp);
    const int rounds = renames ? 4 : 24;
    const double settledS = std::min(rounds * settings.cluster.splitAfterS, limits::longestS / 2);
    const Probe probe = heldFor(withoutRetries(std::move(settings)), {settledS, 2 * settledS}, checkpoint);
    if (hasIncident(*probe.run, probe.totals.span, Thresholds::allowingRefusals()))
        return std::nullopt;
    double lastsS = 0;
    for (const Trace::Piece& piece : probe.run->traces[KeyFailing].piecesIn({0, settledS}))
        if (piece.value > Thresholds()[KeyFailing])
            lastsS = piece.span.toS;
    return lastsS;
}

} // namespace hotlab
