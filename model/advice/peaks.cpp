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

PerOp<double> loadOf(const Source& source, const Plan& plan) {
    const double lockS = source.isHot() ? plan.chargeOf(source.number, Write).lockS : 0;
    return {source.perS()[Read] * plan.loadOfARequest(source.number, Read),
            source.perS()[Write] * std::max(plan.loadOfARequest(source.number, Write), lockS)};
}

/// A frame may be minutes long. This is the time within it at which the busiest key and the mean weigh most.
double heaviestTimeIn(const Run& run, Span span) {
    const double shards = run.frameAt(span.toS).snapshot.layout().shardsInUse();
    std::pair heaviest{-1.0, span.fromS};
    forEachSettingsIn(run.scenario, span, [&](double timeS, const Settings& settings, const Plan& plan) {
        double all = 0;
        double busiest = 0;
        for (const Source& source : sourcesOf(settings)) {
            const PerOp<double> load = loadOf(source, plan);
            all += load[Read] + load[Write];
            busiest = std::max(busiest, source.isHot() ? load[Read] + load[Write] : 0);
        }
        if (const double weight = busiest + all / shards; weight > heaviest.first)
            heaviest = {weight, timeS};
    });
    return heaviest.second;
}

/// The share of a key's writes that are left after the flush.
double unmergedShare(const Source& source, int appServers) {
    if (!source.isHot() || !source.isMerged() || source.perS()[Write] == 0)
        return 1;
    return std::min(1.0, appServers / source.mitigations().flush.intervalS / source.perS()[Write]);
}

/// Of each Source.
std::vector<PerOp<double>> meanRatesIn(const Scenario& scenario, Span span) {
    std::vector<PerOp<double>> means(sourcesOf(scenario.start).size());
    Timeline timeline(scenario);
    for (Span steady{span.fromS, span.fromS}; steady.toS < span.toS;) {
        timeline.advanceTo(steady.toS + instantS);
        steady = {steady.toS, std::min(span.toS, timeline.nextEventS())};
        timeline.moveRamps((steady.fromS + steady.toS) / 2);
        for (const Source& source : sourcesOf(timeline.settings()))
            for (const Op op : bothOps)
                means[source.number][op] += source.perS()[op] * steady.lengthS() / span.lengthS();
    }
    return means;
}

