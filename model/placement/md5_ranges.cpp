#include "model/placement/placements.h"

#include <array>
#include <boost/multiprecision/cpp_int.hpp>
#include <fmt/format.h>
#include <md5.h>

namespace hotlab {
namespace {

using Hash = boost::multiprecision::uint128_t;

Hash md5Of(std::string_view name) {
    MD5_CTX context;
    MD5Init(&context);
    MD5Update(&context, reinterpret_cast<const std::uint8_t*>(name.data()), name.size());
    std::array<std::uint8_t, MD5_DIGEST_LENGTH> digest{};
    MD5Final(digest.data(), &context);
    Hash hash;
    for (const std::uint8_t byte : digest)
        hash = hash << 8U | byte;
    return hash;
}

/// Kinesis: each shard owns floor(2^128 / n) hashes, and the last the rest. A resize makes the ranges equal again, as
/// UpdateShardCount does.
class Md5Ranges final : public Placement {
public:
    // In unsigned arithmetic 0 - n is 2^128 - n.
    explicit Md5Ranges(int shards) : shards_(shards), width_((Hash(0) - Hash(shards)) / shards + 1) {}

    int shardCount() const override { return shards_; }
    int placeOf(std::string_view name) const override {
        return shards_ == 1 ? 0 : std::min(shards_ - 1, Hash(md5Of(name) / width_).convert_to<int>());
    }
    std::vector<double> shares() const override {
        std::vector<double> even(shards_, 1.0 / shards_);
        return even;
    }
    std::string hashOf(std::string_view name) const override {
        const Hash hash = md5Of(name);
        return fmt::format("{:016x}{:016x}", Hash(hash >> 64U).convert_to<std::uint64_t>(),
                           Hash(hash << 64U >> 64U).convert_to<std::uint64_t>());
    }
    std::vector<Arc> arcs() const override {
        std::vector<Arc> arcs;
        arcs.reserve(shards_);
        for (int shard = 0; shard < shards_; ++shard)
            arcs.push_back({static_cast<double>(shard) / shards_, (shard + 1.0) / shards_, shard});
        return arcs;
    }
    double positionOf(std::string_view name) const override { return md5Of(name).convert_to<double>() * 0x1p-128; }

    PlacementPtr changedTo(const Cluster& cluster, const Checkpoint& /*checkpoint*/) const override {
        return cluster.shards == shards_ ? nullptr : std::make_shared<Md5Ranges>(cluster.shards);
    }

private:
    int shards_;
    Hash width_;
};

} // namespace

PlacementPtr md5Ranges(const Settings& settings) {
    return std::make_shared<Md5Ranges>(settings.cluster.shards);
}

} // namespace hotlab
