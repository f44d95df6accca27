#include "model/placement/even_owners.h"
#include "model/placement/hashes.h"
#include "model/placement/listed_owners.h"
#include "model/placement/placements.h"

#include <algorithm>
#include <cmath>

namespace hotlab {
namespace {

/// The ranges of `redis-cli --cluster create`, which counts in 32-bit floats.
std::vector<int> createdSlots(int shards) {
    std::vector<int> owners;
    const float slotsEach = static_cast<float>(redisSlots) / static_cast<float>(shards);
    float cursor = 0;
    for (int shard = 0; shard < shards; ++shard) {
        const long last = shard == shards - 1 ? redisSlots - 1 : std::lround(cursor + slotsEach - 1);
        owners.resize(std::min<std::size_t>(std::max<std::size_t>(last, owners.size()) + 1, redisSlots), shard);
        cursor += slotsEach;
    }
    return owners;
}

class HashSlots final : public Placement {
public:
    HashSlots(std::vector<int> owners, int shards) : owners_(std::move(owners)), shards_(shards) {}

    int shardCount() const override { return shards_; }
    int placeOf(std::string_view name) const override { return owners_[redisSlot(name)]; }
    bool scatters(std::string_view name) const override { return redisHashedPart(name).size() == name.size(); }
    std::vector<double> shares() const override { return sharesOfOwners(owners_, shards_); }
    std::string hashOf(std::string_view name) const override { return std::to_string(redisSlot(name)); }
    std::vector<Arc> arcs() const override { return arcsOfOwners(owners_); }
    double positionOf(std::string_view name) const override { return (redisSlot(name) + 0.5) / redisSlots; }
    PlacementPtr changedTo(const Cluster& cluster, const Checkpoint& /*checkpoint*/) const override {
        if (cluster.shards == shards_)
            return {};
        return std::make_shared<HashSlots>(rebalanced(owners_, cluster.shards), cluster.shards);
    }

private:
    std::vector<int> owners_;
    int shards_;
};

} // namespace

PlacementPtr hashSlots(const Settings& settings) {
    const Cluster& cluster = settings.cluster;
    if (cluster.slotRanges.empty())
        return std::make_shared<HashSlots>(createdSlots(cluster.shards), cluster.shards);
    const std::vector<int> owners = listedSlots(cluster.slotRanges);
    const bool isAsListed = std::ranges::max(owners) + 1 == cluster.shards;
    return std::make_shared<HashSlots>(isAsListed ? owners : rebalanced(owners, cluster.shards), cluster.shards);
}

} // namespace hotlab
