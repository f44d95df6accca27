#pragma once

#include "model/base/checkpoint.h"
#include "model/base/limits.h"
#include "model/placement/arc.h"
#include "model/scenario/scenario.h"

#include <boost/container/static_vector.hpp>
#include <memory>
#include <span>
#include <string_view>

namespace hotlab {

/// The shards that hold the same keys.
using Copies = boost::container::static_vector<int, limits::replicas>;

/// A place is a set of shards that hold the same keys. Without copies on a ring, place p is shard p.
struct PlaceShare {
    int place = 0;
    double share = 0;
};

/// A stored name with its part of a shard's load, for deciding where to split.
struct WeightedName {
    std::string name;
    double load = 0;
    bool divisible = false; // its items are evenly used, so a cut may pass through them
};

/// A shard that has been at its limit for long enough.
struct HotShard {
    int shard = 0;
    std::vector<WeightedName> names = {};
    double otherLoad = 0; // spread over its keys as the background is
};

class Placement;
using PlacementPtr = std::shared_ptr<const Placement>;

/// Where names land. Immutable: a resize or a split makes a new one.
class Placement {
public:
    virtual ~Placement() = default;

    virtual int shardCount() const = 0;
    /// The same for every place.
    virtual int copies() const { return 1; }
    /// The primary first.
    virtual Copies copiesOf(int place) const { return {place}; }
    virtual int placeOf(std::string_view name) const = 0;
    /// Adds the places of a name's items: more than one after a split has cut through them.
    virtual void addPlacesOf(std::string_view name, std::vector<PlaceShare>& places) const {
        places.push_back({placeOf(name), 1});
    }
    /// Whether adding text to this name sends it to an unrelated place. Not so for sorted keys or a hash tag.
    virtual bool scatters(std::string_view /*name*/) const { return true; }
    /// Each place's share of very many names.
    virtual std::vector<double> shares() const = 0;
    /// Each place's share of the traffic to the background keys from this rank on.
    virtual std::vector<double> tailShares(const Workload& /*workload*/, int /*firstRank*/) const { return shares(); }

    virtual std::string hashOf(std::string_view name) const = 0;
    virtual std::vector<Arc> arcs() const { return {}; }
    /// Where keys are sorted, the split point at or before this name. Empty in the first range, and for hashed keys.
    virtual std::string splitBefore(std::string_view /*name*/) const { return {}; }
    /// On the arcs' scale; negative without arcs.
    virtual double positionOf(std::string_view /*name*/) const { return -1; }

    /// The placement under these settings, where `shards` is the number wanted; null if it stays as it is.
    virtual PlacementPtr changedTo(const Cluster& cluster, const Checkpoint& checkpoint) const = 0;
    /// Whether a split can pass between the items of one name.
    virtual bool splitsNames() const { return false; }
    /// The placement once these shards have split; null if none can. `loads` has every shard's.
    virtual PlacementPtr split(std::span<const HotShard> /*hot*/, std::span<const double> /*loads*/) const {
        return {};
    }
};

} // namespace hotlab
