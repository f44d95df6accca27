#include "model/fluid/limits/pools.h"

#include <algorithm>
#include <cmath>

namespace hotlab::fluid {
namespace {

/// The mean number that wait in an M/D/1 queue.
double waitersAt(double load) {
    return load < 1 ? load * load / (2 * (1 - load)) : never;
}

} // namespace

/// The connections that one pool's requests hold.
struct Pools::Holders {
    std::span<const LockedNames> locks;
    double writes = 0;
    double requests = 0;
    double work = 0;
    double connections = 1;

    double loadOf(const LockedNames& names) const { return names.share * writes * names.lockS; }
    double fullestLock() const {
        double load = 0;
        for (const LockedNames& names : locks)
            load = std::max(load, loadOf(names));
        return load;
    }
    /// When this many times the demand gets in. In a full pool a request comes in only as another leaves, so a lock
    /// that has most of the requests meets little chance.
    double at(double factor, bool isFull) const {
        double held = factor * work;
        const double others = std::max(1e-6, 1 - 1 / connections); // only their holders can wait
        for (const LockedNames& names : locks)
            held += others * names.count * waitersAt(factor * loadOf(names)) *
                    (isFull ? std::max(1e-6, 1 - names.share * writes / requests) : 1);
        return held;
    }
    /// A long line for one lock takes every connection, and then all requests wait behind it.
    struct LongLines {
        double timeOut = 0; // the share of all requests
        ChanceRefusals worst;
    };
    LongLines longLines(double timeoutS) const {
        LongLines lines;
        for (const LockedNames& names : locks) {
            const double load = loadOf(names);
            SizeMoments sizes;
            sizes.add(load / names.lockS, names.lockS);
            const double waiters = std::max(0.0, connections - 1 - (work - load));
            const ChanceRefusals chance(load, sizes, timeoutS + waiters * names.lockS);
            lines.timeOut += names.count * chance.share();
            lines.worst = chance.share() > lines.worst.share() ? chance : lines.worst;
        }
        return lines;
    }

