#include "model/placement/hashes.h"
#include "model/placement/placements.h"

namespace hotlab {
namespace {

using ModuloHash = std::int64_t (*)(std::string_view);
using HashChoice = ModuloHash (*)(const Cluster&);

class Modulo final : public Placement {
public:
    Modulo(const Cluster& cluster, HashChoice choice)
        : shards_(cluster.shards), choice_(choice), hash_(choice(cluster)) {}

    int shardCount() const override { return shards_; }
    int placeOf(std::string_view name) const override {
        return static_cast<int>(static_cast<std::uint64_t>(hash_(name)) % static_cast<std::uint64_t>(shards_));
    }
    std::vector<double> shares() const override {
        std::vector<double> even(shards_, 1.0 / shards_);
        return even;
    }
    std::string hashOf(std::string_view name) const override { return std::to_string(hash_(name)); }
    PlacementPtr changedTo(const Cluster& cluster, const Checkpoint& /*checkpoint*/) const override {
        if (cluster.shards == shards_ && choice_(cluster) == hash_)
            return {};
        return std::make_shared<Modulo>(cluster, choice_);
    }

private:
    int shards_;
    HashChoice choice_;
    ModuloHash hash_;
};

ModuloHash producersHash(const Cluster& cluster) {
    if (cluster.partitioner == Partitioner::Crc32)
        return [](std::string_view name) -> std::int64_t { return crc32Of(name); };
    return [](std::string_view name) -> std::int64_t { return kafkaMurmur2(name); };
}

} // namespace

PlacementPtr tokenModulo(const Settings& settings) {
    return std::make_shared<Modulo>(settings.cluster, [](const Cluster&) -> ModuloHash { return murmur3Token; });
}

PlacementPtr kafkaPartitions(const Settings& settings) {
    return std::make_shared<Modulo>(settings.cluster, producersHash);
}

} // namespace hotlab
