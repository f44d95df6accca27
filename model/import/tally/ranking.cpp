#include "model/import/tally/ranking.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/import/tally/curves.h"
#include "model/import/tally/key_names.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <limits>
#include <numeric>
#include <set>

namespace hotlab {
namespace {

/// Sizes over time have at most so many windows.
constexpr std::size_t maxSizeWindows = 2880;

/// In steps of the grid.
struct Lifetime {
    std::uint32_t first = std::numeric_limits<std::uint32_t>::max();
    std::uint32_t end = 0;

    void add(std::size_t step) {
        first = std::min(first, static_cast<std::uint32_t>(step));
        end = std::max(end, static_cast<std::uint32_t>(step + 1));
    }
    std::uint32_t steps() const { return end > 0 ? end - first : 0; }
};

/// Adds up the samples into curves: one for each named key, then one for each group's other keys, then the failures'.
class KeyCurves {
public:
    /// Fills in the measurement's busiest keys and its groups, apart from what needs the samples.
    KeyCurves(const TalliedKeys& keys, std::span<const KeyId> named, const Answers& answers, double unlistedKeys,
              Measurement& measurement)
        : keys_(&keys), grid_(&keys.tally->grid()), totals_(keys.tally->totals()),
          groupOfKey_(groupByPrefix(keys, busyHashTagsOf(keys, named), answers, measurement)) {
        // Unlisted keys are taken to be like the busiest listed ones.
        std::vector<PrefixGroup>& groups = measurement.groups;
        const bool needsGroup = groups.empty() || (totals_[unlistedKey] > 0 && !groups.front().taggedPrefix.empty());
        const std::size_t ofUnlisted = needsGroup ? groups.size() : 0;
        groups.resize(groups.size() + (needsGroup ? 1 : 0));
        curveOfKey_.assign(totals_.size(), static_cast<std::uint16_t>(named.size() + ofUnlisted));
        curveOfKey_[failuresKey] = static_cast<std::uint16_t>(named.size() + groups.size());
        for (const KeyId key : named) {
            curveOfKey_[key] = static_cast<std::uint16_t>(measurement.busiest.size());
            measurement.busiest.push_back(
                {std::string(keys.names[key]), {}, keys.tally->factsOf(key), groupOfKey_[key]});
        }
        double least = never;
        for (KeyId key = failuresKey + 1; key < totals_.size(); ++key) {
            least = totals_[key] > 0 ? std::min(least, totals_[key]) : least;
            if (totals_[key] <= 0 || curveOfKey_[key] < named.size())
                continue;
            curveOfKey_[key] = static_cast<std::uint16_t>(named.size() + groupOfKey_[key]);
            PrefixGroup& group = groups[groupOfKey_[key]];
            ++group.keys;
            group.busiest = std::max(group.busiest, totals_[key]);
            group.facts.add(keys.tally->factsOf(key));
        }
        PrefixGroup& unlisted = groups[ofUnlisted];
        unlisted.facts.add(keys.tally->factsOf(unlistedKey));
        if (named.empty()) {
            unlisted.keys = KeyTally::keysOfAWholeTable;
        } else if (totals_[unlistedKey] > 0) {
            unlisted.keys += std::max(unlistedKeys, std::ceil(totals_[unlistedKey] / least));
            unlisted.busiest = std::max(unlisted.busiest, std::min(least, totals_[unlistedKey]));
        }
        for (MeasuredKey& key : measurement.busiest)
            facts_.push_back(&key.facts);
        for (PrefixGroup& group : groups)
            facts_.push_back(&group.facts);
    }

    Curves amounts() const {
        std::vector<Curve> curves(facts_.size() + 1, Curve(grid_->shares.size()));
        std::vector<Amount> untimed(curves.size());
        keys_->forEachSample([&](const KeySample& sample) {
            const std::size_t index = curveOfKey_[sample.key];
            (sample.hasTime() ? curves[index][grid_->stepOf(sample)] : untimed[index])[sample.side] += sample.amount;
        });
        for (std::size_t index = 0; index < curves.size(); ++index)
            for (std::size_t step = 0; step < grid_->shares.size(); ++step)
                curves[index][step].add(untimed[index], grid_->shares[step]);
        return {grid_->shares, std::move(curves)};
    }

    void addSizesOverTime() const {
        const std::size_t windows = std::min(grid_->shares.size(), maxSizeWindows);
        std::vector<PerOp<std::shared_ptr<std::vector<Sizes>>>> sizes(facts_.size());
        keys_->forEachSample([&](const KeySample& sample) {
            if (sample.sizeCode == 0 || !sample.hasTime() || sample.key == failuresKey)
                return;
            const Op op = opOf(sample.side);
            std::shared_ptr<std::vector<Sizes>>& its = sizes[curveOfKey_[sample.key]][op];
            if (!its)
                facts_[curveOfKey_[sample.key]]->sizesOverTime[op] = its =
                    std::make_shared<std::vector<Sizes>>(windows);
            (*its)[grid_->windowOf(sample, windows)].add(Sizes::of(sample.amount, sample.bytes(), op));
        });
    }