/// Loads are judged by the second, and a probe holds its rates for that long.
void stretchBursts(PeakMoment& moment, const Scenario& scenario) {
    constexpr double notably = 0.99;
    const double fromS = std::max(0.0, moment.atS - 1);
    const std::vector<PerOp<double>> before = meanRatesIn(scenario, {fromS, fromS + 1});
    const std::vector<PerOp<double>> after = meanRatesIn(scenario, {moment.atS, moment.atS + 1});
    std::vector<double> stretch(moment.settings.families.size(), 1); // of each family's timestamps
    for (const Source& source : sourcesOf(moment.settings)) {
        PerOp<double> perS = source.perS();
        for (const Op op : bothOps)
            if (const double mean = std::max(before[source.number][op], after[source.number][op]);
                mean > 0 && mean < notably * perS[op])
                perS[op] = mean;
        if (source.key().timestamp && perS[Write] > 0)
            stretch[source.at.family] = std::max(stretch[source.at.family], source.perS()[Write] / perS[Write]);
        setRates(moment.settings, source, perS);
    }
    for (std::size_t family = 0; family < stretch.size(); ++family)
        if (double& lifeS = moment.settings.families[family].workload.timestampS; lifeS < 1)
            lifeS = std::min(1.0, lifeS * stretch[family]);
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
    TrafficPeaks peaks{.hotKeys = std::vector<KeyPeak>(hotKeyCount(scenario.start)),
                       .writesPerS = std::vector<double>(sourcesOf(scenario.start).size())};
    PerOp<double> heaviest{};
    const Span whole{0, scenario.start.durationS};
    forEachSettingsIn(scenario, whole, [&](double timeS, const Settings& settings, const Plan& plan) {
        PerOp<double> all{};

        for (const Source& source : sourcesOf(settings)) {
            PerOp<double> load = loadOf(source, plan);
            load[Write] *= unmergedShare(source, settings.client.appServers);
            peaks.writesPerS[source.number] = std::max(peaks.writesPerS[source.number], source.perS()[Write]);
            all = {all[Read] + load[Read], all[Write] + load[Write]};
            if (!source.isHot())
                continue;
            KeyPeak& peak = peaks.hotKeys[source.number];
            if (const double together = plan.table().loadOf(load); together > peak.together)
                peak = {peak.load, together, source.allPerS(), timeS};
            peak.load = {std::max(peak.load[Read], load[Read]), std::max(peak.load[Write], load[Write])};
        }
        for (const Op op : bothOps)
            if (all[op] > heaviest[op])
                std::tie(heaviest[op], peaks.heaviestAtS[op]) = std::pair{all[op], timeS};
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
    PeakMoment moment{atS, settingsAt(run.scenario, atS), {}, failed};
    moment.stocks = stocksAt(run.scenario, moment.settings, atS);
    stretchBursts(moment, run.scenario);
    Cluster& cluster = moment.settings.cluster;
    for (const Frame& frame : run.frames) {
        if (cluster.growAfterS == 0 || frame.span.toS > atS - cluster.growAfterS)
            break;
        const auto unitsPerS = [&](Op op) {
            return std::floor(frame.tally->tiers[Table].units[op] / frame.tally->seconds);
        };
        cluster.peakReadUnits = std::max(cluster.peakReadUnits, unitsPerS(Read));
        cluster.peakWriteUnits = std::max(cluster.peakWriteUnits, unitsPerS(Write));
    }
    return moment;
}

bool addPeakMoment(std::vector<PeakMoment>& moments, PeakMoment moment) {
    const auto known = std::ranges::find_if(moments, [&](const PeakMoment& other) {
        return other.settings == moment.settings && other.stocks == moment.stocks;
    });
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
    constexpr double loadWorthAProbe = 0.4;
    std::vector<PeakMoment> moments;
    for (const double timeS : troubleTimesIn(run))
        addPeakMoment(moments, peakMomentOf(run, timeS, true));
    std::vector<KeyPeak> keys = peaks.hotKeys;
    std::ranges::stable_sort(keys, std::greater<>(), &KeyPeak::together);
    for (const KeyPeak& key : std::span(keys).first(std::min(keys.size(), mostKeys)))
        if (key.together > loadWorthAProbe)
            addPeakMoment(moments, peakMomentOf(run, key.atS, false));
    for (const double timeS : peaks.heaviestAtS)
        addPeakMoment(moments, peakMomentOf(run, timeS, false));
    return moments;
}

Settings atMeanRates(Settings settings, const Tally& whole) {
    for (const Source& source : sourcesOf(settings)) {
        const PerOp<double> asked = whole.traffic[source.number].sums.ofBoth(OfTraffic::Asked);
        setRates(settings, source, {asked[Read] / whole.seconds, asked[Write] / whole.seconds});
    }
    return settings;
}

Probe probeOf(Settings settings, double ageS, const Checkpoint& checkpoint) {
    double fromS = 0;
    double lengthS = 1;
    for (const Family& family : settings.families) {
        const Cache& cache = family.mitigations.cache;
        // The first entries expire together after one TTL, which is where a stampede is worst.
        // A warm-up is judged in whole runs, and must not cover for a peak that the warm cache could not take.
        const double itsAgeS = cache.warmUpS > 0 ? never : ageS;
        const bool isCold = itsAgeS < cache.ttlS / 2;
        fromS = std::max(
            {fromS, std::min(itsAgeS, cache.warmUpS + cache.ttlS / 2), 2 * family.mitigations.flush.intervalS});
        lengthS =
            std::max(lengthS, std::max(1.0, isCold ? 0 : cache.ttlS) + (cache.ttlS > 0 ? cache.refillMs / 1e3 : 0));
    }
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
    const int rounds = namesKeepChanging(settings) ? 4 : 24;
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
