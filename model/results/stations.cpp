#include "model/results/stations.h"

#include "model/results/totals.h"

#include <algorithm>
#include <numeric>

namespace hotlab {
namespace {

bool hasOwnBanks(const Tier& tier) {
    return std::ranges::any_of(tier.resources, [](const Resource& resource) {
        return resource.scope == Scope::EqualShare && !resource.bank.empty();
    });
}

StationState shardsState(const std::vector<int>& shards, const Run& run, const Frame& frame) {
    const Tier& table = frame.snapshot.plan->table();
    StationState state;
    for (const int shard : shards) {
        if (shard >= std::ssize(frame.shards()))
            continue;
        const ShardFrame& its = frame.shards()[static_cast<std::size_t>(shard)];
        const double attemptsPerS = its.requests / frame.lengthS();
        state.load = std::max<double>(state.load, shownLoad(run, frame, shard));
        state.attemptsPerS += attemptsPerS;
        state.failedPerS += its.failed / frame.lengthS();
        state.retriesPerS +=
            attemptsPerS * shareOf(its.retriedLoad[Read] + its.retriedLoad[Write], its.load[Read] + its.load[Write]);
        state.waitS = std::max<double>(state.waitS, its.waitS);
        state.byLock = state.byLock || its.dimension == Dimension::LockTime;
    }
    // Where a lock is the fuller limit, the load is the lock's. Little's law gives the connections that work, and the
    // M/D/1 queue those that wait. Over its limit, the lock's waiters take all that are left.
    const double pool = table.limitPerS(Write) + std::accumulate(table.reserved.begin(), table.reserved.end(), 0.0,
                                                                 [](double sum, const Reservation& reservation) {
                                                                     return sum + reservation.connections;
                                                                 });
    state.working = std::min(state.load, 1.0) * pool;
    if (state.byLock) {
        const Sums<OfTraffic> all = allTraffic(*frame.tally);
        const Plan& plan = *frame.snapshot.plan;
        const double writeShare =
            shareOf(all(OfTraffic::Sent, Write), all(OfTraffic::Sent, Read) + all(OfTraffic::Sent, Write));
        const double holdS = std::lerp(plan.chargeOf(0, Read).work, plan.chargeOf(0, Write).work, writeShare);
        state.working = std::min((state.attemptsPerS - state.failedPerS) * holdS, pool);
        const double backlog = state.waitS * state.attemptsPerS;
        state.lockWaiters = std::min(state.load < 1 ? state.load * state.load / (2 * (1 - state.load)) + backlog : pool,
                                     pool - state.working);
    }
    // A token bucket that is under its limit refuses only on behalf of the table or the index.
    state.fails = state.failedPerS > healthyFailedShare * state.attemptsPerS &&
                  (table.rule() != Discipline::TokenBucket || state.load > 1);
    // Frames keep only the emptiest bank, which is that of a shard that spends more than it earns.
    if (hasOwnBanks(table))
        state.tokensLeft = state.load > 1 ? frame.snapshot.stocks.bankShare : 1;
    else
        state.tokensLeft = std::max(0.0, 1 - state.load);
    return state;
}

} // namespace

StationState stateOf(const Station& station, const Run& run, const Frame& frame) {
    if (station.of == Station::Of::Shards)
        return shardsState(station.shards, run, frame);

    StationState state;
    const bool isTable = station.of == Station::Of::Table;
    if (isTable)
        state.load = std::max(frame.gauges[gaugeOf(Table, Read)].peak, frame.gauges[gaugeOf(Table, Write)].peak);
    for (TierIndex index = Table + 1; !isTable && index < frame.tiers.size(); ++index)
        for (const ShardFrame& partition : frame.tiers[index])
            state.load = std::max<double>(state.load, partition.level.peak);
    for (const Refusals& refusals : frame.tally->refusals)
        if (isTable ? refusals.tier == Table && refusals.scope == Scope::Table : refusals.tier != Table)
            state.failedPerS += refusals.count / frame.lengthS();
    state.fails = state.failedPerS > 1;
    const Tier& table = frame.snapshot.plan->table();
    state.tokensLeft = isTable && !table.overallLimit().bank.empty() && !hasOwnBanks(table)
                           ? frame.snapshot.stocks.bankShare
                           : std::max(0.0, 1 - state.load);
    return state;
}

double fullWaitS(const Run& run, const Plan& plan) {
    if (plan.table().rule() != Discipline::Log)
        return plan.table().resources.front().timeoutS;
    double longestS = 1;
    for (const Frame& frame : run.frames)
        longestS = std::max(longestS, frame.snapshot.stocks.lagS);
    return longestS;
}

std::optional<double> entryLeftS(const Run& run, const KeyRates& key, const Cache& cache, double timeS) {
    constexpr double quietShare = 0.1; // of the misses while the entry is filled
    const double refillS = cache.refillMs / 1000;
    const double cycleS = cache.ttlS * (1 + cache.jitterShare) + 2 * refillS;
    const Frame& now = run.frameAt(timeS);
    if (cache.location == CacheLocation::App || cache.ttlS < 4 * now.lengthS())
        return std::nullopt;
    const std::span<const Frame> frames = run.framesIn({std::max(0.0, timeS - cycleS - now.lengthS()), now.span.toS});
    const auto misses = [&](const Frame& frame) { return key.perSIn(frame, OfGroup::Passed, Read); };
    const double most = misses(*std::ranges::max_element(frames, {}, misses));
    const auto isQuiet = [&](const Frame& frame) { return misses(frame) < quietShare * most; };
    if (std::ranges::none_of(frames, isQuiet))
        return std::nullopt;
    const Frame& filled = *std::find_if_not(frames.rbegin(), frames.rend(), isQuiet);
    return &filled == &now ? 0 : std::clamp(cache.ttlS - (timeS - filled.span.toS - refillS), 0.0, cache.ttlS);
}

double lostInCrashes(const Run& run, Span span) {
    double lost = 0;
    for (const Frame& frame : run.framesIn(span))
        lost += frame.tally->cluster[OfCluster::LostWrites] - frame.tally->cluster[OfCluster::ExpiredWrites];
    return lost;
}

} // namespace hotlab
