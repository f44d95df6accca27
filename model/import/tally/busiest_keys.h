#pragma once

#include "model/import/tally/time_grid.h"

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
    /// The hash tags whose keys, apart from the `named` ones, add up to much traffic in all or for a moment. Redis
    /// keeps each on one shard. The busiest is first.
    std::vector<std::string_view> hashTags(std::span<const KeyId> named) const;

private:
    double meanOf(KeyId key) const { return totals_[key] / static_cast<double>(grid_->shares.size()); }
    KeyId keyOf(const KeySample& sample) const { return countedAs_.empty() ? sample.key : countedAs_[sample.key]; }
    double lessNoise(double amount) const;
    /// Each key is measured once, however often it is asked for.
    void measurePeaks(std::span<const KeyId> keys);
    void measureBatch(const std::vector<bool>& inBatch);

    std::span<const std::string_view> names_;
    std::span<const double> totals_;
    std::span<const KeyId> countedAs_; // for each of the log's keys, where sets of them are ranked
    const SampleLog* log_;
    const TimeGrid* grid_;
    bool areCounts_;
    std::vector<std::uint32_t> samples_; // empty until a peak is needed
    std::vector<double> peaks_;          // in one step; 0 until it is measured
};

} // namespace hotlab
