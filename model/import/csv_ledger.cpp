#include "model/import/csv_ledger.h"

#include "model/base/text.h"
#include "model/import/lines.h"

#include <cmath>
#include <fmt/format.h>

namespace hotlab {
namespace {

bool mayBeTotalLabel(std::string_view key) {
    if (key.size() > 16)
        return false;
    std::string word = lowered(key);
    std::erase_if(word, [](char c) { return c == ' ' || c == ':' || c == '*'; });
    return key.empty() || isAmong(word, "total totals grandtotal subtotal sum summe gesamt gesamtergebnis totale");
}

void addRow(RowAmount& sum, const RowAmount& row) {
    sum.withPoint += row.withPoint;
    sum.withComma += row.withComma;
}

} // namespace

CsvLedger::CsvLedger(const CsvHeader& header)
    : separator_(header.separator), holdsRates_(header.holdsRates()), mayHoldTotals_(header.anyAmount().has_value()) {}

void CsvLedger::observe(const NumberCell& number, std::string_view text, std::int64_t line) {
    sawPoint_ = sawPoint_ || !number.withComma;
    sawComma_ = sawComma_ || !number.withPoint;
    sawWhole_ = sawWhole_ || number.withPoint == number.withComma;
    if (number.isAmbiguous() && firstAmbiguous_.empty()) {
        firstAmbiguous_ = text;
        firstAmbiguousLine_ = line;
    }
}

bool CsvLedger::add(std::string_view key, const RowAmount& amount, std::int64_t line) {
    if (mayHoldTotals_ && mayBeTotalLabel(key)) {
        Held& held = totals_.try_emplace(std::string(key), Held{{}, line}).first->second;
        addRow(held.amount, amount);
        return ++held.rows == 1;
    }
    const bool isCertain =
        amount.withPoint.reads == amount.withComma.reads && amount.withPoint.total() == amount.withComma.total();
    if (!isCertain)
        addRow(ambiguous_[std::string(key)], amount);
    return tally_.add(key, isCertain ? amount.withPoint : Amount{});
}

bool CsvLedger::commaIsDecimal(Measurement& measurement) const {
    if (firstAmbiguous_.empty() || sawPoint_ != sawComma_)
        return sawComma_;
    const bool hasComma = firstAmbiguous_.find(',') != std::string::npos;
    std::string thousands = firstAmbiguous_;
    std::erase(thousands, hasComma ? ',' : '.');
    // Where commas part the cells, the decimal mark is the point; and a count is whole.
    const bool isPlainRate = holdsRates_ && separator_ == ',';
    const bool isWholeCount = !holdsRates_ && (hasComma || (sawWhole_ && separator_ != ','));
    if (sawPoint_ || !(isPlainRate || isWholeCount))
        throw lineError(firstAmbiguousLine_,
                        fmt::format("{} may be {} or a number with three decimals, and the other numbers do not tell; "
                                    "write {}, or {}0 if it has decimals",
                                    cited(firstAmbiguous_), thousands, thousands, firstAmbiguous_));
    if (hasComma || isWholeCount)
        measurement.notes.push_back(fmt::format("{} on line {} is read as {}, and numbers like it likewise.",
                                                cited(firstAmbiguous_), firstAmbiguousLine_, thousands));
    return isWholeCount && !hasComma;
}

void CsvLedger::settleTotal(const std::string& label, const Held& held, const Amount& amount, double sumOfKeys,
                            Measurement& measurement) {
    if (std::abs(amount.total() - sumOfKeys) <= 0.002 * sumOfKeys) {
        measurement.countedRows -= held.rows;
        measurement.skippedRows += held.rows;
        measurement.notes.push_back(fmt::format("Line {} is the sum of the other rows, and is left out.", held.line));
    } else if (label.empty()) {
        throw lineError(held.line, "this row has numbers but no key; name its key or delete the row");
    } else if (label == lowered(label)) {
        tally_.add(label, amount);
        measurement.notes.push_back(fmt::format("{} on line {} is not the sum of the other rows, so it is taken as a "
                                                "key.",
                                                cited(label), held.line));
    } else {
        throw lineError(held.line, fmt::format("{} looks like a total, but has {:.10g} where the other rows add up to "
                                               "{:.10g}; delete the row, or rename it if it is a key",
                                               cited(label), amount.total(), sumOfKeys));
    }
}

void CsvLedger::settle(Measurement& measurement) {
    const auto reading = commaIsDecimal(measurement) ? &RowAmount::withComma : &RowAmount::withPoint;
    for (const auto& [key, amount] : ambiguous_)
        tally_.add(key, amount.*reading);
    const double sumOfKeys = tally_.sum().total();
    for (const auto& [label, held] : totals_)
        settleTotal(label, held, held.amount.*reading, sumOfKeys, measurement);
    tally_.rankInto(measurement);
}

} // namespace hotlab
