#pragma once

#include "model/fluid/shared_fate.h"

namespace hotlab::fluid {

// How a request to a place becomes requests to its copies, and their answers one answer.

/// How many other legs of its read a leg meets at a shard.
struct SiblingRequests {
    double anywhere = 0;
    double ofEachAtItsPlace = 0;
};

SiblingRequests siblingsAtAShard(const Tier& tier, double names);

void spreadOverCopies(const Tier& tier, const Places& places, std::span<const Demand> demands,
                      std::span<Demand> shards);

/// Where a server's bytes are fuller than its work, restates its shards' demands as the work that would be as full.
/// Gives the dimension that binds each.
void restateByFullest(const Tier& tier, std::span<Demand> shards, std::span<Dimension> dimensions);

/// The copies of one place. Asking about several operations in a row is quicker than asking about each anew.
class PlaceCopies {
public:
    PlaceCopies(const Tier& tier, std::span<const int> shards, const SharedFate& fate)
        : shards_(shards), needed_(tier.copies.needed), fate_(&fate) {}

    /// Of the place's requests, given the shares that fail at each shard.
    double failedShare(Op op, std::span<const PerOp<double>> failed);

private:
    template <typename T>
    using PerCopy = boost::container::static_vector<T, limits::replicas>;

    double passingTogether(Op op, PerCopy<double> chances);

    std::span<const int> shards_;
    int needed_;
    const SharedFate* fate_;
    std::optional<double> correlation_;
    PerCopy<double> lastChances_;
    PerCopy<CommonChance::AtEach> lastPasses_; // from those chances
};

} // namespace hotlab::fluid
