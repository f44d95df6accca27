#pragma once

#include "model/base/operation.h"

#include <bit>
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

/// The numbers of the SplitMix64 generator, which takes a nanosecond for each. Any of them can be had at once, by
/// starting so many increments further on.
class SplitMix64 {
public:
    using result_type = std::uint64_t; // NOLINT(readability-identifier-naming): as Boost.Random needs it
    static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15U;

    explicit SplitMix64(std::uint64_t seed) : state_(seed) {}

    static constexpr std::uint64_t min() { return 0; }
    static constexpr std::uint64_t max() { return UINT64_MAX; }
    std::uint64_t operator()() {
        std::uint64_t bits = state_ += increment;
        bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ bits >> 27U) * 0x94d049bb133111ebU;
        return bits ^ bits >> 31U;
    }
    /// In [0, 1).
    double uniform() { return static_cast<double>(static_cast<std::int64_t>((*this)() >> 11U)) * 0x1p-53; }

private:
    std::uint64_t state_;
};

/// A number's exponent and its leading bits, which numbers that are near each other share.
inline std::uint64_t coarse(double value, unsigned bits) {
    return std::bit_cast<std::uint64_t>(value) >> (52 - bits);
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
