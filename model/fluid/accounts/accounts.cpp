#include "model/fluid/accounts/accounts.h"

#include "model/base/chance.h"
#include "model/fluid/accounts/latency_accounts.h"
#include "model/run/hot_names.h"

#include <algorithm>
#include <cmath>

namespace hotlab::fluid {
namespace {

/// The requests of a group that depend on an answer from the store.
enum Exposure : std::size_t { CalmMisses, TroubledMisses, CacheReads, Increments, ExposureCount };

/// Where misses wait on one fetch, a failed fetch gathers waiters for as long as it takes to fail.
double missFails(const StepView& step, std::size_t group, ShardHealth health) {
    const SuccessAndLatency& fetch = step.responses.of(group).fetch[health];
    const Cache& cache = step.keys.catalog().mitigationsOf(group).cache;
    if (fetch.ok == 1 || !step.caches.on(group) || cache.refill != Refill::SingleFlight)
        return 1 - fetch.ok;
    const double caches = cache.location == CacheLocation::App ? step.settings.client.appServers : 1;
    const double perS = step.flows[group].readsPerS / step.keys.groups()[group].keys / caches;
    const double failing = (1 - fetch.ok) * (1 + perS * step.store.retries().schedule().givesUpAfterS());
    return failing / (failing + fetch.ok * (1 + perS * (fetch.takesS + cache.refillMs / 1e3)));
}

void noteReach(const Routes& routes, const GroupFlow& flow, TrafficTally& traffic) {
    for (std::size_t path = 0; path < PathCount; ++path) {
        if (flow.paths[path].perS[Calm] <= 0)
            continue;
        traffic.noteReached(routes.paths[path].footprint->shards);
    }
}

void noteFlow(const KeyGroup& keys, const GroupFlow& flow, double stepS, Sums<OfGroup>& sums) {
    for (const Op op : bothOps) {
        sums(OfGroup::Asked, op) += keys.askedPerS[op] * stepS;
        sums(OfGroup::Admitted, op) += keys.askedPerS[op] * keys.admitted * stepS;
        sums(OfGroup::Passed, op) += (op == Read ? flow.fetchesPerS : flow.writes.sent) * stepS;
        sums(OfGroup::CacheEntry, op) += flow.paths[op == Read ? CacheGet : CachePut].perS[Calm] * stepS;
    }
}

GroupLoads loadsOf(const Routes& routes, const GroupFlow& flow) {
    const auto loadOf = [&](Path path, double perS) { return perS * routes.paths[path].load; };
    return {{loadOf(Gather, flow.fetchesPerS), loadOf(Put, flow.writes.sent)},
            {loadOf(CacheGet, flow.paths[CacheGet].perS[Calm]), loadOf(CachePut, flow.paths[CachePut].perS[Calm])},
            flow.writes.sent * routes.paths[Put].charge.lockS};
}

/// Returns the reads that succeed, a second.
double recordReads(const StepView& step, std::size_t group, std::span<const double> exposed, TrafficTally& traffic) {
    const KeyGroup& keys = step.keys.groups()[group];
    const double asked = keys.askedPerS[Read];
    if (asked + exposed[CalmMisses] + exposed[CacheReads] <= 0)
        return 0;
    const double stepS = step.span.toS - step.span.fromS;
    const GroupFlow& flow = step.flows[group];
    const Response& response = step.responses.of(group);
    const Routes& routes = step.keys.routesOf(group);
    const double refused = asked * (1 - keys.admitted);
    const double failed = refused + exposed[CacheReads] * (1 - response.cacheGet.ok) +
                          response.weighted({exposed[CalmMisses] * missFails(step, group, Calm),
                                             exposed[TroubledMisses] * missFails(step, group, Troubled)});
    const double cacheReads = flow.paths[CacheGet].perS[Calm];
    const double calls = keys.callsForARead(routes.fanOut());

    Sums<OfTraffic>& sums = traffic.sums;
    sums(OfTraffic::Asked, Read) += asked * stepS;
    sums(OfTraffic::Failed, Read) += failed * stepS;
    sums(OfTraffic::Sent, Read) += (flow.fetchesPerS * routes.fanOut() + cacheReads) * stepS;
    sums[OfTraffic::Refused] += refused * stepS;
    sums[OfTraffic::Hits] += (flow.readsPerS - flow.fetchesPerS) * stepS;
    sums[OfTraffic::ReadsAtStore] += std::max(flow.fetchesPerS, cacheReads) * stepS;
    sums[OfTraffic::ReadCalls] += (flow.fetchesPerS * calls + cacheReads) * stepS;

    const Cache& cache = step.keys.catalog().mitigationsOf(group).cache;
    if (keys.cached && !cache.invalidateOnWrite && flow.writes.sent > 0 && flow.readsPerS > 0) {
        const double hits = 1 - response.weighted({flow.cache[Calm].missing, flow.cache[Troubled].missing});
        const double writesInALife = flow.writes.sent * response.putOk / keys.keys * meanTtlS(cache);
        // While later fills keep landing, an entry lacks a write only if that came after the last of them.
        const double fetchS = response.fetch[Calm].takesS + cache.refillMs / 1e3;
        const double fillsPerS =
            flow.readsPerS / keys.keys / (cache.location == CacheLocation::App ? step.settings.client.appServers : 1);
        const double refreshedS =
            cache.refill == Refill::SingleFlight ? 0 : fetchS * (1 - meanDecay(fillsPerS * fetchS));
        const double writesPerS = writesInALife / meanTtlS(cache);
        const double stale = std::lerp(1 - meanDecay(writesInALife), writesPerS / (writesPerS + fillsPerS),
                                       refreshedS / (refreshedS + meanTtlS(cache)));
        sums[OfTraffic::StaleReads] += flow.readsPerS * hits * stale * stepS;
    }
    return asked - failed;
}

/// Returns the writes that succeed, a second.
double recordWrites(const StepView& step, std::size_t group, double exposed, TrafficTally& traffic) {
    const KeyGroup& keys = step.keys.groups()[group];
    const GroupFlow& flow = step.flows[group];
    const double stepS = step.span.toS - step.span.fromS;
    const double ok = step.responses.of(group).putOk;
    const double asked = keys.askedPerS[Write];
    const double refused = asked * (1 - keys.admitted);
    const double failed = refused + exposed * (1 - ok);
    Sums<OfTraffic>& sums = traffic.sums;
    sums(OfTraffic::Asked, Write) += asked * stepS;
    sums(OfTraffic::Failed, Write) += failed * stepS;
    sums(OfTraffic::Sent, Write) +=
        (flow.writes.sent * step.keys.routesOf(group).paths[Put].names + flow.paths[CachePut].perS[Calm]) * stepS;
    sums[OfTraffic::Refused] += refused * stepS;
    sums[OfTraffic::Stored] += flow.writes.sent * (step.store.plan().appliesFailedWrites() ? 1 : ok) * stepS;
    return asked - failed;
}

} // namespace

void recordAccounts(const StepView& step, DelayLine& exposure, Latencies* latencies, Tally& tally) {
    const double stepS = step.span.toS - step.span.fromS;
    std::optional<LatencyAccounts> timing;
    if (latencies != nullptr)
        timing.emplace(step, *latencies);
    std::vector<double> exposures(step.flows.size() * ExposureCount);
    for (const std::size_t group : step.keys.inUse()) {
        const GroupFlow& flow = step.flows[group];
        const std::span<double> exposed = std::span(exposures).subspan(group * ExposureCount);
        exposed[CalmMisses] = flow.readsPerS * flow.cache[Calm].missing;
        exposed[TroubledMisses] = flow.readsPerS * flow.cache[Troubled].missing;
        exposed[CacheReads] = flow.paths[CacheGet].perS[Calm];
        exposed[Increments] = flow.writes.increments;
    }
    step.store.retries().rewind(exposure, exposures, step.span.fromS, step.span.toS);

    for (const std::size_t group : step.keys.inUse()) {
        const bool isHot = step.keys.groups()[group].hotKey.has_value();
        const Routes& routes = step.keys.routesOf(group);
        const GroupFlow& flow = step.flows[group];
        TrafficTally& traffic = tally.traffic[step.keys.groups()[group].source];
        const std::span<const double> exposed = std::span(exposures).subspan(group * ExposureCount);
        const PerOp<double> succeededPerS{recordReads(step, group, exposed, traffic),
                                          recordWrites(step, group, exposed[Increments], traffic)};
        if (timing)
            timing->record(group, succeededPerS, traffic);
        tally.cluster[OfCluster::LostWrites] += flow.writes.lost * stepS;
        noteFlow(step.keys.groups()[group], flow, stepS, tally.flows[group]);

        const GroupLoads loads = loadsOf(routes, flow);
        tally.groups[group].add(loads, stepS);
        if (const std::optional<HotName> name = hotNameOf(step.keys.catalog(), group, loads, step.caches.dutyOf(group)))
            tally.noteHotName(*name);
        if (step.keys.groups()[group].showsFanOut())
            traffic.sums[OfTraffic::FanOut] += routes.fanOut() * stepS;
        if (isHot) {
            noteReach(routes, flow, traffic);
            traffic.hops = routes.hopsEveryS > 0 && routes.hopsEveryS <= step.hoppingBelowS && !traffic.reached.empty();
        }
    }
}

} // namespace hotlab::fluid
