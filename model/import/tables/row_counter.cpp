#include "model/import/tables/row_counter.h"

#include "model/base/text.h"
#include "model/import/parse/headings.h"

#include <fmt/ranges.h>

namespace hotlab {
namespace {

/// Remembers what a column's texts mean, which most rows repeat.
template <typename Meaning, typename WorkOut>
Meaning remembered(boost::unordered_flat_map<std::string, Meaning>& known, const std::string& text, WorkOut workOut) {
    constexpr std::size_t maxKept = 1000; // whole statements seldom repeat
    if (const auto found = known.find(text); found != known.end())
        return found->second;
    const Meaning meaning = workOut();
    if (known.size() < maxKept)
        known.emplace(text, meaning);
    return meaning;
}

} // namespace

const std::string& cellOf(const TableRows& table, const TableRow& row, std::size_t column) {
    if (column >= row.cells.size())
        throw lineError(row.line, fmt::format("the row that starts {} has no cell for {}; complete or delete the row",
                                              cited(row.cells.front()), table.citedColumn(column)));
    return row.cells[column];
}

void RowCounter::startFile(const TableRows& table, const ColumnRoles& roles, std::string_view name) {
    table_ = &table;
    roles_ = &roles;
    file_ = name;
    separator_ = table.separator;
    outcomes_ = {}; // they depend on the column's name
    // A column called puts holds no increments.
    const std::optional<RoleColumn>& writes = roles.of[WritesColumn];
    const std::string plain = writes ? plainHeading(table.names[writes->index]) : "";
    writtenByName_ =
        amountHeadingOf(plain) && isAmong(plain.substr(0, 3), "put set") ? kindOfWrite(plain.substr(0, 3), {}) : 0;
}

OperationMeaning RowCounter::meaningOf(const TableRow& row) {
    const std::optional<RoleColumn>& column = roles_->of[OpColumn];
    if (!column)
        return {Side::Mixed, writtenByName_};
    const std::string& name = cellOf(*table_, row, column->index);
    return remembered(operations_, name, [&] {
        const std::optional<OperationMeaning> meaning = meaningOfOperation(name);
        if (!meaning)
            throw lineError(row.line, fmt::format("{} is not known as a read or a write; write read or write, delete "
                                                  "the row, or give --op none if {} holds no operations",
                                                  cited(name), table_->citedColumn(column->index)));
        return *meaning;
    });
}

Outcome RowCounter::outcomeIn(const TableRow& row, std::size_t column) {
    const std::string& text = cellOf(*table_, row, column);
    return remembered(outcomes_, text, [&] {
        const std::optional<Outcome> outcome = outcomeOf(plainHeading(table_->names[column]), text);
        if (!outcome && unknownResults_.size() < 5)
            unknownResults_.insert(cited(text));
        return outcome.value_or(Outcome::Answered);
    });
}

/// Between semicolons, the point of 2.500 separates thousands; elsewhere that of an average does not.
double RowCounter::bytesIn(const TableRow& row, const RoleColumn& column) const {
    const std::string_view text = trimmed(cellOf(*table_, row, column.index));
    if (isMissingAmount(text))
        return 0;
    const NumberCell number = numberCellOf(text);
    const bool hasDecimalComma = answers_->decimal ? answers_->decimal == "comma"
                                                   : separator_ == ';' && text.find('.') != std::string_view::npos;
    const std::optional<double> bytes =
        number.isNumber() ? (hasDecimalComma ? number.commaFirst() : number.pointFirst()) * column.unit
                          : parseQuantity(text, Unit::Bytes);
    if (!bytes || !(*bytes >= 0 && *bytes <= 1e12))
        throw lineError(row.line, fmt::format("{} under {} is not a size; write one like 2500, or give --bytes none",
                                              cited(text), table_->citedColumn(column.index)));
    return *bytes;
}

NumberCell RowCounter::numberIn(const TableRow& row, const RoleColumn& column) {
    const std::string_view text = trimmed(cellOf(*table_, row, column.index));
    if (isMissingAmount(text)) {
        ++emptyCells_;
        return {0, 0};
    }
    const AmountCell amount = amountCellOf(text);
    if (!amount.number.isNumber() || (amount.unitS > 0 && column.unit == 0))
        throw lineError(row.line,
                        fmt::format("{} under {} {}", cited(text), table_->citedColumn(column.index),
                                    hasUnknownUnit(text)
                                        ? "has a unit that is not known as one of requests, such as req/s or ops/m"
                                        : "is not a number of 0 or more; write one like 1234.5"));
    sawPoint_ = sawPoint_ || !amount.number.withComma;
    sawComma_ = sawComma_ || !amount.number.withPoint;
    sawWhole_ = sawWhole_ || amount.number.withPoint == amount.number.withComma;
    if (amount.number.isAmbiguous() && firstAmbiguous_.empty()) {
        firstAmbiguous_ = text;
        firstAmbiguousLine_ = {row.line, file_};
    }
    const double perS = amount.unitS > 0 ? amount.unitS : std::max(column.unit, 1.0);
    return {amount.number.pointFirst() * amount.scale / perS, amount.number.commaFirst() * amount.scale / perS};
}

RowCounts RowCounter::countsOf(const TableRow& row, const OperationMeaning& meaning) {
    const Side side = meaning.side.value_or(Side::Mixed);
    const auto& [key, time, operation, reads, writes, count, bytes, result] = roles_->of;
    const Outcome outcome = result ? outcomeIn(row, result->index) : Outcome::Answered;
    const bool isConditional = outcome == Outcome::ConditionFailed && side != Side::Reads;
    RowCounts counts{{},
                     isConditional ? WriteKinds{IsConditional} : meaning.writes,
                     {bytes ? bytesIn(row, *bytes) : 0, meaning.isTransaction, outcome == Outcome::Failed}};
    const auto amountOf = [&](Side its) -> std::optional<NumberCell>& {
        return counts.amounts[static_cast<std::size_t>(its)];
    };
    if (!roles_->anyAmount())
        amountOf(side) = {1, 1};
    if (reads)
        amountOf(Side::Reads) = numberIn(row, *reads);
    if (writes)
        amountOf(Side::Writes) = numberIn(row, *writes);
    if (!count || (reads && writes))
        return counts;
    // With all requests and one of reads and writes, the rest are the other.
    const NumberCell all = numberIn(row, *count);
    const NumberCell part = amountOf(reads ? Side::Reads : Side::Writes).value_or(NumberCell{0, 0});
    if (all.pointFirst() < part.pointFirst() && all.commaFirst() < part.commaFirst())
        throw lineError(row.line, cited(cellOf(*table_, row, count->index)) +
                                      " is less than the reads or writes that are part of it; correct the row");
    const Side rest = reads ? Side::Writes : Side::Reads;
    amountOf(reads || writes ? rest : side) = {std::max(0.0, all.pointFirst() - part.pointFirst()),
                                               std::max(0.0, all.commaFirst() - part.commaFirst())};
    return counts;
}

Notation RowCounter::decimalMark(Measurement& measurement) const {
    if (firstAmbiguous_.empty() || sawPoint_ != sawComma_)
        return sawComma_ ? DecimalComma : DecimalPoint;
    const bool hasComma = firstAmbiguous_.find(',') != std::string::npos;
    std::string thousands = firstAmbiguous_;
    std::erase(thousands, hasComma ? ',' : '.');
    const bool areWhole =
        !roles_->holdsRates() && (answers_->values ? answers_->values == "counts" : roles_->amountsAreLabelled);
    // Where commas part the cells, the decimal mark is the point; and a count is whole.
    const bool isPlainRate = !areWhole && separator_ == ',';
    const bool isWholeCount = areWhole && (hasComma || (sawWhole_ && separator_ != ','));
    if (sawPoint_ || !(isPlainRate || isWholeCount))
        throw InputError(firstAmbiguousLine_.text(),
                         fmt::format("{} may be {} or a number with three decimals, and the other numbers do not tell; "
                                     "give --decimal point or comma",
                                     cited(firstAmbiguous_), thousands));
    if (hasComma || isWholeCount)
        measurement.notes.push_back(fmt::format("{} on {} is read as {}, and so are the other numbers of that form.",
                                                cited(firstAmbiguous_), firstAmbiguousLine_.text(), thousands));
    return isWholeCount && !hasComma ? DecimalComma : DecimalPoint;
}

Notation RowCounter::finish(Measurement& measurement) const {
    if (emptyCells_ > 0)
        measurement.notes.push_back(fmt::format("Cells with no number are read as 0; there are {}.", emptyCells_));
    if (!unknownResults_.empty())
        measurement.notes.push_back(
            fmt::format("Results that are not known count as served, such as {}.", fmt::join(unknownResults_, ", ")));
    if (answers_->decimal)
        return answers_->decimal == "comma" ? DecimalComma : DecimalPoint;
    return decimalMark(measurement);
}

} // namespace hotlab
