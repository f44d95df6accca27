#pragma once

#include "model/import/time_grid.h"

#include <span>

namespace hotlab {

/// Ranks keys by their totals and their peaks. Each list is by KeyId, and the arguments must outlive it.
class BusiestKeys {
public:
    BusiestKeys(std::span<const std::string_view> names, std::span<const double> totals, const SampleLog& log,
                const TimeGrid& grid, bool areCounts);

    /// Picks at most so many keys: half by their totals, and the rest by their peaks. A count's peak is taken less what
    /// chance explains. The weights are those of one request; empty if all are the same.
    std::vector<KeyId> pick(std::size_t most, std::span<const double> weights = {});

private:
    double meanOf(KeyId key) const { return totals_[key] / static_cast<double>(grid_->shares.size()); }
    double lessNoise(double amount) const;
    /// Each key is measured once, however often it is asked for.
    void measurePeaks(std::span<const KeyId> keys);
    void measureBatch(const std::vector<bool>& inBatch);

    std::span<const std::string_view> names_;
    std::span<const double> totals_;
    const SampleLog* log_;
    const TimeGrid* grid_;
    bool areCounts_;
    std::vector<std::uint32_t> samples_; // empty until a peak is needed
    std::vector<double> peaks_;          // in one step; 0 until it is measured
};

} // namespace hotlab
