#pragma once

#include <cmath>

namespace hotlab {

/// (1 - e^-x) / x, the mean of e^-t over [0, x].
inline double meanDecay(double x) {
    if (x < 0.02)
        return 1 - x * (1.0 / 2 - x * (1.0 / 6 - x * (1.0 / 24 - x * (1.0 / 120)))); // right to 11 digits
    return (x > 36 ? 1 : 1 - std::exp(-x)) / x;
}

} // namespace hotlab
