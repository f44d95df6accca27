#pragma once

#include <boost/random/exponential_distribution.hpp>
#include <boost/random/mersenne_twister.hpp>

namespace hotlab::events {

/// A run's one stream of chance.
class Draws {
public:
    explicit Draws(std::uint64_t seed) : bits_(seed) {}

    /// In [0, 1).
    double uniform() { return static_cast<double>(static_cast<std::int64_t>(bits_() >> 11U)) * 0x1p-53; }
    double exponential(double mean) { return mean * boost::random::exponential_distribution<>()(bits_); }
    int below(int count) { return count == 1 ? 0 : static_cast<int>(uniform() * count); }
    template <typename Distribution>
    auto from(const Distribution& distribution) {
        return distribution(bits_);
    }

private:
    boost::random::mt19937_64 bits_;
};

} // namespace hotlab::events
