#pragma once

#include "model/events/pools.h"
#include "model/events/queues.h"
#include "model/events/token_buckets.h"
#include "model/run/handover.h"

#include <variant>

namespace hotlab::events {

class Stores;

/// One tier: asks as many of a place's copies as the plan says, and counts what each shard is asked.
class Store {
public:
    Store(World& world, const Names& names, Stores& all, TierIndex tier)
        : world_(&world), names_(&names), all_(&all), tier_(tier), loads_(world, tier),
          capacity_(Queues(world, loads_)) {}
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;

    /// Follows a new plan.
    void configure();
    void goOnFrom(const Handover& from);
    /// Happens now.
    Outcome attempt(const Ask& ask, std::span<const int> shards);
    /// Counts work in the background as asked of a shard. Returns the limit that has no room for it, if one has none.
    const Limit* offerInBackground(const Ask& ask, int shard);
    void spend(const Ask& ask, int shard) { std::get<TokenBuckets>(capacity_).spend(shard, ask); }
    /// The load that one such request a second puts on each shard of its place.
    double loadOf(const Ask& ask) const {
        const std::size_t poolNumber =
            scales_.size() == 1 ? 0 : loads_.tier().poolNumberOf(world_->keys.groups()[ask.key.group].hotKey);
        return scales_[poolNumber].of(ask.op, ask.charge);
    }

    void noteNewRates() { loads_.noteNewRates(); }
    Stocks complete(Tally& tally, bool endsTick);
    void noteUsage(Tally& tally, Usage& usage);

private:
    Outcome askCopies(const Ask& ask, std::span<const int> shards);
    Outcome askShard(const Ask& ask, int shard);
    Outcome serve(const Ask& ask, int shard);
    Outcome serveOnReplicas(Queues& queues, const Ask& ask, int shard);
    Outcome takeTokens(TokenBuckets& buckets, const Ask& ask, int shard);

    World* world_;
    const Names* names_;
    Stores* all_;
    TierIndex tier_;
    ShardLoads loads_;
    std::variant<Queues, Pools, TokenBuckets> capacity_;
    bool repeatsRetriedWrites_ = false;
    Replication copies_;
    PerOp<double> onARow_{}; // the share of a shard's requests that its row shows: that of one of its replicas
    LoadScale ofARow_;
    std::vector<LoadScale> scales_; // of each pool
};

} // namespace hotlab::events
