#pragma once

#include "model/base/operation.h"

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <span>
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
    int needed = 0;
    Op op = Read;
    ShardTime time = {};
};

/// The distributions of one run. Those within a few percent of each other are one, so frames hold only
/// their numbers.
class Distributions {
public:
    static constexpr DistributionId instant = 0;

    Distributions() { add({}); }
    DistributionId add(const Distribution& distribution, std::span<const MixtureTerm> parts = {});
    /// Gathers equal parts first, in place; a mix of one distribution is that distribution.
    DistributionId addCombined(Distribution::Form form, std::span<MixtureTerm> parts);

    std::size_t size() const { return distributions_.size(); }
    const Distribution& operator[](DistributionId id) const { return distributions_[id]; }
    std::span<const MixtureTerm> partsOf(DistributionId id) const {
        return std::span(parts_).subspan(firstParts_[id], firstParts_[id + 1] - firstParts_[id]);
    }

private:
    std::vector<Distribution> distributions_;
    Mixture parts_;                          // of all the distributions, in their order
    std::vector<std::size_t> firstParts_{0}; // of each distribution, and of the next
    std::vector<std::uint32_t> indexOfPart_; // by distribution, among the parts that are being gathered
    boost::unordered_flat_map<std::uint64_t, DistributionId> known_;
};

/// Sorts by distribution, and adds up the terms of each.
void gatherTerms(Mixture& mixture);

} // namespace hotlab
