#include "model/import/tally/key_tally.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/import/tally/allowed_names.h"
#include "model/import/tally/busiest_keys.h"
#include "model/import/tally/curves.h"
#include "model/import/tally/key_lifetimes.h"
#include "model/import/tally/prefix_groups.h"
#include "model/import/tally/size_spells.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <numeric>

namespace hotlab {
namespace {

/// DynamoDB's, outside a transaction. A request of unknown size is taken to be small.
double unitsOf(const KeySample& sample) {
    return sample.sizeCode > 0 ? Sizes::of(sample.amount, sample.bytes(), opOf(sample.side)).units : sample.amount;
}

} // namespace

KeyId KeyTally::idOf(std::string_view key) {
    if (const auto found = ids_.find(key); found != ids_.end())
        return found->second;
    ids_.emplace(key, keys());
    written_.push_back(0);
    return keys() - 1;
}

void KeyTally::add(KeyId key, Side side, const NumberCell& amount, RequestFacts each) {
    const double bytes = each.bytes;
    if (each.isTransaction)
        hasTransactions_[opOf(side)] = true;
    if (bytes > 0) {
        sizes_.resize(std::max<std::size_t>(sizes_.size(), keys()));
        const Op op = opOf(side);
        sizes_[key][op].add(Sizes::of(amount.pointFirst(), bytes, op));
        if (amount.isAmbiguous())
            moreSizesIfComma_[key][op].add(Sizes::of(amount.commaFirst() - amount.pointFirst(), bytes, op));
    }
    const auto addAt = [&](std::optional<double> timeS, unsigned orders) {
        const auto addAs = [&](double value, unsigned marks) {
            log_.add({timeS.value_or(-never), value, key, side, static_cast<std::uint8_t>(orders | marks),
                      each.isTransaction, KeySample::codeOf(bytes)});
        };
        addAs(amount.pointFirst(), amount.isAmbiguous() ? DecimalPoint : DecimalPoint | DecimalComma);
        if (amount.isAmbiguous())
            addAs(amount.commaFirst(), DecimalComma);
    };
    const bool isAmbiguous = time_.monthFirstS != time_.dayFirstS;
    addAt(time_.monthFirstS, isAmbiguous ? MonthFirst : MonthFirst | DayFirst);
    if (isAmbiguous)
        addAt(time_.dayFirstS, DayFirst);
    if (each.failed)
        add(failuresKey, side, amount);
}

void KeyTally::close(Measurement& measurement, Sampling sampling, const RowTimes& times, Notation mark) {
    notations_ = {mark, times.order()};
    log_.choose(mark, times.order());
    const std::string doubt = times.doubt(sampling == Sampling::Requests);
    if (doubt.empty()) {
        grid_ = gridOf(log_, sampling, measurement);
        measurement.startIsUtc = times.areUtc();
    } else if (measurement.measure == Measure::Rates || measurement.ratesOrCounts == Certainty::Unknown) {
        throw InputError(
            doubt +
            "; write the times like 2026-03-14T09:30:00Z, or give --time none if no key has rates at several times");
    } else {
        measurement.whyNoPeriod = doubt;
        measurement.ratesOrCounts = Certainty::Known;
    }
    if (measurement.periodS)
        std::ranges::move(times.notes(), std::back_inserter(measurement.notes));
    addUp();
}

void KeyTally::closeLike(const KeyTally& other) {
    log_.choose(other.notations_.first, other.notations_.second);
    grid_ = other.grid_;
    addUp();
}

void KeyTally::addUp() {
    if (notations_.first == DecimalComma)
        for (const auto& [key, more] : std::exchange(moreSizesIfComma_, {}))
            for (const Op op : bothOps)
                sizes_[key][op].add(more[op]);
    totals_.assign(keys(), 0);
    double sum = 0;
    log_.forEach([&](const KeySample& sample) {
        totals_[sample.key] += grid_.holds(sample) ? sample.amount : 0;
        sum += sample.amount;
    });
    if (!(sum < 1e30))
        throw InputError("its numbers are too large to add up");
}

void KeyTally::mergeInto(KeyId target, KeyId key) {
    while (mergedInto_.size() < keys())
        mergedInto_.push_back(static_cast<KeyId>(mergedInto_.size()));
    totals_.resize(keys());
    KeyFacts facts = factsOf(target);
    facts.add(factsOf(key));
    written_[target] = facts.writes;
    if (!sizes_.empty()) {
        sizes_.resize(keys());
        sizes_[target] = facts.sizes;
    }
    totals_[target] += std::exchange(totals_[key], 0);
    mergedInto_[key] = target;
}

KeyFacts KeyTally::factsOf(KeyId key) const {
    return {written_[key], key < sizes_.size() ? sizes_[key] : PerOp<Sizes>{}};
}

std::vector<std::string_view> KeyTally::names() const {
    std::vector<std::string_view> names(keys());
    for (const auto& [name, key] : ids_)
        names[key] = name;
    return names;
}

std::vector<double> KeyTally::costsOfARequest() const {
    // A DynamoDB partition takes 6,000 small eventual reads a second, or 1,000 small writes.
    constexpr double readsForAWrite = 6;
    std::vector<double> costs(keys());
    log_.forEach([&](const KeySample& sample) {
        const double ofOp = opOf(sample.side) == Read ? 1 : readsForAWrite;
        costs[sample.key] += grid_.holds(sample) ? unitsOf(sample) * ofOp * (sample.isTransaction ? 2 : 1) : 0;
    });
    for (KeyId key = 0; key < keys(); ++key)
        costs[key] = key > failuresKey && totals_[key] > 0 ? costs[key] / totals_[key] : 0;
    return costs;
}

std::vector<KeyId> KeyTally::namedKeys(std::span<const std::string_view> names, bool areCounts) const {
    BusiestKeys busiest(names, totals_, log_, grid_, areCounts);
    std::vector<KeyId> named = busiest.pick(limits::importedKeys);
    if (keys() <= limits::importedKeys)
        return named;
    // A key with few requests may still be the heaviest, if they are writes or large.
    const std::vector<double> weights = costsOfARequest();
    const auto isLight = [&, most = std::ranges::max(weights)](KeyId key) { return 1.25 * weights[key] < most; };
    if (std::ranges::any_of(named, isLight))
        for (const KeyId key : busiest.pick(limits::importedKeys / 2, weights))
            if (std::ranges::count(named, key) == 0)
                named.push_back(key);
    return named;
}

std::vector<std::uint16_t> KeyTally::groupKeys(std::span<const std::string_view> names, std::span<const KeyId> named,
                                               bool areCounts, const Answers& answers, double unlistedKeys,
                                               Measurement& measurement) const {
    const std::vector<std::string_view> tags = BusiestKeys(names, totals_, log_, grid_, areCounts).hashTags(named);
    measurement.lacksBusyTags = tags.size() > PrefixGrouping::mostTags;
    PrefixGrouping grouping(tags);
    std::vector<std::uint32_t> prefixes(keys());
    double least = never;
    for (KeyId key = failuresKey + 1; key < keys(); ++key)
        if (totals_[key] > 0) {
            prefixes[key] = grouping.add(names[key], totals_[key], factsOf(key));
            least = std::min(least, totals_[key]);
        }
    // Unlisted keys are taken to be like the busiest listed ones.
    std::vector<PrefixGroup>& groups = measurement.groups = grouping.close(answers);
    const bool needsGroup = groups.empty() || (totals_[unlistedKey] > 0 && !groups.front().taggedPrefix.empty());
    const std::size_t ofUnlisted = needsGroup ? groups.size() : 0;
    groups.resize(groups.size() + (needsGroup ? 1 : 0));
    std::vector<std::uint16_t> curveOfKey(keys(), static_cast<std::uint16_t>(named.size() + ofUnlisted));
    for (std::size_t index = 0; index < named.size(); ++index) {
        curveOfKey[named[index]] = static_cast<std::uint16_t>(index);
        measurement.busiest.push_back(
            {std::string(names[named[index]]), {}, factsOf(named[index]), grouping.groupOf(prefixes[named[index]])});
    }
    for (KeyId key = failuresKey + 1; key < keys(); ++key) {
        if (totals_[key] <= 0 || curveOfKey[key] < named.size())
            continue;
        const std::size_t number = grouping.groupOf(prefixes[key]);
        curveOfKey[key] = static_cast<std::uint16_t>(named.size() + number);
        ++groups[number].keys;
        groups[number].busiest = std::max(groups[number].busiest, totals_[key]);
        groups[number].facts.add(factsOf(key));
    }
    curveOfKey[failuresKey] = static_cast<std::uint16_t>(named.size() + groups.size());
    PrefixGroup& unlisted = groups[ofUnlisted];
    unlisted.facts.add(factsOf(unlistedKey));
    if (named.empty()) {
        unlisted.keys = keysOfAWholeTable;
    } else if (totals_[unlistedKey] > 0) {
        unlisted.keys += std::max(unlistedKeys, std::ceil(totals_[unlistedKey] / least));
        unlisted.busiest = std::max(unlisted.busiest, std::min(least, totals_[unlistedKey]));
    }
    return curveOfKey;
}

std::vector<Curve> KeyTally::curvesOf(std::span<const std::uint16_t> curveOfKey, std::size_t count) const {
    std::vector<Curve> curves(count, Curve(grid_.shares.size()));
    std::vector<Amount> untimed(curves.size());
    log_.forEach([&](const KeySample& sample) {
        const std::size_t index = curveOfKey[sample.key];
        if (totals_[sample.key] != 0 && grid_.holds(sample))
            (sample.hasTime() ? curves[index][grid_.stepOf(sample)] : untimed[index])[sample.side] += sample.amount;
    });
    for (std::size_t index = 0; index < curves.size(); ++index)
        for (std::size_t step = 0; step < grid_.shares.size(); ++step)
            curves[index][step].add(untimed[index], grid_.shares[step]);
    return curves;
}

void KeyTally::addTransactions(std::span<const std::uint16_t> curveOfKey,
                               std::span<KeyFacts* const> factsOfCurve) const {
    log_.forEach([&](const KeySample& sample) {
        if (hasTransactions_[opOf(sample.side)] && sample.key != failuresKey && totals_[sample.key] > 0 &&
            grid_.holds(sample))
            factsOfCurve[curveOfKey[sample.key]]->transactions[opOf(sample.side)].add(
                {sample.isTransaction ? unitsOf(sample) : 0, unitsOf(sample)});
    });
}

void KeyTally::addFactsOverTime(std::span<const std::uint16_t> curveOfKey, bool areCounts,
                                Measurement& measurement) const {
    std::vector<KeyFacts*> facts; // of each curve
    std::vector<std::size_t> groups;
    for (MeasuredKey& key : measurement.busiest) {
        facts.push_back(&key.facts);
        groups.push_back(key.group);
    }
    for (std::size_t group = 0; group < measurement.groups.size(); ++group) {
        facts.push_back(&measurement.groups[group].facts);
        groups.push_back(group);
    }
    if (!sizes_.empty() && grid_.shares.size() > 1) {
        const std::vector<PerOp<SizesOverTime>> sizes = sizesOverTimeOf(log_, grid_, curveOfKey, facts.size() + 1);
        for (std::size_t curve = 0; curve < facts.size(); ++curve)
            facts[curve]->sizesOverTime = sizes[curve];
    }
    if (hasTransactions_[Read] || hasTransactions_[Write])
        addTransactions(curveOfKey, facts);
    // A series may be missing for a time only because it was not among the busiest.
    if (!areCounts)
        return;
    std::vector<std::uint16_t> groupOfKey(keys());
    for (KeyId key = failuresKey + 1; key < keys(); ++key)
        groupOfKey[key] = static_cast<std::uint16_t>(groups[curveOfKey[key]]);
    const std::vector<KeyLife> lives = livesOfKeys(log_, grid_, groupOfKey);
    for (KeyId key = failuresKey + 1; key < keys(); ++key)
        if (KeyFacts& its = *facts[curveOfKey[key]]; totals_[key] == 1 || (totals_[key] > 0 && lives[key].isShort))
            ++its.shortLivedKeys;
        else
            its.lastingWrites = std::max(its.lastingWrites, totals_[key] > 0 ? lives[key].writes : 0);
}

void KeyTally::rankInto(Measurement& measurement, const Answers& answers, double unlistedKeys) {
    std::map<KeyId, StoredAs> stored =
        answers.plan ? foldNames(*answers.plan, measurement.notes) : std::map<KeyId, StoredAs>();
    measurement.saltSeparator = answers.plan ? "" : freeSaltSeparator();
    log_.renumber(mergedInto_);
    for (KeyId key = failuresKey + 1; key < keys(); ++key)
        measurement.distinctKeys += totals_[key] > 0 ? 1 : 0;
    measurement.unlistedShare =
        totals_[unlistedKey] / std::max(std::reduce(totals_.begin(), totals_.end()) - totals_[failuresKey], 1e-300);
    const bool areCounts = measurement.measure == Measure::Counts && measurement.ratesOrCounts != Certainty::Unknown;
    const std::vector<std::string_view> allNames = names();
    std::vector<KeyId> named = namedKeys(allNames, areCounts);
    if (named.empty() && totals_[unlistedKey] == 0)
        throw InputError(fmt::format("it looks like {}, but no key in it has any requests", measurement.format));
    // A key that the plan has salted needs its name, however quiet it is now.
    for (const auto& [key, how] : stored)
        if (named.size() < 2 * limits::importedKeys && std::ranges::count(named, key) == 0)
            named.push_back(key);

    const std::vector<std::uint16_t> curveOfKey =
        groupKeys(allNames, named, areCounts, answers, unlistedKeys, measurement);
    Curves all = simplified({grid_.shares, curvesOf(curveOfKey, curveOfKey[failuresKey] + std::size_t{1})}, areCounts);
    measurement.pieces = all.pieces.size() == 1 ? std::vector{1.0} : all.pieces;
    for (std::size_t index = 0; index < named.size(); ++index) {
        measurement.busiest[index].curve = std::move(all.curves[index]);
        measurement.busiest[index].stored = stored[named[index]];
    }
    for (std::size_t index = 0; index < measurement.groups.size(); ++index)
        measurement.groups[index].curve = std::move(all.curves[named.size() + index]);
    addFactsOverTime(curveOfKey, areCounts, measurement);
    if (measurement.hasResults)
        measurement.failed = std::move(all.curves.back());
    std::ranges::stable_sort(measurement.busiest, std::greater<>(),
                             [&](const MeasuredKey& key) { return static_cast<float>(measurement.peakOf(key.curve)); });
    renameWhereNeeded(measurement);
}

} // namespace hotlab
