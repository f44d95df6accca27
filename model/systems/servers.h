#pragma once

#include "model/placement/placements.h"
#include "model/systems/registry.h"

namespace hotlab::systems {

// What the systems whose shards are servers have in common.

/// A Tier::place for a placement that never takes long to make, and so needs no checkpoint.
template <PlacementPtr (*make)(const Settings&)>
PlacementPtr placeWith(const Settings& settings, TierIndex /*tier*/, const Checkpoint& /*checkpoint*/) {
    return make(settings);
}

/// Adds the tier of `shards` servers, each with one queue, that slow down as a name grows. They follow
/// `usually` unless the settings say what they do in overload.
Tier& addServers(const Settings& settings, Plan& plan, decltype(Tier::place) place, Overload usually = Overload::Shed);

/// Adds the limit on bytes, if the settings have one. It follows the rule of the tier's first resource.
void addBandwidth(const Cluster& cluster, Tier& tier);

/// Throws InputError, with this reason, for any item that is larger.
void checkItemSizes(const Settings& settings, int mostBytes, const std::string& reason);

/// For a template: its name, its background traffic and its warm key, each as reads and writes a second.
void setTraffic(Settings& settings, std::string name, PerOp<double> backgroundPerS, std::string key,
                PerOp<double> keyPerS);

std::vector<int> dedicatedShardsOf(const Settings& settings);

/// The hot keys that get more shards of their own.
std::vector<Source> newlyDedicated(const Settings& from, const Settings& to);
/// The steps for servers among which the application divides the keys, by a hash modulo their number.
std::vector<std::string> moduloSteps(const Settings& from, const Settings& to);

/// Four times as many, or as many as would bring the mean load down to a tenth.
double mostShardsFor(const Settings& settings, const Trouble& trouble);
Lever moreShards(const Settings& settings, const Trouble& trouble);
/// That, and shards of its own for the busiest key.
std::vector<Lever> shardLevers(const Settings& settings, const Trouble& trouble);
/// Those, and copies that serve reads.
std::vector<Lever> shardAndReplicaLevers(const Settings& settings, const Trouble& trouble);

} // namespace hotlab::systems
