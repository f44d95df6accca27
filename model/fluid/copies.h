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

/// Of a place's requests, given the shares that fail at each shard.
double failedShareAt(const Tier& tier, Op op, std::span<const int> shards, std::span<const PerOp<double>> failed,
                     const SharedFate& fate);

} // namespace hotlab::fluid
