#include "model/import/tally/busiest_keys.h"

#include "model/placement/hashes.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <numeric>

namespace hotlab {
namespace {

/// Keys are measured in batches that have samples in about this many steps, which bounds the memory.
constexpr std::size_t stepsInABatch = std::size_t{1} << 21U;
/// In steps. A low spike stands out from chance only in the longer one.
constexpr std::array<std::uint32_t, 2> peakWindows{1, 12};

struct StepAmount {
    KeyId key;
    std::uint32_t step;
    double amount;
};

/// Leaves one for each key and step, in their order.
void addUpSteps(std::vector<StepAmount>& amounts) {
    const auto placeOf = [](const StepAmount& one) { return std::uint64_t{one.key} << 32U | one.step; };
    std::ranges::sort(amounts, {}, placeOf);
    std::size_t kept = 0;
    for (const StepAmount& one : amounts)
        if (kept > 0 && placeOf(amounts[kept - 1]) == placeOf(one))
            amounts[kept - 1].amount += one.amount;
        else
            amounts[kept++] = one;
    amounts.resize(kept);
}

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
        log_->forEach([&](const KeySample& sample) { ++samples_[keyOf(sample)]; });
    }
    for (auto key = keys.begin(); key != keys.end();) {
        std::vector<bool> inBatch(totals_.size());
        std::size_t taken = 0;
        for (; key != keys.end() && taken < stepsInABatch; ++key)
            if (peaks_[*key] == 0) {
                inBatch[*key] = true;
                peaks_[*key] = meanOf(*key);
                taken += std::min<std::size_t>(samples_[*key], grid_->shares.size());
            }
        if (taken > 0)
            measureBatch(inBatch);
    }
}

void BusiestKeys::measureBatch(const std::vector<bool>& inBatch) {
    std::vector<StepAmount> amounts;
    log_->forEach([&](const KeySample& sample) {
        if (!inBatch[keyOf(sample)] || !sample.hasTime() || !grid_->holds(sample))
            return;
        amounts.push_back({keyOf(sample), static_cast<std::uint32_t>(grid_->stepOf(sample)), sample.amount});
        if (amounts.size() == 2 * stepsInABatch)
            addUpSteps(amounts);
    });
    addUpSteps(amounts);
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

std::vector<std::string_view> BusiestKeys::hashTags(std::span<const KeyId> named) const {
    constexpr double leastShare = 0.01; // of all traffic
    constexpr double peakOverMean = 10; // so a tag is also busy if for a moment it has 10% of the average traffic
    std::vector<bool> isNamed(totals_.size());
    for (const KeyId key : named)
        isNamed[key] = true;
    // The tags are numbered like keys, and the first stands for none.
    boost::unordered_flat_map<std::string_view, KeyId> numbers{{"", 0}};
    std::vector<std::string_view> tags(1);
    std::vector<double> amounts(1);
    std::vector<KeyId> tagOfKey(totals_.size());
    for (KeyId key = failuresKey + 1; key < totals_.size(); ++key) {
        const auto [tag, isNew] =
            numbers.try_emplace(isNamed[key] ? "" : redisHashTag(names_[key]), static_cast<KeyId>(tags.size()));
        if (isNew) {
            tags.push_back(tag->first);
            amounts.push_back(0);
        }
        tagOfKey[key] = tag->second;
        amounts[tag->second] += totals_[key];
    }
    const double least = leastShare * (std::reduce(totals_.begin(), totals_.end()) - totals_[failuresKey]);
    const double perPeak = static_cast<double>(grid_->shares.size()) / peakOverMean;
    std::vector<KeyId> busy;
    for (KeyId tag = 1; tag < tags.size(); ++tag)
        if (std::max(amounts[tag], lessNoise(amounts[tag]) * perPeak) >= least) // if all of it came in one step
            busy.push_back(tag);
    if (perPeak > 1 && !busy.empty()) {
        BusiestKeys ofTags(tags, amounts, *log_, *grid_, areCounts_);
        ofTags.countedAs_ = tagOfKey;
        ofTags.measurePeaks(busy);
        for (const KeyId tag : busy)
            amounts[tag] = std::max(amounts[tag], ofTags.peaks_[tag] * perPeak);
    }
    std::erase_if(busy, [&](KeyId tag) { return amounts[tag] < least; });
    std::ranges::sort(busy, {}, [&](KeyId tag) { return std::pair{-amounts[tag], tags[tag]}; });
    std::vector<std::string_view> names(busy.size());
    std::ranges::transform(busy, names.begin(), [&](KeyId tag) { return tags[tag]; });
    return names;
}

} // namespace hotlab
