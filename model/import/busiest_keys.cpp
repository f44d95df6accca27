#include "model/import/busiest_keys.h"

#include "model/base/limits.h"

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

std::vector<KeyId> busiestKeys(std::vector<KeyId> byTotal, std::span<const double> totals, const SampleLog& log,
                               const TimeGrid& grid, bool areCounts) {
    constexpr std::size_t pickedByTotal = limits::importedKeys / 2;
    if (byTotal.size() > limits::importedKeys && grid.shares.size() > 1) {
        KeyPeaks peaks(totals, grid, areCounts);
        std::vector<std::uint32_t> samples(totals.size());
        log.forEach([&](const KeySample& sample) { ++samples[sample.key]; });
        // Most keys have too few requests in all to reach the last busy key's mean, even in one step.
        const double toBeat = peaks.of(byTotal[limits::importedKeys - 1]);
        byTotal.erase(std::remove_if(byTotal.begin() + limits::importedKeys, byTotal.end(),
                                     [&](KeyId key) { return peaks.lessNoise(totals[key]) <= toBeat; }),
                      byTotal.end());
        for (std::size_t rank = pickedByTotal; rank < byTotal.size();) {
            std::vector<bool> inBatch(totals.size());
            for (std::size_t taken = 0; rank < byTotal.size() && taken < samplesInABatch;
                 taken += samples[byTotal[rank++]])
                inBatch[byTotal[rank]] = true;
            peaks.measure(log, inBatch);
        }
        std::stable_sort(byTotal.begin() + pickedByTotal, byTotal.end(),
                         [&](KeyId a, KeyId b) { return peaks.of(a) > peaks.of(b); });
    }
    byTotal.erase(byTotal.begin() + std::min<std::ptrdiff_t>(std::ssize(byTotal), limits::importedKeys), byTotal.end());
    return byTotal;
}

} // namespace hotlab
