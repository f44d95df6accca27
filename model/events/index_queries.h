#pragma once

#include "model/events/limit.h"
#include "model/events/world.h"
#include "model/plan/controller.h"
#include "model/traffic/index_spread.h"

#include <boost/random/discrete_distribution.hpp>

namespace hotlab::events {

/// Queries of an index. They meet nothing but its read limits, so they have their own stream of chance and catch up at
/// each handover.
class IndexQueries {
public:
    explicit IndexQueries(World& world) : world_(&world), draws_(~world.seed) {}

    void configure();
    /// Returns what is left of the index's bank.
    double complete(Tally& tally);
    void noteUsage(Usage& usage);

private:
    void follow(const Tier& index);
    /// Returns whether it passed.
    bool askPartition(int partition, const IndexKeys& keys, Tally& tally);

    World* world_;
    Draws draws_;
    std::vector<Limit> limits_; // a partition's, then the whole index's; none while nothing is asked
    double nextS_ = never;
    IndexSpread spread_;
    boost::random::discrete_distribution<std::size_t> values_; // those with names, then the rest
    boost::random::discrete_distribution<int> partitions_;
};

} // namespace hotlab::events
