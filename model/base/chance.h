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
double quorumChanceOfAny(Op op, int needed, std::span<const double> chances);

/// The same, written out for the three copies that most rings keep.
inline double quorumChance(Op op, int needed, std::span<const double> chances) {
    if (chances.size() != 3)
        return quorumChanceOfAny(op, needed, chances);
    constexpr double third = 1.0 / 3;
    const double a = chances[0];
    const double b = chances[1];
    const double c = chances[2];
    if (needed == 1)
        return op == Write ? a + (1 - a) * (b + (1 - b) * c) : (a + b + c) * third;
    if (needed == 2)
        return op == Write ? a * b + c * (a * (1 - b) + b * (1 - a)) : (a * b + c * (a + b)) * third;
    return a * b * c;
}

} // namespace hotlab
