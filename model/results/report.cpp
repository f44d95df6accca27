#include "model/results/report.h"

#include "model/results/percentiles.h"
#include "model/results/totals.h"
#include "model/results/verdict.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace hotlab {
namespace {

/// A lower rate than this is what rounding leaves of nothing.
constexpr double roundingPerS = 1e-6;

/// Rounded to the four digits that the search settles.
double millisecondsAt(Percentiles& percentiles, double share) {
    return std::stod(fmt::format("{:.4g}", percentiles.secondsAt(share, 5e-5) * 1e3));
}

TrafficReport trafficReport(Percentiles& percentiles, std::span<const TrafficTally> sources, double seconds) {
    const Sums<OfTraffic> sums = sumOf(sources);
    const auto requests = [&](Op op) {
        Mixture latency;
        for (const TrafficTally& traffic : sources)
            latency.insert(latency.end(), traffic.latency[op].begin(), traffic.latency[op].end());
        percentiles.setMixture(std::move(latency));
        return Requests{sums(OfTraffic::Asked, op) / seconds,
                        shareOf(sums(OfTraffic::Failed, op), sums(OfTraffic::Asked, op)),
                        millisecondsAt(percentiles, 0.5), millisecondsAt(percentiles, 0.99)};
    };
    return {requests(Read), requests(Write)};
}

int shardsReached(const TrafficTally& traffic, const Layout& layout) {
    if (traffic.reachedAll)
        return layout.placement().shardCount();
    std::vector<bool> reached(layout.shardCount());
    for (const auto& shards : traffic.reached)
        for (const std::uint16_t shard : *shards)
            reached[shard] = true;
    return static_cast<int>(std::count(reached.begin(), reached.end(), true));
}

double fanOutOf(const Sums<OfTraffic>& sums) {
    return sums[OfTraffic::ReadsAtStore] > 0 ? sums(OfTraffic::Sent, Read) / sums[OfTraffic::ReadsAtStore] : 1;
}

void reportFamilies(Report& report, Percentiles& percentiles, const Settings& settings, const Tally& tally) {
    const bool hasAllTraffic = settings.families.size() == 1 && report.indexQueries.perS == 0;
    for (const Family& family : settings.families) {
        Sums<OfTraffic> sums;
        std::vector<TrafficTally> own;
        for (const Source& source : sourcesOf(settings, report.families.size())) {
            sums.add(tally.traffic[source.number].sums, 1);
            if (!hasAllTraffic)
                own.push_back(tally.traffic[source.number]);
        }
        report.families.push_back({hasAllTraffic ? TrafficReport{report.reads, report.writes}
                                                 : trafficReport(percentiles, own, tally.seconds),
                                   family.workload.keyPrefix,
                                   shareOf(sums[OfTraffic::Hits], sums(OfTraffic::Asked, Read)), fanOutOf(sums),
                                   sums(OfTraffic::Sent, Write) / tally.seconds});
    }
}

void reportTraffic(Report& report, const Run& run, const Totals& totals, const Checkpoint& checkpoint) {
    const Tally& tally = totals.tally;
    const Sums<OfTraffic> all = allTraffic(tally);
    Percentiles percentiles(run.distributions);
    static_cast<TrafficReport&>(report) = trafficReport(percentiles, tally.traffic, tally.seconds);
    report.background = trafficReport(percentiles, tally.ofBackgrounds(), tally.seconds);
    if (tally.tiers.size() > 1)
        report.indexQueries = trafficReport(percentiles, {&tally.traffic.back(), 1}, tally.seconds).reads;
    for (std::size_t key = 0; key < tally.hotKeys; ++key) {
        checkpoint.pass(1);
        const TrafficTally& traffic = tally.traffic[key];
        const Sums<OfTraffic>& sums = traffic.sums;
        report.hotKeys.push_back({trafficReport(percentiles, {&traffic, 1}, tally.seconds),
                                  sourceAt(run.scenario.start, key).name(), totals.atEnd->salts[key].written,
                                  shardsReached(traffic, totals.atEnd->layout()),
                                  sums[OfTraffic::FanOut] / tally.seconds, sums(OfTraffic::Sent, Read) / tally.seconds,
                                  sums(OfTraffic::Sent, Write) / tally.seconds,
                                  sums[OfTraffic::Refused] / tally.seconds, totals.fullestNames[key].megabytes,
                                  totals.fullestNames[key].tombstones, totals.atEnd->salts[key].namesForAWrite()});
    }
    for (const TrafficTally& traffic : tally.traffic)
        report.store.widestFanOut =
            std::max(report.store.widestFanOut, traffic.sums[OfTraffic::FanOut] / tally.seconds);
    report.store.fanOut = fanOutOf(all);
    reportFamilies(report, percentiles, run.scenario.start, tally);
    report.cache = {shareOf(all[OfTraffic::Hits], all(OfTraffic::Asked, Read)),
                    shareOf(all[OfTraffic::StaleReads], all(OfTraffic::Asked, Read)), totals.stalenessS};
}

void reportStore(Report& report, const Run& run, const Totals& totals) {
    const Sums<OfCluster>& cluster = totals.tally.cluster;
    const auto sentPerS = [&](Op op) {
        const double sent = cluster(OfCluster::Sent, op);
        return sent > roundingPerS ? sent / totals.tally.seconds : 0;
    };
    report.store.readsPerS = sentPerS(Read);
    report.store.writesPerS = sentPerS(Write);
    report.store.backlog = totals.atEnd->stocks.waiting + totals.atEnd->stocks.queueing;
    report.store.lagS = totals.atEnd->stocks.lagS;
    report.store.catchUpS = totals.atEnd->stocks.catchUpS;
    if (cluster[OfCluster::FirstAttempts] > 0)
        report.store.retryAmplification = 1 + cluster[OfCluster::Retries] / cluster[OfCluster::FirstAttempts];
    const auto within = [&](const ResizeRecord& resize) {
        return resize.atS >= totals.span.fromS - instantS && resize.atS < totals.span.toS - instantS;
    };
    if (const auto first = std::ranges::find_if(run.resizes, within); first != run.resizes.end())
        report.store.movedShare =
            movedShare(*first->before, *std::prev(std::find_if_not(first, run.resizes.end(), within))->after);
    report.store.repeatedWrites = cluster[OfCluster::RepeatedWrites];
    report.store.expiredWrites = cluster[OfCluster::ExpiredWrites];
    report.store.keepsOrder = totals.keepsOrder;
    report.flush = {cluster[OfCluster::Unflushed] / totals.tally.seconds, cluster[OfCluster::LostWrites]};
}

void reportShards(Report& report, const Totals& totals) {
    int inUse = 0;
    for (const ShardTotals& shard : totals.shards()) {
        const double load = shard.seconds > 0 ? totals.atEnd->plan->table().loadOf(shard.load) / shard.seconds : 0;
        if (load > report.load.max) {
            report.load.max = load;
            report.load.hottestShard = static_cast<int>(report.shards.size());
        }
        const double peakLoad = std::max(load, shard.peak.load);
        report.load.peak = std::max(report.load.peak, peakLoad);
        report.load.mean += load;
        inUse += shard.seconds > 0 ? 1 : 0;
        report.shards.push_back({load, peakLoad, shareOf(shard.failed, shard.requests)});
    }
    report.load.mean /= inUse;
}

void reportWorst(Report& report, const Run& run, const Totals& totals) {
    report.worst = {std::max(report.reads.failedShare, report.writes.failedShare),
                    std::max(report.load.peak, totals.hottestLoad()), 0};
    for (const Frame& frame : run.framesIn(totals.span)) {
        report.worst.failedShare = std::max<double>(report.worst.failedShare, std::ranges::max(frame.worstFailedShare));
        report.worst.lagS = std::max(report.worst.lagS, frame.snapshot.stocks.lagS);
    }
    for (const auto& stretch : run.failingStretches)
        for (const Frame& frame : stretch->frames)
            if (frame.span.toS > totals.span.fromS && frame.span.fromS < totals.span.toS)
                report.worst.failedShare =
                    std::max<double>(report.worst.failedShare, std::ranges::max(frame.worstFailedShare));
}

UnitsReport tableReport(const Run& run, const Totals& totals) {
    const Tally& tally = totals.tally;
    const TierTally& own = tally.tiers[Table];
    UnitsReport table{.readUnitsPerS = own.units[Read] / tally.seconds,
                      .writeUnitsPerS = own.units[Write] / tally.seconds,
                      .bill = billOf(run, totals.span),
                      .tableLoad =
                          std::max(own.whole[Read][OfLimit::Load], own.whole[Write][OfLimit::Load]) / tally.seconds,
                      .readCallsPerS = allTraffic(tally)[OfTraffic::ReadCalls] / tally.seconds,
                      .burstBankShare = totals.atEnd->stocks.bankShare,
                      .throttledPerS = {}};
    for (TierIndex index = Table + 1; index < tally.tiers.size(); ++index) {
        table.indexReadUnitsPerS += tally.tiers[index].units[Read] / tally.seconds;
        table.indexWriteUnitsPerS += tally.tiers[index].units[Write] / tally.seconds;
        for (const ShardTotals& shard : totals.tiers[index]) {
            table.indexLoad = std::max(table.indexLoad, std::ranges::max(shard.load) / tally.seconds);
            table.peakIndexLoad = std::max({table.peakIndexLoad, table.indexLoad, shard.peak.load});
        }
    }
    table.peakTableLoad = std::max(
        {table.tableLoad, totals.gaugePeaks[gaugeOf(Table, Read)].load, totals.gaugePeaks[gaugeOf(Table, Write)].load});
    for (const Refusals& refusals : tally.refusals)
        if (const double perS = refusals.count / tally.seconds; perS > roundingPerS)
            table.throttledPerS[std::string(refusals.reason)] += perS;
    return table;
}

} // namespace

Report reportOn(const Run& run, Span span, bool withLatency, const Checkpoint& checkpoint) {
    Totals totals = totalsOf(run, span);
    for (TrafficTally& traffic : std::span(totals.tally.traffic).first(withLatency ? 0 : totals.tally.traffic.size()))
        traffic.latency = {};
    Report report;
    report.span = span;
    report.engine = run.engine;
    report.system = run.scenario.start.cluster.kind;
    report.plan = totals.atEnd->plan;
    reportTraffic(report, run, totals, checkpoint);
    reportStore(report, run, totals);
    reportShards(report, totals);
    reportWorst(report, run, totals);
    if (isBilledByUnit(report.system))
        report.units = tableReport(run, totals);
    report.verdict = verdictOn(run, totals);
    return report;
}

Span spanUpTo(const Run& run, double timeS) {
    const Frame& last = run.frameAt(timeS);
    const double lengthS = tileSpanS(last.lengthS(), stampedeCycleS(run, last));
    return {run.frameAt(last.span.toS - lengthS + 1e-4 * last.lengthS() + 2 * instantS).span.fromS, last.span.toS};
}

} // namespace hotlab
