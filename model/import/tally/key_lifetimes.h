#pragma once

#include "model/import/tally/time_grid.h"

#include <span>

namespace hotlab {

struct KeyLife {
    bool isShort = false; // all its requests come within a third of the time in which its group is used
    double writes = 0;    // with the requests that may be writes
};

/// For each key. The order of the rows does not matter, and a key without times is not short-lived.
std::vector<KeyLife> livesOfKeys(const SampleLog& log, const TimeGrid& grid, std::span<const std::uint16_t> groupOfKey);

} // namespace hotlab
