#pragma once

#include "model/import/time_grid.h"

#include <span>

namespace hotlab {

/// Each list is by KeyId.
struct KeyTotals {
    std::span<const std::string_view> names;
    std::span<const double> totals;
    std::span<const double> weights; // of one request; empty if all are the same

    double weightOf(KeyId key) const { return weights.empty() ? 1 : weights[key]; }
};

/// Picks at most so many keys: half by their totals, and the rest by their peaks. A count's peak is taken less what
/// chance explains.
std::vector<KeyId> busiestKeys(const KeyTotals& keys, std::size_t most, const SampleLog& log, const TimeGrid& grid,
                               bool areCounts);

} // namespace hotlab
