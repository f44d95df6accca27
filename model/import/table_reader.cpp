#include "model/import/readers.h"

#include "model/base/text.h"
#include "model/import/column_roles.h"
#include "model/import/headings.h"
#include "model/import/number_marks.h"
#include "model/import/operations.h"
#include "model/import/series_labels.h"
#include "model/import/table_keys.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab {
namespace {

std::string keyHeadingOf(const TableRows& table, const ColumnRoles& roles) {
    if (!roles.series.empty())
        return seriesOfName(table.names[roles.series.front().index]).keyLabel;
    const std::optional<RoleColumn>& key = roles.of[KeyColumn];
    return key ? table.names[key->index] : "";
}

class TableReader {
public:
    TableReader(const TableRows& table, const ColumnRoles& roles)
        : table_(&table), roles_(roles), hasAmounts_(roles.anyAmount().has_value()),
          tally_(hasAmounts_ ? Sampling::Series : Sampling::Requests,
                 roles.of[TimeColumn].value_or(RoleColumn{}).unitS),
          keys_(tally_, hasAmounts_, keyHeadingOf(table, roles)) {
        const std::int64_t headerLine = table.head.empty() ? 1 : table.head.front().line - 1;
        for (const RoleColumn& column : roles.series) {
            const LabelledSeries series = seriesOfName(table.names[column.index]);
            series_.emplace_back(series.key ? keys_.idOf(*series.key, headerLine) : KeyTally::unlisted, series.side);
        }
    }

    void add(TableRow& row) {
        row_ = &row;
        fitToColumns(row);
        ++((series_.empty() ? addKeyRow() : addSeriesRow()) ? measurement_.countedRows : measurement_.skippedRows);
    }

    Measurement finish() {
        describe();
        const bool areWhole = !roles_.holdsRates() && roles_.namesAmounts;
        tally_.close(measurement_, marks_.settle(table_->separator, areWhole, measurement_));
        if (!series_.empty() && measurement_.ratesOrCounts == Certainty::Known && !roles_.holdsRates())
            throw InputError("the columns look like series, but their times are not evenly spaced; for a log of "
                             "requests, name the key's column with --key");
        if (measurement_.ratesOrCounts == Certainty::Unknown && !measurement_.periodS)
            measurement_.ratesOrCounts = Certainty::Assumed;
        const std::int64_t rows = measurement_.countedRows;
        keys_.settle(measurement_);
        if (!series_.empty()) // a total there is a column
            measurement_.skippedRows -= rows - std::exchange(measurement_.countedRows, rows);
        tally_.rankInto(measurement_);
        addNotes();
        return measurement_;
    }

private:
    void describe() {
        measurement_.skippedRows += table_->skippedRows;
        measurement_.measure = roles_.holdsRates() ? Measure::Rates : Measure::Counts;
        measurement_.whyNoPeriod = "the file has counts, but not the time that they cover";
        if (!hasAmounts_) {
            measurement_.format = "a table of single requests";
            measurement_.whyNoPeriod = "the file has requests, but not their times";
        } else if (roles_.holdsRates()) {
            measurement_.format = "a table of rates";
        } else {
            measurement_.format = roles_.namesAmounts ? "a table of counts" : "a table of numbers";
            measurement_.ratesOrCounts = roles_.namesAmounts ? Certainty::Assumed : Certainty::Unknown;
        }
        if (!series_.empty())
            measurement_.format = "a table with a column for each key";
    }

    const std::string& cell(const RoleColumn& column) const {
        if (column.index >= row_->cells.size())
            throw lineError(row_->line,
                            fmt::format("the row that starts {} has no cell for {}; complete or delete the row",
                                        cited(row_->cells.front()), citedColumn(*table_, column.index)));
        return row_->cells[column.index];
    }

    /// In a table separated by spaces, a key in the last column may hold spaces itself, and a log's line may end in any
    /// number of words.
    void fitToColumns(TableRow& row) const {
        const std::size_t columns = table_->names.size();
        const std::size_t key = roles_.of[KeyColumn].value_or(RoleColumn{columns}).index;
        const bool isSpaced = table_->separator == ' ';
        for (std::size_t index = columns; index < row.cells.size(); ++index) {
            if (isSpaced && key + 1 == columns)
                row.cells[key].append(" ").append(row.cells[index]);
            else if (!row.cells[index].empty() && !(isSpaced && !hasAmounts_ && table_->names.back().empty()))
                throw lineError(row.line,
                                fmt::format("{} stands past the last named column; {}", cited(row.cells[index]),
                                            isSpaced
                                                ? "where a key has spaces in it, separate the cells with tabs or commas"
                                                : "put quotes around a key or a number that has a " +
                                                      cited({&table_->separator, 1}) + " in it"));
        }
    }

