#pragma once

#include "model/base/chance.h"

#include <vector>

namespace hotlab {

/// The chance in what is drawn. Each shard and operation has a stream of its own, so that a change leaves the others'
/// alone.
class Noise {
public:
    Noise(std::int64_t seed, std::size_t streams);

    /// A Poisson count over its mean.
    float chanceOf(std::size_t stream, float expected);

private:
    std::vector<SplitMix64> streams_;
    std::span<const float> normals_; // evenly spaced quantiles of the standard normal distribution
};

} // namespace hotlab
