#pragma once

#include "model/placement/placement.h"

namespace hotlab {

PlacementPtr tokenModulo(const Settings& settings);
PlacementPtr kafkaPartitions(const Settings& settings);
PlacementPtr md5Ranges(const Settings& settings);
PlacementPtr hashSlots(const Settings& settings);
PlacementPtr tokenRing(const Settings& settings, const Checkpoint& checkpoint);
PlacementPtr equalTokenRanges(int partitions);
PlacementPtr sortedTablets(const Settings& settings);
/// The row keys that cut a sorted table's background traffic into an equal range for each node.
std::vector<std::string> evenSplitKeys(const Settings& settings);

} // namespace hotlab
