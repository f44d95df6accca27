#pragma once

#include "model/base/operation.h"

#include <array>
#include <cstdint>
#include <vector>

namespace hotlab {

/// Which requests an amount counts. It is mixed where the file does not tell reads from writes.
enum class Side : std::uint8_t { Reads, Writes, Mixed };
constexpr std::array allSides{Side::Reads, Side::Writes, Side::Mixed};

/// Requests that are not told apart count as writes, which cost more.
constexpr Op opOf(Side side) {
    return side == Side::Reads ? Read : Write;
}

/// What is known of each of some requests.
struct RequestFacts {
    double bytes = 0; // 0 if it is not known
    bool isTransaction = false;
    bool failed = false;
};

/// What was measured of one key, or of several together.
struct Amount {
    double reads = 0;
    double writes = 0;
    double mixed = 0;

    double total() const { return reads + writes + mixed; }
    double& operator[](Side side) { return this->*memberOf(side); }
    double operator[](Side side) const { return this->*memberOf(side); }
    void add(const Amount& other, double weight = 1) {
        for (const Side side : allSides)
            (*this)[side] += other[side] * weight;
    }

private:
    static double Amount::*memberOf(Side side) {
        return std::array{&Amount::reads, &Amount::writes, &Amount::mixed}[static_cast<std::size_t>(side)];
    }
};

/// The amount in each piece of the measured time.
using Curve = std::vector<Amount>;

inline Amount sumOf(const Curve& curve) {
    Amount sum;
    for (const Amount& piece : curve)
        sum.add(piece);
    return sum;
}

} // namespace hotlab
