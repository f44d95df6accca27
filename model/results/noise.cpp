#include "model/results/noise.h"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <boost/random/poisson_distribution.hpp>

namespace hotlab {
namespace {

/// A heatmap takes up to millions of draws, so a normal one is looked up by so many random bits.
constexpr unsigned normalBits = 11;

} // namespace

Noise::Noise(std::int64_t seed, std::size_t streams) {
    static const std::vector<float> normals = [] {
        std::vector<float> values(1U << normalBits);
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = static_cast<float>(
                quantile(boost::math::normal(), (static_cast<double>(i) + 0.5) / (1U << normalBits)));
        return values;
    }();
    normals_ = normals;
    for (std::size_t stream = 0; stream < streams; ++stream)
        streams_.emplace_back(mixedBits(mixedBits(static_cast<std::uint64_t>(seed)) + stream));
}

float Noise::chanceOf(std::size_t stream, float expected) {
    // Outside this range a draw says nothing that a float can hold.
    if (!(expected > 1e-9F && expected < 1e12F))
        return 1;
    if (expected <= 5)
        return static_cast<float>(boost::random::poisson_distribution<int, float>(expected)(streams_[stream])) /
               expected;
    // The Cornish-Fisher expansion, rounded: its distribution is within 0.001 of Poisson's, and it is far quicker.
    const float z = normals_[streams_[stream]() >> (64 - normalBits)];
    const float perCount = 1 / expected;
    const float count =
        expected + (z * z + 2) * (1.0F / 6) + std::sqrt(expected) * z * (1 - (z * z + 2) * perCount * (1.0F / 72));
    return static_cast<float>(static_cast<std::int64_t>(std::max(0.0F, count))) * perCount;
}

} // namespace hotlab
