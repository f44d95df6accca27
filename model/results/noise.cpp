#include "model/results/noise.h"

#include <algorithm>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/poisson_distribution.hpp>
#include <boost/random/seed_seq.hpp>

namespace hotlab {

float Noise::chanceOf(std::size_t stream, double expected) {
    // Outside this range a draw says nothing that a float can hold.
    if (!(expected > 1e-9 && expected < 1e15))
        return 1;
    while (streams_.size() <= stream) {
        boost::random::seed_seq words{static_cast<std::uint32_t>(seed_), static_cast<std::uint32_t>(seed_ >> 32U),
                                      static_cast<std::uint32_t>(streams_.size())};
        streams_.emplace_back(words);
    }
    std::int64_t count = 0;
    if (expected > 5) {
        // The Cornish-Fisher expansion, rounded: its distribution is within 0.001 of Poisson's, and it is far quicker.
        const double z = boost::random::normal_distribution<>()(streams_[stream]);
        const double spread = std::sqrt(expected);
        count = static_cast<std::int64_t>(
            std::max(0.0, expected + spread * z + (z * z + 2) / 6 - z * (z * z + 2) / (72 * spread)));
    } else {
        count = boost::random::poisson_distribution<std::int64_t>(expected)(streams_[stream]);
    }
    return static_cast<float>(static_cast<double>(count) / expected);
}

} // namespace hotlab
