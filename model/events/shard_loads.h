#pragma once

#include "model/events/world.h"

namespace hotlab::events {

/// Counts the load on each of a shard's limits, and shows that on the one which has lately been the fullest.
class ShardLoads {
public:
    ShardLoads(World& world, TierIndex tier) : world_(&world), tierIndex_(tier) {}

    const Tier& tier() const { return world_->plan().tiers[tierIndex_]; }
    std::vector<Sums<OfShard>>& shardsIn(Tally& tally) const { return tally.tiers[tierIndex_].shards; }

    void configure();
    /// `lingers` is how many requests are slowed together with this one, which adds to the variance of the count.
    void addWork(std::size_t poolNumber, int shard, const Ask& ask, double load, double lingers = 1) {
        add(poolNumber, shard, ask, load, lingers);
    }
    void addBytes(int shard, const Ask& ask, double load) { add(poolsOfAShard_, shard, ask, load, 1); }
    void addLock(int shard, const Ask& ask, double load) { add(poolsOfAShard_ + 1, shard, ask, load, 1); }
    /// Completes the tally since the last handover.
    void complete(Tally& tally);
    void endTick();
    /// A server's mean load since the rates last moved.
    double meanLoad(std::size_t leader) const { return steadyS_ > 0 ? steadyLoadS_[leader] / steadyS_ : 0; }
    void noteNewRates();

private:
    struct Count {
        double thisTick = 0; // at the shard's leader
        double lastTick = 0;
        // The legs that came at one instant: for chance they are one draw.
        double batchAtS = -1;
        double batch = 0;
    };

    double recentLoad(std::size_t limit, std::size_t leader) const {
        const Count& count = counts_[limit * shards_ + leader];
        return count.thisTick + count.lastTick;
    }
    void add(std::size_t limit, int shard, const Ask& ask, double load, double lingers);

    World* world_;
    TierIndex tierIndex_;
    Leaders leaders_;
    std::size_t shards_ = 0;
    std::size_t poolsOfAShard_ = 1;
    std::vector<Count> counts_;        // each pool's work, then the bytes, then the busiest lock
    std::vector<std::size_t> fullest_; // of each server, since the last tick began
    std::vector<double> steadyLoadS_;  // of each server, since the rates last moved
    double steadyS_ = 0;
};

} // namespace hotlab::events
