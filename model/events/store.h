#pragma once

#include "model/events/pools.h"
#include "model/events/queues.h"
#include "model/events/token_buckets.h"
#include "model/run/handover.h"

#include <variant>

namespace hotlab::events {

/// The cluster: asks as many of a place's copies as the plan says, and counts what each shard is asked.
class Store {
public:
    Store(World& world, const Names& names)
        : world_(&world), names_(&names), loads_(world), capacity_(Queues(world, loads_)) {}
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;

    /// Follows a new plan.
    void configure();
    void goOnFrom(const Handover& from);
    /// Happens now.
    Outcome attempt(const Ask& ask, int place);
    /// The load that one such request a second puts on each shard of its place.
    double loadOf(const Ask& ask) const {
        const std::size_t lane =
            scales_.size() == 1 ? 0 : world_->plan().table().laneOf(world_->keys.groups()[ask.key.group].hotKey);
        return scales_[lane].of(ask.op, ask.operation);
    }

    void noteNewRates() { loads_.noteNewRates(); }
    Stocks complete(Tally& tally, bool endsTick);
    void noteUsage(const Tally& tally, Usage& usage);

private:
    Outcome askCopies(const Ask& ask, std::span<const int> shards);
    Outcome askShard(const Ask& ask, int shard);
    Outcome serve(const Ask& ask, int shard);

    World* world_;
    const Names* names_;
    ShardLoads loads_;
    std::variant<Queues, Pools, TokenBuckets> capacity_;
    bool repeatsRetriedWrites_ = false;
    Replication copies_;
    PerOp<double> onARow_{}; // the share of a shard's requests that its row shows: that of one of its replicas
    LoadScale ofARow_;
    std::vector<LoadScale> scales_; // of each lane
};

} // namespace hotlab::events
