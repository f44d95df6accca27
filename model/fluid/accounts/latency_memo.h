#pragma once

#include "model/base/chance.h"
#include "model/fluid/routes/route.h"
#include "model/fluid/store/store.h"
#include "model/run/distributions.h"

#include <bit>

namespace hotlab::fluid {

/// Cache stampedes and measured curves cut time into very many steps, and bring the shards back to much the same states
/// again and again. Making each route's distribution anew in every step would be most of such a run's work. So a
/// route's state is summed up in a few rough figures, and steps with the same figures share a distribution.
class LatencyMemo {
public:
    struct Entry {
        DistributionId distribution = Distributions::instant;
        std::uint32_t uses = 0;

        /// Counts a use. The distribution is made anew each time that the uses have doubled, so that the first of the
        /// like states does not stand for all.
        bool isDue() { return std::has_single_bit(++uses); }
    };

    void follow(const Store& store);
    /// For the legs of the route with this number, as the shards last answered.
    Entry& entryFor(std::uint64_t route, std::span<const Leg> legs, Op op);
    /// The first delay that was within a few percent of this one. Each further delay makes a percentile go through a
    /// distribution once more.
    double delayLike(double delayS) { return delaysS_.try_emplace(coarse(delayS, 5), delayS).first->second; }

private:
    const Store* store_ = nullptr;
    std::vector<double> slowS_; // of each shard: about the time that its slow requests take
    boost::unordered_flat_map<std::uint64_t, Entry> entries_;
    boost::unordered_flat_map<std::uint64_t, double> delaysS_;
};

} // namespace hotlab::fluid
