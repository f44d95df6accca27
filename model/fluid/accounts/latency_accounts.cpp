#include "model/fluid/accounts/latency_accounts.h"

#include <algorithm>
#include <cmath>

namespace hotlab::fluid {

LatencyAccounts::LatencyAccounts(const StepView& step, Latencies& latencies) : step_(&step), latencies_(&latencies) {
    latencies.update(step.keys, step.store, step.demand);
    for (const std::size_t band : step.keys.inUse().subspan(step.keys.catalog().hotKeyCount())) {
        const double perS = step.flows[band].fetchesPerS;
        const double takesS = step.responses.of(band).cacheGet.takesS;
        if (perS <= 0 || takesS == 0)
            continue;
        const int exponent = std::ilogb(takesS);
        const auto known = std::ranges::find(similarBands_, exponent, &SimilarBands::exponent);
        SimilarBands& bands = known == similarBands_.end() ? similarBands_.emplace_back() : *known;
        bands = {exponent, bands.fetchesPerS + perS, bands.totalS + perS * takesS};
    }
}

/// How long a miss spends at the cache. The background's fetches share one distribution, and each further value here
/// makes every percentile go through it once more. So similar bands share their mean.
double LatencyAccounts::cacheGetS(std::size_t group) const {
    const double takesS = step_->responses.of(group).cacheGet.takesS;
    if (step_->keys.groups()[group].hotKey || takesS == 0)
        return takesS;
    const auto bands = std::ranges::find(similarBands_, std::ilogb(takesS), &SimilarBands::exponent);
    return bands == similarBands_.end() ? takesS : bands->totalS / bands->fetchesPerS;
}

void LatencyAccounts::record(std::size_t group, PerOp<double> succeededPerS, TrafficTally& traffic) const {
    if (succeededPerS[Read] > 0)
        recordReads(group, succeededPerS[Read], traffic.latency[Read]);
    if (succeededPerS[Write] > 0)
        addTerm(traffic.latency[Write],
                step_->flows[group].writes.buffered > 0 ? Distributions::instant : latencies_->of(group, Put),
                succeededPerS[Write] * step_->span.lengthS());
}

void LatencyAccounts::recordReads(std::size_t group, double succeededPerS, Mixture& latency) const {
    const StepView& step = *step_;
    const GroupFlow& flow = step.flows[group];
    const Response& response = step.responses.of(group);
    const Cache& cache = step.keys.catalog().mitigationsOf(group).cache;
    const auto succeeding = [&](double calm, double troubled) {
        return response.weighted({calm * response.fetch[Calm].ok, troubled * response.fetch[Troubled].ok});
    };
    const double hits = 1 - response.weighted({flow.cache[Calm].missing, flow.cache[Troubled].missing});
    const double misses = succeeding(flow.cache[Calm].missing, flow.cache[Troubled].missing);
    const double fetching = std::min(misses, succeeding(flow.cache[Calm].fetching, flow.cache[Troubled].fetching));
    if (hits + misses <= 0)
        return;
    const double count = succeededPerS * step.span.lengthS() / (hits + misses);
    const double pointShare = step.keys.routesOf(group).pointShare;
    const double extraS = step.caches.on(group) ? cache.refillMs / 1e3 + cacheGetS(group) : 0;
    if (hits > 0)
        addTerm(latency, flow.paths[CacheGet].perS[Calm] > 0 ? latencies_->of(group, CacheGet) : Distributions::instant,
                count * hits);
    for (const auto& [path, share] : {std::pair{Gather, 1 - pointShare}, std::pair{PointRead, pointShare}})
        if (fetching * share > 0)
            addTerm(latency, latencies_->later(latencies_->of(group, path), extraS), count * fetching * share);
    if (misses - fetching > 1e-5)
        for (const ShardHealth health : {Calm, Troubled}) {
            const CacheShares& shares = flow.cache[health];
            const double waiting = (shares.missing - shares.fetching) * response.fetch[health].ok *
                                   (health == Calm ? 1 - response.troubled : response.troubled);
            if (waiting > 0)
                addTerm(latency, latencies_->partOf(response.fetch[health].takesS + extraS), count * waiting);
        }
}

} // namespace hotlab::fluid