    void takeTime(const RoleColumn& column) {
        const std::string_view time = trimmed(cell(column));
        if (roles_.date && time.find(':') <= 2)
            tally_.setTime(fmt::format("{} {}", cell(*roles_.date), time), row_->line);
        else
            tally_.setTime(time, row_->line);
    }

    bool addSeriesRow() {
        const RoleColumn time = roles_.of[TimeColumn].value_or(RoleColumn{});
        if (mayBeTotalLabel(trimmed(cell(time))) || isAmong(lowered(cell(time)), "mean average avg min max"))
            return false;
        takeTime(time);
        for (std::size_t index = 0; index < series_.size(); ++index)
            tally_.add(series_[index].first, series_[index].second, numberIn(roles_.series[index]));
        return true;
    }

    /// Returns whether the row counts requests.
    bool addKeyRow() {
        const std::optional<RoleColumn>& keyColumn = roles_.of[KeyColumn];
        const std::string_view key = keyColumn ? std::string_view(cell(*keyColumn)) : "all";
        // With no key and no number, it is a logged event of another kind.
        if (key.empty() && !(hasAmounts_ && isFigure(trimmed(cell(roles_.anyAmount().value_or(RoleColumn{}))))))
            return false;
        const bool mayBeTotal = isTotalRow(key);
        const OperationMeaning meaning = mayBeTotal ? OperationMeaning{Side::Mixed} : meaningOfRow();
        if (!meaning.side || (mayBeTotal && !hasAmounts_))
            return false;
        if (const std::optional<RoleColumn>& time = roles_.of[TimeColumn]; time && !mayBeTotal)
            takeTime(*time);
        else
            tally_.clearTime();
        const KeyId known = tally_.keys();
        const KeyId id = keyColumn ? keys_.idOf(key, row_->line) : KeyTally::unlisted;
        repeatedKeys_ += id < known ? 1 : 0;
        tally_.noteWrite(id, meaning.data);
        addAmounts(id, *meaning.side);
        return true;
    }

    /// A total's row has no operation or time of its own.
    bool isTotalRow(std::string_view key) const {
        const auto lacks = [&](ColumnRole role) {
            const std::optional<RoleColumn>& column = roles_.of[role];
            return column && mayBeTotalLabel(cell(*column));
        };
        return mayBeTotalLabel(key) && (lacks(OpColumn) || lacks(TimeColumn));
    }

    OperationMeaning meaningOfRow() {
        const std::optional<RoleColumn>& column = roles_.of[OpColumn];
        if (!column)
            return {Side::Mixed};
        const std::string& name = cell(*column);
        if (const auto known = meanings_.find(name); known != meanings_.end())
            return known->second;
        const std::optional<OperationMeaning> meaning = meaningOfOperation(name);
        if (!meaning)
            throw lineError(row_->line, fmt::format("{} is not known as a read or a write; write read or write, delete "
                                                    "the row, or give --op none if {} holds no operations",
                                                    cited(name), citedColumn(*table_, column->index)));
        constexpr std::size_t mostKept = 1000; // whole statements seldom repeat
        if (meanings_.size() < mostKept)
            meanings_.emplace(name, *meaning);
        return *meaning;
    }

    NumberCell numberIn(const RoleColumn& column) {
        const std::string_view text = trimmed(cell(column));
        if (isMissingAmount(text)) {
            ++emptyCells_;
            return {0, 0};
        }
        const AmountCell amount = amountCellOf(text);
        if (!amount.number.isNumber() || (amount.unitS > 0 && column.unitS == 0))
            throw lineError(row_->line, fmt::format("{} under {} is not a number of 0 or more; write one like 1234.5",
                                                    cited(text), citedColumn(*table_, column.index)));
        marks_.observe(amount.number, text, row_->line);
        const double perS = amount.unitS > 0 ? amount.unitS : std::max(column.unitS, 1.0);
        return {amount.number.pointFirst() * amount.scale / perS, amount.number.commaFirst() * amount.scale / perS};
    }

    void addAmounts(KeyId id, Side side) {
        if (!hasAmounts_) {
            tally_.add(id, side, 1);
            return;
        }
        const auto& [key, time, operation, reads, writes, count] = roles_.of;
        NumberCell part{0, 0};
        if (reads)
            tally_.add(id, Side::Reads, part = numberIn(*reads));
        if (writes) {
            tally_.add(id, Side::Writes, part = numberIn(*writes));
            tally_.noteWrite(id, writtenByName_);
        }
        if (!count || (reads && writes))
            return;
        // With all requests and one of reads and writes, the rest are the other.
        const NumberCell all = numberIn(*count);
        if (all.pointFirst() < part.pointFirst() && all.commaFirst() < part.commaFirst())
            throw lineError(row_->line, cited(cell(*count)) +
                                            " is less than the reads or writes that are part of it; correct the row");
        const Side rest = reads ? Side::Writes : Side::Reads;
        tally_.add(
            id, reads || writes ? rest : side,
            {std::max(0.0, all.pointFirst() - part.pointFirst()), std::max(0.0, all.commaFirst() - part.commaFirst())});
    }

