#pragma once

#include "model/base/operation.h"

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <vector>

namespace hotlab {

using DistributionId = std::uint32_t;

struct MixtureTerm {
    DistributionId distribution = 0;
    double weight = 0;
};
using Mixture = std::vector<MixtureTerm>;

/// Adds to a recent term of the same distribution, if there is one.
void addTerm(Mixture& mixture, DistributionId distribution, double weight);

/// fixed + uniform(0, spread) + exponential(service) + (with chance busy) exponential(queue), and at most `mostS`.
struct ShardTime {
    double fixedS = 0;
    double spreadS = 0;
    double serviceS = 0;
    double busy = 0;
    double queueS = 0;
    double mostS = 0;
};

/// A distribution of latency, as a few parameters or built from earlier distributions.
struct Distribution {
    enum class Form : std::uint8_t {
        InShard,
        Between, // fixedS + uniform(0, spreadS) + uniform(0, serviceS)
        Mix,     // of the parts, by weight
        Slowest, // of `weight` draws from each part
        Quorum,  // `needed` of the parts, each answering with chance `weight`
        Later,   // the part, plus fixedS
    };
    Form form = Form::Between;
    ShardTime time = {};
    Mixture parts = {};
    Op op = Read;
    int needed = 0;
};

/// The distributions of one run. Those within a few percent of each other are one, so frames hold only
/// their numbers.
class Distributions {
public:
    static constexpr DistributionId instant = 0;

    Distributions() { add({}); }
    DistributionId add(Distribution distribution);
    /// Gathers equal parts first; a mix of one distribution is that distribution.
    DistributionId addCombined(Distribution::Form form, Mixture parts);
    const Distribution& operator[](DistributionId id) const { return distributions_[id]; }

private:
    std::vector<Distribution> distributions_;
    std::vector<std::uint32_t> indexOfPart_;
    boost::unordered_flat_map<std::uint64_t, DistributionId> known_;
};

/// Sorts by distribution, and adds up the terms of each.
void gatherTerms(Mixture& mixture);

} // namespace hotlab