    void addTransactions() const {
        keys_->forEachSample([&](const KeySample& sample) {
            if (const Op op = opOf(sample.side); keys_->tally->hasTransactions(op) && sample.key != failuresKey)
                facts_[curveOfKey_[sample.key]]->transactions[op].add(
                    {sample.isTransaction ? unitsOf(sample) : 0, unitsOf(sample)});
        });
    }

    /// A key is short-lived if it has one request, or if all come within a third of the time in which its group is
    /// used. The order of the rows does not matter.
    void addLifetimes() const {
        std::vector<Lifetime> ofKeys(totals_.size());
        std::vector<Lifetime> ofGroups(facts_.size());
        std::vector<double> writes(totals_.size()); // with the requests that may be writes
        keys_->forEachSample([&](const KeySample& sample) {
            if (sample.side != Side::Reads)
                writes[sample.key] += sample.amount;
            if (sample.key > failuresKey && sample.amount > 0 && sample.hasTime()) {
                const std::size_t step = grid_->stepOf(sample);
                ofKeys[sample.key].add(step);
                ofGroups[groupOfKey_[sample.key]].add(step);
            }
        });
        for (KeyId key = failuresKey + 1; key < totals_.size(); ++key) {
            KeyFacts& facts = *facts_[curveOfKey_[key]];
            const std::uint32_t steps = ofKeys[key].steps();
            if (totals_[key] == 1 || (steps > 0 && 3 * steps <= ofGroups[groupOfKey_[key]].steps()))
                ++facts.shortLivedKeys;
            else
                facts.lastingWrites = std::max(facts.lastingWrites, writes[key]);
        }
    }

private:
    const TalliedKeys* keys_;
    const TimeGrid* grid_;
    std::span<const double> totals_;
    std::vector<std::uint16_t> groupOfKey_;
    std::vector<std::uint16_t> curveOfKey_;
    std::vector<KeyFacts*> facts_; // of each curve but the failures'
};

/// Gives the busiest keys names that a scenario allows, and says so.
void renameWhereNeeded(Measurement& measurement) {
    std::set<std::string> taken;
    for (const MeasuredKey& measured : measurement.busiest)
        taken.insert(measured.key);
    std::vector<std::string> renamed;
    for (MeasuredKey& measured : measurement.busiest) {
        if (isAllowedName(measured.key))
            continue;
        const std::string whole = measured.key.empty() ? "(empty key)" : withBadBytesEscaped(measured.key);
        const std::string stem(cutUtf8(whole, limits::textBytes - 8));
        measured.key = stem;
        for (int copy = 2; !taken.insert(measured.key).second; ++copy)
            measured.key = fmt::format("{}~{}", stem, copy);
        renamed.push_back(measured.key);
    }
    if (!renamed.empty())
        measurement.notes.push_back(
            fmt::format("Keys that are empty, not UTF-8 or over {} bytes were renamed, so they may land on other "
                        "shards than they really do. There are {}, and the busiest is now called {}.",
                        limits::textBytes, renamed.size(), cited(renamed.front())));
}

} // namespace

void describeKeys(const KeyTally& tally, std::map<KeyId, StoredAs> stored, const Answers& answers, double unlistedKeys,
                  Measurement& measurement) {
    const std::vector<double>& totals = tally.totals();
    for (KeyId key = failuresKey + 1; key < totals.size(); ++key)
        measurement.distinctKeys += totals[key] > 0 ? 1 : 0;
    measurement.unlistedShare =
        totals[unlistedKey] / std::max(std::reduce(totals.begin(), totals.end()) - totals[failuresKey], 1e-300);
    const TalliedKeys keys{&tally, tally.names(),
                           measurement.measure == Measure::Counts && measurement.ratesOrCounts != Certainty::Unknown};
    std::vector<KeyId> named = busiestKeysOf(keys);
    if (named.empty() && totals[unlistedKey] == 0)
        throw InputError(fmt::format("it looks like {}, but no key in it has any requests", measurement.format));
    // A key that the plan has salted needs its name, however quiet it is now.
    for (const auto& [key, how] : stored)
        if (named.size() < 2 * limits::importedKeys && std::ranges::count(named, key) == 0)
            named.push_back(key);

    const KeyCurves curves(keys, named, answers, unlistedKeys, measurement);
    Curves all = simplified(curves.amounts(), keys.areCounts);
    measurement.pieces = all.pieces.size() == 1 ? std::vector{1.0} : all.pieces;
    for (std::size_t index = 0; index < named.size(); ++index) {
        measurement.busiest[index].curve = std::move(all.curves[index]);
        measurement.busiest[index].stored = stored[named[index]];
    }
    for (std::size_t index = 0; index < measurement.groups.size(); ++index)
        measurement.groups[index].curve = std::move(all.curves[named.size() + index]);
    if (measurement.hasResults)
        measurement.failed = std::move(all.curves.back());

    if (measurement.hasSizes() && tally.grid().shares.size() > 1)
        curves.addSizesOverTime();
    if (tally.hasTransactions(Read) || tally.hasTransactions(Write))
        curves.addTransactions();
    if (keys.areCounts) // a series may be missing for a time only because it was not among the busiest
        curves.addLifetimes();
    std::ranges::stable_sort(measurement.busiest, std::greater<>(),
                             [&](const MeasuredKey& key) { return static_cast<float>(measurement.peakOf(key.curve)); });
    renameWhereNeeded(measurement);
}

} // namespace hotlab
