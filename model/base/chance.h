#pragma once

#include "model/base/operation.h"

#include <cmath>
#include <cstdint>
#include <span>

namespace hotlab {

/// (1 - e^-x) / x, the mean of e^-t over [0, x].
inline double meanDecay(double x) {
    if (x < 0.02)
        return 1 - x * (1.0 / 2 - x * (1.0 / 6 - x * (1.0 / 24 - x * (1.0 / 120)))); // right to 11 digits
    return (x > 36 ? 1 : 1 - std::exp(-x)) / x;
}

/// A 64-bit hash of a number: every bit of the input affects every bit of the result.
inline std::uint64_t mixedBits(std::uint64_t bits) {
    bits = (bits ^ bits >> 32U) * 0x9e3779b97f4a7c15ULL;
    bits = (bits ^ bits >> 29U) * 0xbf58476d1ce4e5b9ULL;
    return bits ^ bits >> 32U;
}

/// P(X + Y <= x) for X uniform in [0, a] and Y uniform in [0, b]. Either width may be 0.
double twoUniformsCdf(double x, double a, double b);

/// The chance that a request reaches its quorum, given each copy's chance to answer. A write goes to every copy and
/// needs `needed` answers. A read goes to `needed` copies, chosen at random, and needs an answer from each.
double quorumChance(Op op, int needed, std::span<const double> chances);

} // namespace hotlab
