#include "model/import/tally/key_checker.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/import/parse/headings.h"
#include "model/import/parse/lines.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

/// A spreadsheet keeps so many digits of a number, and writes zeros for the rest.
constexpr std::size_t spreadsheetDigits = 15;

/// "(Others):" and "Other (212 keys)" become others and other.
std::string plainLabel(std::string_view text) {
    std::string word = text.size() > 32 ? "" : lowered(text.substr(0, text.find(" (")));
    std::erase_if(word, [](char c) { return std::string_view(" :*_()<>[]").find(c) != std::string_view::npos; });
    return word;
}

bool isRestLabel(std::string_view text) {
    return isAmong(plainLabel(text), "other others allother allothers otherkeys allotherkeys rest therest remainder "
                                     "remaining everythingelse sonstige andere autres otros");
}

InputError roundedIdError(std::string_view key, LineAt line) {
    return {line.text(), cited(key) + " is a long number that a spreadsheet has rounded, so different keys look "
                                      "alike; export the keys again as text"};
}

} // namespace

bool mayBeTotalLabel(std::string_view text) {
    // Every row of a log is asked, so most are told by their last letter.
    if (!text.empty() && isDigit(text.back()))
        return false;
    return text.empty() ||
           isAmong(plainLabel(text), "total totals grandtotal subtotal sum summe gesamt gesamtergebnis totale");
}

std::optional<int> partitionNumberOf(std::string_view key) {
    key.remove_prefix(key.starts_with("shardId-") ? key.find('-') + 1 : 0);
    const std::optional<double> number = numberCellOf(key).withPoint;
    return number && *number == std::floor(*number) && *number < limits::shards
               ? std::optional(static_cast<int>(*number))
               : std::nullopt;
}

KeyChecker::KeyChecker(KeyTally& tally, bool haveAmounts, std::string_view heading)
    : tally_(&tally), haveAmounts_(haveAmounts), keyName_(isAmong(plainHeading(heading), keyHeadings) ? "" : heading),
      mayBePartitions_(isAmong(plainHeading(heading), partitionHeadings)) {}

KeyId KeyChecker::idOf(std::string_view key, LineAt line) {
    const KeyId next = tally_->keys();
    const KeyId id = tally_->idOf(key);
    if (id == next)
        inspect(key, id, line);
    if (const auto total = totals_.find(id); total != totals_.end())
        ++total->second.rows;
    return id;
}

void KeyChecker::inspect(std::string_view key, KeyId id, LineAt line) {
    expectDecoded(key, line.number);
    if (key.find('\n') != std::string_view::npos)
        throw lineError(line.number, "the key " + cited(key) + " runs over several lines; look for a stray quote");
    if (isRoundedBySpreadsheet(key))
        throw roundedIdError(key, {line.number});
    if (haveAmounts_ && (mayBeTotalLabel(key) || isRestLabel(key))) {
        (isRestLabel(key) ? rests_ : totals_)[id] = {std::string(key), line};
        return;
    }
    if (key.size() > spreadsheetDigits && std::ranges::all_of(key, isDigit)) {
        ++longNumbers_;
        if (key.find_first_not_of('0', spreadsheetDigits) == std::string_view::npos && ++roundedNumbers_ == 1)
            firstRounded_ = {std::string(key), line};
    }
    const std::optional<int> number = mayBePartitions_ ? partitionNumberOf(key) : std::nullopt;
    partitions_ = std::max(partitions_, number.value_or(0) + 1);
    ++(number ? numbered_ : unnumbered_);
}

void KeyChecker::settleTotal(KeyId id, const Label& label, double sumOfKeys, Measurement& measurement) {
    const double total = tally_->totals()[id];
    if (std::abs(total - sumOfKeys) <= 0.005 * sumOfKeys) {
        tally_->leaveOut(id);
        measurement.countedRows -= label.rows;
        measurement.skippedRows += label.rows;
        measurement.notes.push_back(fmt::format("{} on {} is the sum of the rest, and is left out.",
                                                label.text.empty() ? "The row" : cited(label.text), label.line.text()));
    } else if (label.text.empty()) {
        throw InputError(label.line.text(), "this row has numbers but no key; name its key or delete the row");
    } else if (label.text == lowered(label.text)) {
        measurement.notes.push_back(fmt::format("{} on {} is not the sum of the other rows, so it is taken as a key.",
                                                cited(label.text), label.line.text()));
    } else {
        throw InputError(label.line.text(),
                         fmt::format("{} looks like a total, but has {:.10g} where the other rows add up to "
                                     "{:.10g}; delete the row, or rename it if it is a key",
                                     cited(label.text), total, sumOfKeys));
    }
}

void KeyChecker::settle(Measurement& measurement) {
    measurement.keyName = keyName_;
    if (roundedNumbers_ >= 3 && roundedNumbers_ == longNumbers_)
        throw roundedIdError(firstRounded_.text, firstRounded_.line);
    double sumOfKeys = 0;
    for (KeyId id = 0; id < tally_->keys(); ++id)
        sumOfKeys += totals_.contains(id) || id == failuresKey ? 0 : tally_->totals()[id];
    for (const auto& [id, label] : totals_)
        settleTotal(id, label, sumOfKeys, measurement);
    for (const auto& [id, label] : rests_) {
        tally_->mergeInto(unlistedKey, id);
        measurement.notes.push_back(fmt::format("{} on {} is taken as many keys together, none busier than the "
                                                "last one listed. Rename it if it is one key.",
                                                cited(label.text), label.line.text()));
    }
    if (numbered_ > unnumbered_) {
        measurement.partitions = partitions_;
        // Cassandra's partitions are keys, which may be small numbers too. A topic's leave few numbers out.
        measurement.keysOrPartitions =
            2 * numbered_ > partitions_ && unnumbered_ == 0 ? Certainty::Assumed : Certainty::Unknown;
    }
}

} // namespace hotlab
