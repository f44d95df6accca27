#pragma once

#include "model/results/headroom.h"

namespace hotlab {

/// Rounded down to two digits, or to three from 1 to 2, where a hundredth matters most.
std::string factorText(double factor);
/// For a tile: "1.8×", "0.54×", "none" or "no limit". It is rounded down, so that it never promises too much.
std::string headroomFigure(const Headroom& headroom);

/// For a tile's second line: "shard 9", "the table's quota". Empty where no limit is reached.
std::string shortLimitName(const Headroom& headroom);

/// "shard 9's 5,000 operations a second", "the table's quota for writes". Empty where no limit is reached.
std::string limitName(const Headroom& headroom);

/// "At 1.8 times this traffic the first limit is reached: shard 9's 5,000 operations a second, mostly by post:24."
std::string headroomText(const Headroom& headroom);

} // namespace hotlab
