#pragma once

#include "model/events/limit.h"
#include "model/events/world.h"
#include "model/run/run.h"
#include "model/traffic/index_spread.h"

#include <boost/random/discrete_distribution.hpp>

namespace hotlab::events {

/// No queue: a request passes if every limit above it has anything left, and then takes its units from each, on credit
/// if need be. So large and small requests are refused alike.
class TokenBuckets {
public:
    TokenBuckets(World& world, TierIndex tier) : world_(&world), tier_(tier) {}

    void configure();
    /// The shares that are left of them.
    void setTableBanks(PerOp<double> shares);

    // Each returns the limit that refuses the request, if one does.
    const Limit* offer(int shard, const Ask& ask);
    /// Once one shard has used up its slack, all work in the background is held back.
    const Limit* offerInBackground(int shard, const Ask& ask);
    /// Takes the units of a request that no limit has refused.
    void spend(int shard, const Ask& ask);

    /// Completes the tally since the last handover with what only the buckets know.
    Stocks complete(Tally& tally);
    void noteUsage(Tally& tally, Span span, TierUsage& usage);

private:
    World* world_;
    TierIndex tier_;
    PerOp<std::vector<Limit>> limits_; // the shards' own first
    double fullUntilS_ = 0;            // until then the shard that was written last has nothing left
};

} // namespace hotlab::events