    /// The demand, as a share of what the pool gets through while it is full.
    double overCapacity() const {
        constexpr int halvings = 24;
        const double bound = std::max(work / connections, fullestLock());
        if (locks.empty() || bound == 0)
            return bound;
        double low = 0;
        double high = 1 / bound;
        for (int round = 0; round < halvings; ++round)
            (at((low + high) / 2, true) < connections ? low : high) = (low + high) / 2;
        return 1 / high;
    }
};

void Pools::configure(const PlanPtr& plan, TierIndex tier) {
    tierIndex_ = tier;
    plan_ = plan;
    retries_ = scheduleOf(*plan);
    const std::size_t before = std::exchange(shards_, plan->tiers[tier].layout->shardCount());
    std::vector<Queue> queues(shards_ * plan->tiers[tier].poolsOfAShard());
    for (std::size_t old = 0; old < queues_.size(); ++old)
        if (const std::size_t place = old / before * shards_ + old % before; place < queues.size())
            queues[place] = queues_[old];
    queues_ = std::move(queues);
    admittedWrites_.resize(queues_.size());
}

std::span<const LockedNames> Pools::locksAt(int place) const {
    return {std::ranges::lower_bound(locks_, place, {}, &LockedNames::place),
            std::ranges::upper_bound(locks_, place, {}, &LockedNames::place)};
}

void Pools::tryStep(std::span<const Demand> pools, Span step, std::span<ShardAnswer> answers) {
    tried_ = queues_;
    const auto holdersAt = [&](std::size_t place) {
        const Demand& demand = pools[place];
        return Holders{locksAt(static_cast<int>(place)), demand.requests[Write],
                       demand.requests[Read] + demand.requests[Write], demand.work[Read] + demand.work[Write],
                       tier().poolLimitPerS(place / shards_, Write)};
    };
    std::vector<double> overCapacity(pools.size());
    for (std::size_t shard = 0; shard < shards_; ++shard) {
        Link link;
        for (std::size_t place = shard; place < pools.size(); place += shards_) {
            overCapacity[place] = holdersAt(place).overCapacity();
            for (const Op op : bothOps) {
                const double load = pools[place].bytes[op] / tier().bytesPerS(op);
                link.asked[op] += load;
                link.carried += load / std::max(1.0, overCapacity[place]);
            }
        }
        for (std::size_t place = shard; place < pools.size(); place += shards_)
            answers[place] = answer(place, pools[place], holdersAt(place), overCapacity[place], link, step.lengthS());
    }
}

ShardAnswer Pools::answer(std::size_t place, const Demand& demand, const Holders& holders, double overCapacity,
                          const Link& link, double stepS) {
    const double connections = holders.connections;
    Queue& queue = tried_[place];
    const double poolLoad = queue.backlogS > 0 || overCapacity >= 1
                                ? overCapacity
                                : std::min(overCapacity, holders.at(1, false) / connections);
    const double lockLoad = holders.fullestLock();
    const double linkLoad = holders.requests > 0 ? link.asked[Read] + link.asked[Write] : 0;
    // Bytes are sent while the connection is held, so they delay nothing until the link is nearly full.
    const double carried = holders.requests > 0 && link.carried > causingShare ? link.carried : 0;

    // Fixed times halve a queue, and many connections are seldom all busy (Sakasegawa's approximation).
    Offer offer{std::max(overCapacity, carried > 1 ? linkLoad : carried), holders.requests, limits::shortestS};
    if (holders.requests > 0) {
        offer.serviceS =
            std::max(offer.load / holders.requests,
                     (demand.workSecondMoment[Read] + demand.workSecondMoment[Write]) / holders.work / connections) /
            2;
        offer.waitChance = std::min(1.0, std::max(carried, std::pow(poolLoad, std::sqrt(2 * (connections + 1)) - 1)));
    }
    const Resource& limit = tier().limitOn(Write);
    const Holders::LongLines lines = holders.longLines(limit.timeoutS);
    // What the pool cannot get through on average times out anyway.
    offer.timesOutByChance =
        std::max(0.0, 1 / std::max(1.0, offer.load) - (1 - lines.timeOut) / std::max(1.0, lockLoad));
    // The means leave out that a lock's line waits inside the pool, which matters as the other work nears nothing.
    offer.trustInMeans = carried > 0 || lockLoad == 0 ? 1 : std::clamp((holders.work - lockLoad) / lockLoad, 0.0, 1.0);
    ShardAnswer answer = queue.answer(limit, offer, stepS);
    if (offer.timesOutByChance > 0)
        answer.failsAgain.fill(lines.worst.refusedAgain(retries_) * offer.timesOutByChance / answer.failed[Write]);
    admittedWrites_[place] = holders.writes * (1 - answer.failed[Write]);

    const double load = std::max(poolLoad, lockLoad);
    const double ofReads = poolLoad > lockLoad ? demand.work[Read] / connections : 0;
    answer.load = linkLoad > load ? link.asked : PerOp<double>{ofReads, std::max(0.0, load - ofReads)};
    if (linkLoad > load || lockLoad > causingShare * load)
        answer.dimension = linkLoad > load ? Dimension::Bytes : Dimension::LockTime;
    return answer;
}

LockWait Pools::lockWaitAt(int place, std::optional<std::size_t> hotKey) const {
    constexpr double nearlyFull = 0.9999;
    const double connections = tier().poolLimitPerS(place / shards_, Write);
    double ownShare = hotKey ? 0 : 1;
    LockWait sums;
    for (const LockedNames& names : locksAt(place)) {
        const double share = names.count * names.share;
        if (names.hotKey != hotKey) {
            ownShare -= hotKey ? 0 : share;
            continue;
        }
        ownShare += hotKey ? share : 0;
        const double load = std::min(nearlyFull, names.share * admittedWrites_[place] * names.lockS);
        sums.chance += share * load;
        sums.meanS +=
            share * load * names.lockS * std::min(1 / (2 * (1 - load)), (connections - 1) / std::max(1.0, names.count));
    }
    return sums.chance > 0 ? LockWait{sums.chance / std::max(ownShare, sums.chance), sums.meanS / sums.chance}
                           : LockWait();
}

void Pools::record(Tally& tally, double stepS) const {
    for (std::size_t shard = 0; shard < shards_; ++shard) {
        double waitS = 0;
        for (std::size_t place = shard; place < queues_.size(); place += shards_) {
            tally.cluster[OfCluster::Served] += queues_[place].served * stepS;
            waitS = std::max(waitS, queues_[place].meanBacklogS);
        }
        tally.tiers[tierIndex_].shards[shard][OfShard::WaitS] += waitS * stepS;
    }
}

} // namespace hotlab::fluid
