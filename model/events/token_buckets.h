#pragma once

#include "model/events/index_queries.h"
#include "model/events/world.h"
#include "model/run/run.h"
#include "model/traffic/index_spread.h"

#include <boost/random/discrete_distribution.hpp>

namespace hotlab::events {

/// No queue: a request passes if every limit above it has anything left, and then takes its units from each, on credit
/// if need be. So large and small requests are refused alike.
class TokenBuckets {
public:
    explicit TokenBuckets(World& world) : world_(&world), queries_(world) {}

    void configure();
    /// The shares that are left of them.
    void setTableBanks(PerOp<double> shares);
    Outcome serve(int shard, const Ask& ask);
    /// Completes the tally since the last handover with what only the buckets know.
    Stocks complete(Tally& tally);
    void noteUsage(const Tally& tally, Usage& usage);

private:
    const Limit* writeIndex(double work, bool isRetry);

    World* world_;
    PerOp<std::vector<Limit>> limits_; // of the table: the shards' own first
    std::vector<Limit> indexLimits_;
    IndexQueries queries_;
    IndexSpread spread_;
    boost::random::discrete_distribution<int> indexShards_;
    double indexBehindUntilS_ = 0; // until then one of its partitions has nothing left, and no write passes
};

} // namespace hotlab::events
