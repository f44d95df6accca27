#include "model/import/busiest_keys.h"

#include "model/placement/hashes.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <numeric>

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

} // namespace

BusiestKeys::BusiestKeys(std::span<const std::string_view> names, std::span<const double> totals, const SampleLog& log,
                         const TimeGrid& grid, bool areCounts)
    : names_(names), totals_(totals), log_(&log), grid_(&grid), areCounts_(areCounts) {}

/// For counts, three standard deviations of Poisson noise are taken off.
double BusiestKeys::lessNoise(double amount) const {
    return areCounts_ ? amount - 3 * std::sqrt(amount) : amount;
}

void BusiestKeys::measurePeaks(std::span<const KeyId> keys) {
    if (samples_.empty()) {
        samples_.resize(totals_.size());
        peaks_.resize(totals_.size());
        log_->forEach([&](const KeySample& sample) { ++samples_[sample.key]; });
    }
    for (auto key = keys.begin(); key != keys.end();) {
        std::vector<bool> inBatch(totals_.size());
        std::size_t taken = 0;
        for (; key != keys.end() && taken < samplesInABatch; ++key)
            if (peaks_[*key] == 0) {
                inBatch[*key] = true;
                peaks_[*key] = meanOf(*key);
                taken += samples_[*key];
            }
        if (taken > 0)
            measureBatch(inBatch);
    }
}

void BusiestKeys::measureBatch(const std::vector<bool>& inBatch) {
    std::vector<StepAmount> amounts;
    log_->forEach([&](const KeySample& sample) {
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

std::vector<KeyId> BusiestKeys::pick(std::size_t most, std::span<const double> weights) {
    const auto weightOf = [&](KeyId key) { return weights.empty() ? 1 : weights[key]; };
    std::vector<KeyId> byTotal;
    for (KeyId key = failuresKey + 1; key < totals_.size(); ++key)
        if (totals_[key] > 0)
            byTotal.push_back(key);
    // Ties go by name, so that the order of the rows does not matter. In the long tail they need not.
    const auto picked = static_cast<std::ptrdiff_t>(std::min(byTotal.size(), most));
    std::partial_sort(byTotal.begin(), byTotal.begin() + picked, byTotal.end(), [&](KeyId a, KeyId b) {
        const double more = totals_[a] * weightOf(a) - totals_[b] * weightOf(b);
        return more != 0 ? more > 0 : names_[a] < names_[b];
    });
    if (byTotal.size() > most && grid_->shares.size() > 1) {
        // Most keys have too few requests in all to reach the last busy key's mean, even in one step.
        const double toBeat = meanOf(byTotal[most - 1]) * weightOf(byTotal[most - 1]);
        const auto isHopeless = [&](KeyId key) { return lessNoise(totals_[key]) * weightOf(key) <= toBeat; };
        byTotal.erase(std::remove_if(byTotal.begin() + picked, byTotal.end(), isHopeless), byTotal.end());
        measurePeaks(std::span(byTotal).subspan(most / 2));
        std::stable_sort(byTotal.begin() + picked / 2, byTotal.end(),
                         [&](KeyId a, KeyId b) { return peaks_[a] * weightOf(a) > peaks_[b] * weightOf(b); });
    }
    byTotal.resize(static_cast<std::size_t>(picked));
    return byTotal;
}

std::vector<double> BusiestKeys::peaksOfSets(std::span<const std::uint32_t> setOfKey, std::size_t sets) const {
    const std::size_t steps = grid_->shares.size();
    std::vector<float> amounts(sets * steps);
    log_->forEach([&](const KeySample& sample) {
        if (setOfKey[sample.key] < sets && sample.hasTime() && grid_->holds(sample))
            amounts[setOfKey[sample.key] * steps + grid_->stepOf(sample)] += static_cast<float>(sample.amount);
    });
    std::vector<double> peaks;
    peaks.reserve(sets);
    for (std::size_t set = 0; set < sets; ++set)
        peaks.push_back(lessNoise(std::ranges::max(std::span(amounts).subspan(set * steps, steps))));
    return peaks;
}

std::vector<std::string_view> BusiestKeys::hashTags(std::span<const KeyId> named) const {
    constexpr double leastShare = 0.01; // of all traffic
    constexpr double peakOverMean = 10; // so a tag is also busy if for a moment it has 10% of the average traffic
    constexpr std::size_t mostMeasured = 256;
    std::vector<std::string_view> tagOfKey(totals_.size());
    for (KeyId key = failuresKey + 1; key < totals_.size(); ++key)
        tagOfKey[key] = redisHashTag(names_[key]);
    for (const KeyId key : named)
        tagOfKey[key] = {};
    boost::unordered_flat_map<std::string_view, double> byTag;
    for (KeyId key = failuresKey + 1; key < totals_.size(); ++key)
        if (!tagOfKey[key].empty())
            byTag[tagOfKey[key]] += totals_[key];
    std::vector<std::pair<std::string_view, double>> tags(byTag.begin(), byTag.end());
    const auto sortTags = [&] {
        std::ranges::sort(tags, {}, [](const auto& tag) { return std::pair{-tag.second, tag.first}; });
    };
    sortTags();
    tags.resize(std::min(tags.size(), mostMeasured));
    if (const auto steps = static_cast<double>(grid_->shares.size()); steps > peakOverMean && !tags.empty()) {
        boost::unordered_flat_map<std::string_view, std::uint32_t> numbers;
        for (const auto& [tag, total] : tags)
            numbers.emplace(tag, numbers.size());
        std::vector<std::uint32_t> setOfKey;
        setOfKey.reserve(tagOfKey.size());
        for (const std::string_view tag : tagOfKey)
            setOfKey.push_back(numbers.contains(tag) ? numbers.at(tag) : mostMeasured);
        const std::vector<double> peaks = peaksOfSets(setOfKey, tags.size());
        for (std::size_t tag = 0; tag < tags.size(); ++tag)
            tags[tag].second = std::max(tags[tag].second, peaks[tag] * steps / peakOverMean);
        sortTags();
    }
    const double least = leastShare * (std::reduce(totals_.begin(), totals_.end()) - totals_[failuresKey]);
    std::vector<std::string_view> busy;
    for (const auto& [tag, amount] : tags)
        if (amount >= least)
            busy.push_back(tag);
    return busy;
}

} // namespace hotlab
