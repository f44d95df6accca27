#include "model/import/busiest_keys.h"

#include <algorithm>

namespace hotlab {
namespace {

/// Samples are sorted in batches of keys that have about this many, which bounds the memory.
constexpr std::size_t samplesInABatch = std::size_t{1} << 21U;
/// In steps. A low spike stands out from chance only in the longer one.
constexpr std::array<std::uint32_t, 2> peakWindows{1, 12};

struct StepAmount {
    KeyId key;
    std::uint32_t step;
    double amount;
};

/// Each key's peak in one step. For counts, three standard deviations of Poisson noise are taken off.
class KeyPeaks {
public:
    KeyPeaks(std::span<const double> totals, const TimeGrid& grid, bool areCounts)
        : grid_(&grid), areCounts_(areCounts) {
        peaks_.reserve(totals.size());
        for (const double total : totals)
            peaks_.push_back(total / static_cast<double>(grid.shares.size()));
    }

    double of(KeyId key) const { return peaks_[key]; }
    double lessNoise(double amount) const { return areCounts_ ? amount - 3 * std::sqrt(amount) : amount; }

    void measure(const SampleLog& log, const std::vector<bool>& inBatch) {
        std::vector<StepAmount> amounts;
        log.forEach([&](const KeySample& sample) {
            if (inBatch[sample.key] && sample.hasTime() && grid_->holds(sample))
                amounts.push_back({sample.key, static_cast<std::uint32_t>(grid_->stepOf(sample)), sample.amount});
        });
        std::ranges::sort(amounts, {}, [](const StepAmount& one) { return std::uint64_t{one.key} << 32U | one.step; });
        for (const std::uint32_t window : peakWindows) {
            StepAmount sum{};
            for (const StepAmount& one : amounts) {
                const bool goesOn = one.key == sum.key && one.step / window == sum.step;
                sum = {one.key, one.step / window, one.amount + (goesOn ? sum.amount : 0)};
                peaks_[one.key] = std::max(peaks_[one.key], lessNoise(sum.amount) / window);
            }
        }
    }

private:
    const TimeGrid* grid_;
    bool areCounts_;
    std::vector<double> peaks_;
};

} // namespace

std::vector<KeyId> busiestKeys(const KeyTotals& keys, std::size_t most, const SampleLog& log, const TimeGrid& grid,
                               bool areCounts) {
    const std::span<const double> totals = keys.totals;
    std::vector<KeyId> byTotal;
    for (KeyId key = failuresKey + 1; key < totals.size(); ++key)
        if (totals[key] > 0)
            byTotal.push_back(key);
    // Ties go by name, so that the order of the rows does not matter. In the long tail they need not.
    const auto picked = static_cast<std::ptrdiff_t>(std::min(byTotal.size(), most));
    std::partial_sort(byTotal.begin(), byTotal.begin() + picked, byTotal.end(), [&](KeyId a, KeyId b) {
        const double more = totals[a] * keys.weightOf(a) - totals[b] * keys.weightOf(b);
        return more != 0 ? more > 0 : keys.names[a] < keys.names[b];
    });
    if (byTotal.size() > most && grid.shares.size() > 1) {
        KeyPeaks peaks(totals, grid, areCounts);
        const auto peakOf = [&](KeyId key) { return peaks.of(key) * keys.weightOf(key); };
        std::vector<std::uint32_t> samples(totals.size());
        log.forEach([&](const KeySample& sample) { ++samples[sample.key]; });
        // Most keys have too few requests in all to reach the last busy key's mean, even in one step.
        const double toBeat = peakOf(byTotal[most - 1]);
        const auto isHopeless = [&](KeyId key) { return peaks.lessNoise(totals[key]) * keys.weightOf(key) <= toBeat; };
        byTotal.erase(std::remove_if(byTotal.begin() + picked, byTotal.end(), isHopeless), byTotal.end());
        for (std::size_t rank = most / 2; rank < byTotal.size();) {
            std::vector<bool> inBatch(totals.size());
            for (std::size_t taken = 0; rank < byTotal.size() && taken < samplesInABatch;
                 taken += samples[byTotal[rank++]])
                inBatch[byTotal[rank]] = true;
            peaks.measure(log, inBatch);
        }
        std::stable_sort(byTotal.begin() + picked / 2, byTotal.end(),
                         [&](KeyId a, KeyId b) { return peakOf(a) > peakOf(b); });
    }
    byTotal.resize(static_cast<std::size_t>(picked));
    return byTotal;
}

} // namespace hotlab
