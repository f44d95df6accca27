#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

namespace hotlab {

// Not constexpr, since clang-tidy 14 takes a constant infinity in a conditional for a narrowing.
inline const double never = std::numeric_limits<double>::infinity();

/// Times closer than this are the same time: a year of seconds is only exact to about 4 ns.
constexpr double instantS = 1e-7;
constexpr double dayS = 86400;

struct Span {
    double fromS = 0;
    double toS = 0;

    double lengthS() const { return toS - fromS; }
};

/// A delay that is equally likely anywhere in a range.
struct Delay {
    double minS = 0;
    double maxS = 0;

    double meanS() const { return (minS + maxS) / 2; }
    double widthS() const { return maxS - minS; }
};

/// floor(t / period), where a time within an instant of the next period counts as in it.
inline std::int64_t periodAt(double timeS, double periodS) {
    return static_cast<std::int64_t>(std::floor((timeS + instantS) / periodS));
}

inline double nextPeriodS(double timeS, double periodS) {
    return static_cast<double>(periodAt(timeS, periodS) + 1) * periodS;
}

} // namespace hotlab
