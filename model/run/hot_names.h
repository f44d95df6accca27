#pragma once

#include "model/plan/controller.h"
#include "model/run/tally.h"
#include "model/traffic/index_spread.h"
#include "model/traffic/key_catalog.h"

namespace hotlab {

// From the load of each group of keys to the stored names that carry it. Both engines use these.

/// The hotter of a group's busiest name and its cache entry, if that alone makes a shard hot. Where the group reads the
/// store only in bursts, `duty` is the share of its worst second that they fill.
std::optional<HotName> hotNameOf(const KeyCatalog& keys, std::size_t group, const GroupLoads& loads,
                                 std::optional<double> duty);

/// Notes an index's name if it is hot, given the load that all its reads, or its writes, would put on one partition.
void noteHotIndexName(const Plan& plan, TierIndex tier, const IndexSpread& spread, Op op, double load, Tally& tally);

/// What loaded the shards that are due to split, in the time that a tally covers.
ShardHeat surveyHeat(const KeyCatalog& keys, const Tally& recent, double timeS, TierIndex tier,
                     std::span<const int> due);

} // namespace hotlab
