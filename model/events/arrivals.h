#pragma once

#include "model/events/world.h"

#include <boost/random/discrete_distribution.hpp>

namespace hotlab::events {

/// The application's requests, as a Poisson stream at the present rates.
class Arrivals {
public:
    explicit Arrivals(World& world) : world_(&world) {}

    void configure();
    double perS() const { return perS_; }
    double nextS() const { return nextS_; }
    /// The request that arrives at `nextS`.
    Arrival take();

private:
    int drawRank(const KeyGroup& band);

    World* world_;
    boost::random::discrete_distribution<std::uint32_t>
        sources_; // a read and a write of each group in use, then the queries
    std::vector<TierIndex> queried_;
    double perS_ = 0;
    double meanGapS_ = never;
    double nextS_ = never;
};

} // namespace hotlab::events
