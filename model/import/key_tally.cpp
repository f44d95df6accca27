#include "model/import/key_tally.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/import/allowed_names.h"
#include "model/import/busiest_keys.h"
#include "model/import/curves.h"

#include <algorithm>
#include <bit>
#include <fmt/format.h>

namespace hotlab {
namespace {

/// A key that is written in several ways can be neither merged nor taken to grow.
std::optional<Data> dataOfWrites(unsigned written) {
    if (written == 0)
        return std::nullopt;
    return std::has_single_bit(written) ? static_cast<Data>(std::countr_zero(written)) : Data::Item;
}

} // namespace

KeyId KeyTally::idOf(std::string_view key) {
    lookedUp_ = key;
    const auto [entry, isNew] = ids_.try_emplace(lookedUp_, keys());
    if (isNew)
        written_.push_back(0);
    return entry->second;
}

void KeyTally::add(KeyId key, Side side, const NumberCell& amount) {
    const auto addAt = [&](std::optional<double> timeS, unsigned orders) {
        const auto addAs = [&](double value, unsigned marks) {
            log_.add({timeS.value_or(-never), value, key, side, static_cast<std::uint8_t>(orders | marks)});
        };
        addAs(amount.pointFirst(), amount.isAmbiguous() ? DecimalPoint : DecimalPoint | DecimalComma);
        if (amount.isAmbiguous())
            addAs(amount.commaFirst(), DecimalComma);
    };
    const bool isAmbiguous = time_.monthFirstS != time_.dayFirstS;
    addAt(time_.monthFirstS, isAmbiguous ? MonthFirst : MonthFirst | DayFirst);
    if (isAmbiguous)
        addAt(time_.dayFirstS, DayFirst);
}

void KeyTally::noteWrite(KeyId key, std::optional<Data> data) {
    if (data)
        written_[key] |= 1U << static_cast<unsigned>(*data);
}

void KeyTally::close(Measurement& measurement, Notation mark) {
    log_.choose(mark, times_.order());
    const std::string doubt = times_.any() ? times_.doubt(sampling_ == Sampling::Requests) : "";
    if (doubt.empty()) {
        grid_ = gridOf(log_, sampling_, measurement);
    } else if (measurement.measure == Measure::Rates || measurement.ratesOrCounts == Certainty::Unknown) {
        throw InputError(
            doubt +
            "; write the times like 2026-03-14T09:30:00Z, or give --time none if no key has rates at several times");
    } else {
        measurement.whyNoPeriod = doubt;
        measurement.ratesOrCounts = Certainty::Known;
    }
    if (measurement.periodS && times_.lackAUnit())
        measurement.notes.emplace_back("The times have no unit and are taken as seconds. If they are not, give the "
                                       "period, or name the column time_ms.");
    totals_.assign(keys(), 0);
    double sum = 0;
    log_.forEach([&](const KeySample& sample) {
        totals_[sample.key] += grid_.holds(sample) ? sample.amount : 0;
        sum += sample.amount;
    });
    if (!(sum < 1e30))
        throw InputError("its numbers are too large to add up");
}

void KeyTally::unlist(KeyId key) {
    totals_[unlisted] += totals_[key];
    totals_[key] = -1;
}

/// One for each named key, and a last one for all others.
std::vector<Curve> KeyTally::curvesOf(std::span<const KeyId> named) const {
    std::vector<std::uint8_t> curveOfKey(keys(), static_cast<std::uint8_t>(named.size()));
    for (std::size_t index = 0; index < named.size(); ++index)
        curveOfKey[named[index]] = static_cast<std::uint8_t>(index);
    std::vector<Curve> curves(named.size() + 1, Curve(grid_.shares.size()));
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

void KeyTally::describeOthers(std::span<const KeyId> named, double unlistedKeys, Measurement& measurement) const {
    std::vector<bool> isNamed(keys());
    for (const KeyId key : named)
        isNamed[key] = true;
    OtherKeys& others = measurement.others;
    double least = never;
    unsigned written = written_[unlisted];
    for (KeyId key = 1; key < keys(); ++key) {
        if (totals_[key] <= 0)
            continue;
        least = std::min(least, totals_[key]);
        if (isNamed[key])
            continue;
        ++others.keys;
        others.busiest = std::max(others.busiest, totals_[key]);
        written |= written_[key];
    }
    if (named.empty()) {
        others.keys = keysOfAWholeTable;
    } else if (totals_[unlisted] > 0) {
        others.keys += std::max(unlistedKeys, std::ceil(totals_[unlisted] / least));
        others.busiest = std::max(others.busiest, std::min(least, totals_[unlisted]));
    }
    for (std::size_t index = 0; written == 0 && index < named.size(); ++index)
        written = written_[named[index]];
    measurement.data = dataOfWrites(written);
}

void KeyTally::rankInto(Measurement& measurement, double unlistedKeys) const {
    std::vector<const std::string*> names(keys());
    std::vector<KeyId> byTotal;
    for (const auto& [name, key] : ids_) {
        names[key] = &name;
        if (totals_[key] > 0)
            byTotal.push_back(key);
    }
    if (byTotal.empty() && totals_[unlisted] == 0)
        throw InputError(fmt::format("it looks like {}, but no key in it has any requests", measurement.format));
    // Ties go by name, so that the order of the rows does not matter. In the long tail they need not.
    const auto firstRanks = byTotal.begin() + std::min<std::ptrdiff_t>(std::ssize(byTotal), limits::importedKeys);
    std::partial_sort(byTotal.begin(), firstRanks, byTotal.end(), [&](KeyId a, KeyId b) {
        return totals_[a] != totals_[b] ? totals_[a] > totals_[b] : *names[a] < *names[b];
    });
    std::sort(firstRanks, byTotal.end(), [&](KeyId a, KeyId b) {
        return std::pair{totals_[a], b} > std::pair{totals_[b], a};
    });

    const bool areCounts = measurement.measure == Measure::Counts && measurement.ratesOrCounts != Certainty::Unknown;
    const std::vector<KeyId> named = busiestKeys(std::move(byTotal), totals_, log_, grid_, areCounts);
    Curves all = simplified({grid_.shares, curvesOf(named)}, areCounts);
    measurement.pieces = all.pieces.size() == 1 ? std::vector{1.0} : all.pieces;
    for (std::size_t index = 0; index < named.size(); ++index)
        measurement.busiest.push_back(
            {*names[named[index]], std::move(all.curves[index]), dataOfWrites(written_[named[index]])});
    std::ranges::stable_sort(measurement.busiest, std::greater<>(),
                             [&](const MeasuredKey& key) { return static_cast<float>(measurement.peakOf(key.curve)); });
    measurement.others.curve = std::move(all.curves.back());
    describeOthers(named, unlistedKeys, measurement);
    renameWhereNeeded(measurement);
}

} // namespace hotlab
