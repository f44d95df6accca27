#include "model/import/tally/key_tally.h"

#include "model/base/input_error.h"
#include "model/import/tally/ranking.h"

#include <algorithm>
#include <utility>

namespace hotlab {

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
    const std::string problem = times.whyUnusable(sampling == Sampling::Requests);
    if (problem.empty()) {
        grid_ = gridOf(log_, sampling, measurement);
        measurement.startIsUtc = times.areUtc();
    } else if (measurement.measure == Measure::Rates || measurement.ratesOrCounts == Certainty::Unknown) {
        throw InputError(
            problem +
            "; write the times like 2026-03-14T09:30:00Z, or give --time none if no key has rates at several times");
    } else {
        measurement.whyNoPeriod = problem;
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

void KeyTally::rankInto(Measurement& measurement, const Answers& answers, double unlistedKeys) {
    std::map<KeyId, StoredAs> stored;
    if (answers.plan)
        stored = foldStoredNames(*this, *answers.plan, measurement.notes);
    else
        measurement.saltSeparator = freeSaltSeparator(ids_);
    log_.renumber(mergedInto_);
    describeKeys(*this, std::move(stored), answers, unlistedKeys, measurement);
}

} // namespace hotlab
