#pragma once

#include "model/fluid/store/shared_fate.h"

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

/// The shares of the requests to each place that fail, from the shares that fail at its shards.
class PlaceFailures {
public:
    /// `correlations` are those among each place's copies; empty if there are none.
    void update(const Tier& tier, const Places& places, std::span<const double> correlations,
                std::span<const PerOp<double>> ofShards);
    double of(int place, Op op) const { return ofPlaces_[place][op]; }

private:
    PerOp<double> ofCopies(int needed, std::span<const int> shards, double correlation) const;

    std::vector<PerOp<Threshold>> thresholds_; // of each shard
    std::vector<PerOp<double>> ofPlaces_;
};

} // namespace hotlab::fluid
