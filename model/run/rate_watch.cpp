#include "model/run/rate_watch.h"

#include "model/run/health.h"

#include <algorithm>

namespace hotlab {

RateWatch::RateWatch(Run& run) : traces_(&run.traces) {
    for (const Family& family : run.scenario.start.families)
        flushS_ = std::max(flushS_, family.mitigations.flush.intervalS);
    for (Trace& trace : std::span(run.traces).first(Fragility))
        seconds_.emplace_back(trace);
}

void RateWatch::add(const Tally& tally, const Plan& plan, const Readings& loads, Span span, double sampleS) {
    for (const auto& [signal, readings] : {std::pair{ShardLoad, std::span(loads[Table])},
                                           std::pair{TableLoad, std::span(loads.back()).subspan(firstMeterGauge)}}) {
        rows_.resize(readings.size());
        std::ranges::transform(readings, rows_.begin(), &Reading::firstLoad);
        seconds_[signal].add(rows_, span, sampleS);
    }
    rows_.clear();
    const std::size_t indexes = plan.tiers.size() - 1;
    for (std::size_t index = 0; index < indexes; ++index) {
        const std::vector<Reading>& shards = loads[1 + index];
        rows_.resize(std::max(rows_.size(), shards.size() * indexes));
        for (std::size_t shard = 0; shard < shards.size(); ++shard)
            rows_[shard * indexes + index] = shards[shard].firstLoad;
    }
    seconds_[IndexLoad].add(rows_, span, sampleS);
    addFailures(tally, plan, span, sampleS);
    addQueues(tally, plan, loads[Table], span);
    if (const double lost = tally.cluster[OfCluster::LostWrites] / tally.seconds * span.lengthS(); lost > 0)
        (*traces_)[LostSoFar].add({span, lost_ += lost});
    if (const double lost = tally.cluster[OfCluster::ExpiredWrites] / tally.seconds * span.lengthS(); lost > 0)
        (*traces_)[ExpiredSoFar].add({span, expired_ += lost});
    (*traces_)[AttemptRate].add({span, attemptsIn(tally) / tally.seconds});
}

// A request fails some time after it was asked. So where traffic has just dropped, the failures are set against the
// higher rate that they may come from.
void RateWatch::addFailures(const Tally& tally, const Plan& plan, Span span, double sampleS) {
    const double failsWithinS = plan.lastFailureS() + flushS_;
    const std::size_t all = tally.traffic.size();
    asked_.resize(rowOf(all + 1, Read));
    const auto shareOf = [&](double count, double asked, int row) {
        Asked& most = asked_[row];
        if (const double perS = asked / tally.seconds;
            fullLoad * perS >= most.perS || (perS > 0 && span.fromS > most.atS + failsWithinS))
            most = {perS, span.toS};
        return most.perS > 0 ? std::min(1.0, count / tally.seconds / most.perS) : 0;
    };
    std::vector<double> refusedShares(rowOf(all, Read));
    rows_.resize(refusedShares.size());
    PerOp<double> failing{};
    PerOp<double> failingOrRefused{};
    for (const Op op : bothOps) {
        double allAsked = 0;
        for (std::size_t traffic = 0; traffic < all; ++traffic) {
            const double asked = tally.traffic[traffic].sums(OfTraffic::Asked, op);
            const double refused = tally.refusedOf(traffic, op);
            const double failed = tally.traffic[traffic].sums(OfTraffic::Failed, op) - refused;
            rows_[rowOf(traffic, op)] = shareOf(failed, asked, rowOf(traffic, op));
            refusedShares[rowOf(traffic, op)] = refused > 0 ? refused / asked : 0;
            allAsked += asked;
            failing[op] += failed;
            failingOrRefused[op] += failed + refused;
        }
        failing[op] = shareOf(failing[op], allAsked, rowOf(all, op));
        failingOrRefused[op] = shareOf(failingOrRefused[op], allAsked, rowOf(all, op));
    }
    seconds_[KeyFailing].add(rows_, span, sampleS);
    seconds_[KeyRefused].add(refusedShares, span, sampleS);
    seconds_[AllFailing].add(failing, span, sampleS);
    seconds_[FailingOrRefused].add(failingOrRefused, span, sampleS);
}

// Where a server serves late and retries can overload it, one slow moment starts an outage that never ends. Rates do
// not tip over by chance, so the rare attempts that time out are the only sign.
void RateWatch::addQueues(const Tally& tally, const Plan& plan, std::span<const Reading> loads, Span span) {
    const Resource& limit = plan.table().limitOn(Write);
    pausedForS_ = limit.paused ? std::min(limit.timeoutS, pausedForS_ + span.lengthS()) : 0;
    const bool mayStorm = plan.appliesFailedWrites() && plan.retries.attempts > 1;
    const double kept = std::exp(-span.lengthS());
    const std::vector<Sums<OfShard>>& shards = tally.tiers[Table].shards;
    recentLoads_.resize(shards.size());
    Trace::Piece wait{span};
    Trace::Piece fragility{span};
    for (int shard = 0; shard < std::ssize(shards); ++shard) {
        const Sums<OfShard>& sums = shards[shard];
        if (const double waitS = sums[OfShard::WaitS] / tally.seconds; waitS > wait.value)
            wait = {span, waitS, shard};
        recentLoads_[shard] = std::lerp(loads[shard].firstLoad, recentLoads_[shard], kept);
        if (!mayStorm || recentLoads_[shard] * plan.retries.attempts <= 1)
            continue;
        if (const double share =
                sums[OfShard::Failed] / (sums(OfShard::Requests, Read) + sums(OfShard::Requests, Write));
            share > fragility.value)
            fragility = {span, share, shard};
    }
    wait.value = std::max(wait.value, wait.value > 0 ? pausedForS_ : 0);
    (*traces_)[BacklogWait].add(wait);
    (*traces_)[Fragility].add(fragility);
}

// A step may be days long, so it is cut where a name passes its limit.
void RateWatch::noteContents(double share, Span span) {
    if (const double before = std::exchange(contents_, share); before <= fullLoad && share > fullLoad) {
        const double fullS = std::lerp(span.fromS, span.toS, std::max(0.0, 1 - before) / (share - before));
        (*traces_)[Contents].add({{span.fromS, fullS}, 1});
    }
    (*traces_)[Contents].add({span, share});
}

void RateWatch::finish() {
    for (SlidingSecond& second : seconds_)
        second.finish();
}

} // namespace hotlab
