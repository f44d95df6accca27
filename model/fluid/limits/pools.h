#pragma once

#include "model/fluid/limits/chance_refusals.h"
#include "model/fluid/limits/queue.h"

namespace hotlab::fluid {

/// Names on one place whose writes each take that name's lock, all about as busy.
struct LockedNames {
    int place = 0;
    std::optional<std::size_t> hotKey;
    double count = 1;
    double share = 0; // that each has of the place's writes
    double lockS = 0;
};

/// What a write can expect at its name's lock.
struct LockWait {
    double chance = 0;
    double meanS = 0; // if it waits
};

/// Each shard's pools of connections. A write that waits for a lock keeps its connection.
class Pools {
public:
    void configure(const PlanPtr& plan, TierIndex tier);
    /// For the next step, in the order of their places.
    void setLocks(std::span<const LockedNames> locks) { locks_.assign(locks.begin(), locks.end()); }
    void tryStep(std::span<const Demand> pools, Span step, std::span<ShardAnswer> answers);
    void commit() { queues_.swap(tried_); }
    /// No more than a timeout's worth waits, so it stays as the sample left it.
    void skip(std::span<const PerOp<double>> /*admittedLoads*/, Span /*skipped*/, double /*swingS*/) {}

    // Of the last step.
    void record(Tally& tally, double stepS) const;
    void noteUsage(TierUsage& /*usage*/) const {}
    Stocks stocks() const { return stocksOf(queues_, tier().limitOn(Write)); }
    PerOp<double> refusedAbove() const { return {}; }
    double steadyForS() const { return never; }
    LockWait lockWaitAt(int place, std::optional<std::size_t> hotKey) const;

private:
    struct Holders;
    /// The load on a shard's bandwidth, which its pools share.
    struct Link {
        PerOp<double> asked{};
        double carried = 0; // a request that gets no connection sends nothing
    };

    std::span<const LockedNames> locksAt(int place) const;
    ShardAnswer answer(std::size_t place, const Demand& demand, const Holders& holders, double overCapacity,
                       const Link& link, double stepS);

    const Tier& tier() const { return plan_->tiers[tierIndex_]; }

    PlanPtr plan_;
    TierIndex tierIndex_ = Table;
    RetrySchedule retries_;
    std::size_t shards_ = 0;
    std::vector<LockedNames> locks_;
    std::vector<Queue> queues_; // in the order of the places
    std::vector<Queue> tried_;
    std::vector<double> admittedWrites_;
};

} // namespace hotlab::fluid
