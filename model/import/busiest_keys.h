#pragma once

#include "model/import/time_grid.h"

namespace hotlab {

/// Picks at most `limits::importedKeys` of these keys, of which that many come first, in the order of their totals:
/// half by their totals, and the rest by their peaks. A count's peak is taken less what chance explains.
std::vector<KeyId> busiestKeys(std::vector<KeyId> byTotal, std::span<const double> totals, const SampleLog& log,
                               const TimeGrid& grid, bool areCounts);

} // namespace hotlab
