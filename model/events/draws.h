#pragma once

#include "model/base/chance.h"

#include <boost/random/exponential_distribution.hpp>

namespace hotlab::events {

/// A stream of chance.
class Draws {
public:
    explicit Draws(std::uint64_t seed) : bits_(seed) {}

    /// In [0, 1).
    double uniform() { return bits_.uniform(); }
    double exponential(double mean) { return mean * boost::random::exponential_distribution<>()(bits_); }
    int below(int count) { return count == 1 ? 0 : static_cast<int>(uniform() * count); }
    template <typename Distribution>
    auto from(const Distribution& distribution) {
        return distribution(bits_);
    }

private:
    SplitMix64 bits_;
};

} // namespace hotlab::events
