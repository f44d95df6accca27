#pragma once

#include "model/import/time_grid.h"

#include <span>

namespace hotlab {

/// For each key, whether all its requests come within a third of the time in which its group is used. The order of the
/// rows does not matter, and a key without times is not short-lived.
std::vector<bool> shortLivedKeys(const SampleLog& log, const TimeGrid& grid, std::span<const std::uint16_t> groupOfKey);

} // namespace hotlab
