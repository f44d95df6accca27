#pragma once

#include <boost/random/taus88.hpp>
#include <cstdint>
#include <vector>

namespace hotlab {

/// The chance in what is drawn. Each shard and operation has a stream of its own, so that a change leaves the others'
/// alone.
class Noise {
public:
    explicit Noise(std::int64_t seed) : seed_(static_cast<std::uint64_t>(seed)) {}

    /// A Poisson count over its mean.
    float chanceOf(std::size_t stream, double expected);

private:
    std::uint64_t seed_;
    std::vector<boost::random::taus88> streams_;
};

} // namespace hotlab
