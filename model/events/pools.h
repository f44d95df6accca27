#pragma once

#include "model/events/names.h"
#include "model/events/shard_loads.h"
#include "model/events/waiting_line.h"

#include <queue>

namespace hotlab::events {

/// Each shard's pools of connections, and a lock for each name. Both are taken in the order of arrival,
/// and held for fixed times.
class Pools {
public:
    Pools(World& world, const Names& names, ShardLoads& loads) : world_(&world), names_(&names), loads_(&loads) {}

    void configure();
    Outcome serve(int shard, const Ask& ask);
    Stocks complete(Tally& tally);
    /// No controller watches a pool.
    static void noteUsage(Tally& /*tally*/, Span /*span*/, TierUsage& /*usage*/) {}

private:
    struct Pool {
        std::priority_queue<double, std::vector<double>, std::greater<>> freeAtS; // of each connection
        WaitingLine line;
    };
    /// The name whose lock stands for a shard's: the one that is expected to be the busiest. To pick it by its count
    /// would bias the load upwards.
    struct Watched {
        std::uint64_t tag = 0;
        double writesPerS = 0;
        std::uint64_t naming = 0;
    };

    double& lockOf(int shard, const Ask& ask);

    World* world_;
    const Names* names_;
    ShardLoads* loads_;
    std::vector<std::vector<Pool>> pools_;
    std::vector<double> bytesDoneS_; // of each shard
    std::vector<Watched> watched_;
    boost::unordered_flat_map<std::uint64_t, double> locks_; // when each is free
    std::size_t sweepAt_ = 0;
};

} // namespace hotlab::events