    /// A column called puts or sets holds no increments.
    std::optional<Data> dataOfWritesColumn() const {
        const std::optional<RoleColumn>& writes = roles_.of[WritesColumn];
        const std::string plain = writes ? plainHeading(table_->names[writes->index]) : "";
        return plain.starts_with("put") || plain.starts_with("set") ? std::optional(Data::Item) : std::nullopt;
    }

    void addNotes() {
        std::vector<std::string>& notes = measurement_.notes;
        const bool hasReads = roles_.of[ReadsColumn].has_value();
        if (!roles_.of[CountColumn] && hasReads != roles_.of[WritesColumn].has_value())
            notes.push_back(fmt::format("No column gives {0}, so there are no {0}.", hasReads ? "writes" : "reads"));
        if (emptyCells_ > 0)
            notes.push_back(fmt::format("Cells with no number are read as 0; there are {}.", emptyCells_));
        if (hasAmounts_ && repeatedKeys_ > 0 && !roles_.of[OpColumn] && !measurement_.periodS)
            notes.push_back(fmt::format("Rows that repeat a key are added to it; there are {}.", repeatedKeys_));
        const std::vector<std::string>& names = table_->names;
        if (!names.empty() && !names.back().empty() && std::ranges::none_of(names, isKnownHeading, plainHeading))
            notes.push_back(
                fmt::format("The row that starts {} is taken as the columns' names.", cited(names.front())));
        std::vector<std::string> unused;
        for (std::size_t column = 0; column < table_->names.size(); ++column)
            if (!roles_.uses(column) && !table_->names[column].empty())
                unused.push_back(cited(table_->names[column]));
        if (const std::optional<RoleColumn>& key = roles_.of[KeyColumn]; !unused.empty())
            notes.push_back(fmt::format("{}Columns not used: {}.",
                                        key ? "The key is " + citedColumn(*table_, key->index) + ". " : "",
                                        fmt::join(unused, ", ")));
    }

    const TableRows* table_;
    ColumnRoles roles_;
    bool hasAmounts_;
    std::optional<Data> writtenByName_ = dataOfWritesColumn();
    KeyTally tally_;
    TableKeys keys_;
    NumberMarks marks_;
    std::vector<std::pair<KeyId, Side>> series_;
    boost::unordered_flat_map<std::string, OperationMeaning> meanings_;
    Measurement measurement_;
    const TableRow* row_ = nullptr;
    std::int64_t emptyCells_ = 0;
    std::int64_t repeatedKeys_ = 0;
};

void expectNoDoubt(const TableRows& table, const ColumnRoles& roles) {
    if (roles.doubt.empty())
        return;
    std::vector<std::string> options;
    for (const ColumnRole role : roles.toChoose)
        options.push_back(fmt::format("--{}", columnRoleWords[role].option));
    const std::string start = table.head.empty()
                                  ? ""
                                  : fmt::format(" The first row is line {}: {}", table.head[0].line,
                                                cited(fmt::format("{}", fmt::join(table.head[0].cells, " | "))));
    throw InputError(options.empty() ? roles.doubt
                                     : fmt::format("{}: give {} a column's name, its number from 1, or none.{}",
                                                   roles.doubt, fmt::join(options, " or "), start));
}

} // namespace

Measurement readTable(TableRows& table, const ColumnChoices& choices) {
    const ColumnRoles roles = columnRolesOf(table, choices);
    if (table.head.empty())
        throw InputError("it looks like a table, but no key in it has any requests");
    expectNoDoubt(table, roles);
    TableReader reader(table, roles);
    for (TableRow& row : table.head)
        reader.add(row);
    for (TableRow row; table.next(row);)
        reader.add(row);
    return reader.finish();
}

TableColumns columnsOfTable(TableRows& table, const ColumnChoices& choices) {
    const ColumnRoles roles = columnRolesOf(table, choices);
    TableColumns columns{table.names, {}, {}, !roles.series.empty(), roles.doubt};
    if (!table.head.empty())
        columns.examples = table.head.front().cells;
    columns.examples.resize(table.names.size());
    for (std::size_t role = 0; role < ColumnRoleCount; ++role)
        if (const std::optional<RoleColumn>& column = roles.of[role])
            columns.roles[role] = column->index;
    return columns;
}

} // namespace hotlab
