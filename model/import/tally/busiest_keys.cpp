#include "model/import/tally/ranking.h"

#include "model/base/limits.h"
#include "model/placement/hashes.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>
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

/// The most that keys have in one step, less what chance explains.
class Peaks {
public:
    /// `totals` are by KeyId, unless `countedAs` gives each key the number of a set that it counts towards.
    Peaks(const TalliedKeys& keys, std::span<const double> totals, std::span<const KeyId> countedAs = {})
        : log_(&keys.tally->log()), grid_(&keys.tally->grid()), areCounts_(keys.areCounts), totals_(totals),
          countedAs_(countedAs) {}

    double meanOf(KeyId key) const { return totals_[key] / static_cast<double>(grid_->shares.size()); }
    /// For counts, three standard deviations of Poisson noise are taken off.
    double minusNoise(double amount) const { return areCounts_ ? amount - 3 * std::sqrt(amount) : amount; }
    double of(KeyId key) const { return peaks_[key]; }

    /// Each key is measured once, however often it is asked for.
    void measure(std::span<const KeyId> keys) {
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

private:
    KeyId keyOf(const KeySample& sample) const { return countedAs_.empty() ? sample.key : countedAs_[sample.key]; }

    void measureBatch(const std::vector<bool>& inBatch) {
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
                peaks_[one.key] = std::max(peaks_[one.key], minusNoise(sum.amount) / window);
            }
        }
    }

    const SampleLog* log_;
    const TimeGrid* grid_;
    bool areCounts_;
    std::span<const double> totals_;
    std::span<const KeyId> countedAs_;
    std::vector<std::uint32_t> samples_; // empty until a peak is needed
    std::vector<double> peaks_;          // 0 until it is measured
};

/// Picks at most so many keys: half by their totals, and the rest by their peaks. The weights are those of one request;
/// empty if all are the same.
std::vector<KeyId> pickKeys(const TalliedKeys& keys, Peaks& peaks, std::size_t most,
                            std::span<const double> weights = {}) {
    const std::vector<double>& totals = keys.tally->totals();
    const auto weightOf = [&](KeyId key) { return weights.empty() ? 1 : weights[key]; };
    std::vector<KeyId> byTotal;
    for (KeyId key = failuresKey + 1; key < totals.size(); ++key)
        if (totals[key] > 0)
            byTotal.push_back(key);
    // Ties go by name, so that the order of the rows does not matter. In the long tail they need not.
    const auto picked = static_cast<std::ptrdiff_t>(std::min(byTotal.size(), most));
    std::partial_sort(byTotal.begin(), byTotal.begin() + picked, byTotal.end(), [&](KeyId a, KeyId b) {
        const double more = totals[a] * weightOf(a) - totals[b] * weightOf(b);
        return more != 0 ? more > 0 : keys.names[a] < keys.names[b];
    });
    if (byTotal.size() > most && keys.tally->grid().shares.size() > 1) {
        // Most keys have too few requests in all to reach the last busy key's mean, even in one step.
        const double toBeat = peaks.meanOf(byTotal[most - 1]) * weightOf(byTotal[most - 1]);
        const auto isTooSmall = [&](KeyId key) { return peaks.minusNoise(totals[key]) * weightOf(key) <= toBeat; };
        byTotal.erase(std::remove_if(byTotal.begin() + picked, byTotal.end(), isTooSmall), byTotal.end());
        peaks.measure(std::span(byTotal).subspan(most / 2));
        std::stable_sort(byTotal.begin() + picked / 2, byTotal.end(),
                         [&](KeyId a, KeyId b) { return peaks.of(a) * weightOf(a) > peaks.of(b) * weightOf(b); });
    }
    byTotal.resize(static_cast<std::size_t>(picked));
    return byTotal;
}

/// For each key, on average, where a small read costs 1.
std::vector<double> costsOfARequest(const TalliedKeys& keys) {
    // A DynamoDB partition takes 6,000 small eventual reads a second, or 1,000 small writes.
    constexpr double readsForAWrite = 6;
    const std::vector<double>& totals = keys.tally->totals();
    std::vector<double> costs(totals.size());
    keys.forEachSample([&](const KeySample& sample) {
        const double ofOp = opOf(sample.side) == Read ? 1 : readsForAWrite;
        costs[sample.key] += unitsOf(sample) * ofOp * (sample.isTransaction ? 2 : 1);
    });
    for (KeyId key = 0; key < costs.size(); ++key)
        costs[key] = key > failuresKey && totals[key] > 0 ? costs[key] / totals[key] : 0;
    return costs;
}

} // namespace

std::vector<KeyId> busiestKeysOf(const TalliedKeys& keys) {
    Peaks peaks(keys, keys.tally->totals());
    std::vector<KeyId> named = pickKeys(keys, peaks, limits::importedKeys);
    if (keys.names.size() <= limits::importedKeys)
        return named;
    // A key with few requests may still be the heaviest, if they are writes or large.
    const std::vector<double> weights = costsOfARequest(keys);
    const auto isLight = [&, most = std::ranges::max(weights)](KeyId key) { return 1.25 * weights[key] < most; };
    if (std::ranges::any_of(named, isLight))
        for (const KeyId key : pickKeys(keys, peaks, limits::importedKeys / 2, weights))
            if (std::ranges::count(named, key) == 0)
                named.push_back(key);
    return named;
}

std::vector<std::string_view> busyHashTagsOf(const TalliedKeys& keys, std::span<const KeyId> named) {
    constexpr double minShare = 0.01;   // of all traffic
    constexpr double peakOverMean = 10; // so a tag is also busy if for a moment it has 10% of the average traffic
    const std::vector<double>& totals = keys.tally->totals();
    std::vector<bool> isNamed(totals.size());
    for (const KeyId key : named)
        isNamed[key] = true;
    // The tags are numbered like keys, and the first stands for none.
    boost::unordered_flat_map<std::string_view, KeyId> numbers{{"", 0}};
    std::vector<std::string_view> tags(1);
    std::vector<double> amounts(1);
    std::vector<KeyId> tagOfKey(totals.size());
    for (KeyId key = failuresKey + 1; key < totals.size(); ++key) {
        const auto [tag, isNew] =
            numbers.try_emplace(isNamed[key] ? "" : redisHashTag(keys.names[key]), static_cast<KeyId>(tags.size()));
        if (isNew) {
            tags.push_back(tag->first);
            amounts.push_back(0);
        }
        tagOfKey[key] = tag->second;
        amounts[tag->second] += totals[key];
    }
    const double least = minShare * (std::reduce(totals.begin(), totals.end()) - totals[failuresKey]);
    const double perPeak = static_cast<double>(keys.tally->grid().shares.size()) / peakOverMean;
    Peaks peaks(keys, amounts, tagOfKey);
    std::vector<KeyId> busy;
    for (KeyId tag = 1; tag < tags.size(); ++tag)
        if (std::max(amounts[tag], peaks.minusNoise(amounts[tag]) * perPeak) >= least) // if all of it came in one step
            busy.push_back(tag);
    if (perPeak > 1 && !busy.empty()) {
        peaks.measure(busy);
        for (const KeyId tag : busy)
            amounts[tag] = std::max(amounts[tag], peaks.of(tag) * perPeak);
    }
    std::erase_if(busy, [&](KeyId tag) { return amounts[tag] < least; });
    std::ranges::sort(busy, {}, [&](KeyId tag) { return std::pair{-amounts[tag], tags[tag]}; });
    std::vector<std::string_view> names(busy.size());
    std::ranges::transform(busy, names.begin(), [&](KeyId tag) { return tags[tag]; });
    return names;
}

} // namespace hotlab
