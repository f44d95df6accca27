#pragma once

#include "model/placement/placements.h"
#include "model/systems/registry.h"

namespace hotlab::systems {

// What the systems whose shards are servers have in common.

/// For a placement that never takes long to make.
template <PlacementPtr (*make)(const Settings&)>
PlacementPtr quickly(const Settings& settings, const Checkpoint& /*checkpoint*/) {
    return make(settings);
}

/// Adds the tier of `shards` servers, each with one queue, that slow down as a name grows.
Tier& addServers(const Settings& settings, Plan& plan, decltype(Tier::place) place);

std::vector<int> dedicatedShardsOf(const Workload& workload);

Lever moreShards(const Settings& settings, const Trouble& trouble);
/// That, and shards of its own for the busiest key.
std::vector<Lever> shardLevers(const Settings& settings, const Trouble& trouble);
/// Those, and copies that serve reads.
std::vector<Lever> shardAndReplicaLevers(const Settings& settings, const Trouble& trouble);

} // namespace hotlab::systems
