#pragma once

#include "model/events/world.h"
#include "model/run/run.h"
#include "model/traffic/index_spread.h"

#include <boost/random/discrete_distribution.hpp>

namespace hotlab::events {

/// No queue: a request passes if every limit above it has anything left, and then takes its units from each, on credit
/// if need be. So large and small requests are refused alike.
class TokenBuckets {
public:
    explicit TokenBuckets(World& world) : world_(&world) {}

    void configure();
    Outcome serve(int shard, Op op, double work, bool isRetry);
    /// Completes the tally since the last handover with what only the buckets know.
    Stocks complete(Tally& tally);
    void noteUsage(const Tally& tally, Usage& usage);

private:
    /// It counts what has been spent, so it starts full.
    struct Bucket {
        double spent = 0;
        double atS = 0;
        double lastFullS = 0;
    };

    /// One resource, with a bucket for each shard or one for the table.
    struct Limit {
        Resource resource;
        TierIndex tier = Table;
        double perS = 0;
        double size = 0;
        std::vector<Bucket> buckets;

        Bucket& at(int shard, double nowS);
    };

    std::vector<Limit> limitsOf(TierIndex tier, Op op, std::vector<Limit> before) const;
    const Limit* writeIndex(double work, bool isRetry);

    World* world_;
    PerOp<std::vector<Limit>> limits_; // of the table: the shards' own first
    std::vector<Limit> indexLimits_;
    IndexSpread spread_;
    boost::random::discrete_distribution<int> indexShards_;
    double indexBehindUntilS_ = 0; // until then one of its partitions has nothing left, and no write passes
};

} // namespace hotlab::events
