#pragma once

#include "model/placement/arc.h"

#include <vector>

namespace hotlab {

// A key space as equal units, such as slots, each with the shard that owns it.

/// Evens the units out over a new number of shards, and moves as few as it can.
std::vector<int> rebalanced(std::vector<int> owners, int shards);
std::vector<double> sharesOfOwners(const std::vector<int>& owners, int shards);
std::vector<Arc> arcsOfOwners(const std::vector<int>& owners);

} // namespace hotlab
