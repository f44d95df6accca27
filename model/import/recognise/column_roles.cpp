#include "model/import/recognise/recognition.h"

#include "model/base/text.h"
#include "model/import/parse/headings.h"
#include "model/import/parse/operations.h"
#include "model/import/recognise/column_stats.h"

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <charconv>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <numeric>

namespace hotlab {
namespace {

constexpr std::array amountRoles{ReadsColumn, WritesColumn, CountColumn};

bool isRemarkHeading(std::string_view plain) {
    return isAmong(plain, "remark remarks note notes comment comments");
}

class RoleFinder {
public:
    RoleFinder(TableRows& table, const ReadSpec& spec, const ReadOptions& options)
        : table_(&table), spec_(&spec), choices_(options.columns), candidates_(&options.candidates) {
        if (!candidates_->empty())
            choices_[KeyColumn] = noColumn;
        takeUnitsRow();
        for (std::size_t column = 0; column < table.names.size(); ++column)
            stats_.push_back(statsOf(table, column));
    }

    ColumnRoles find() {
        for (std::size_t role = 0; role < ColumnRoleCount; ++role)
            if (const std::optional<std::string>& choice = choices_[role])
                choose(static_cast<ColumnRole>(role), *choice);
        if (isOpen(KeyColumn))
            roles_.of[KeyColumn] = firstAmong(keyHeadings);
        findTime();
        askIfDateIsAlone();
        // A key of several parts may share the time's column, and no other role's.
        for (const std::string& candidate : *candidates_)
            roles_.keys.push_back(partsOf(candidate, "--candidate or --query"));
        if (!chosenKey_.empty())
            roles_.keys.push_back(chosenKey_);
        if (!findSeries()) {
            findAmounts();
            findOperation();
            findSizesAndResults();
            findKey();
            askAboutUnusedAmounts();
        }
        findUnits();
        finishKeys();
        return roles_;
    }

private:
    bool isOpen(ColumnRole role) const { return !choices_[role] && !roles_.of[role]; }
    bool hasChosenAmount() const {
        return std::ranges::any_of(amountRoles, [&](ColumnRole role) { return choices_[role] && roles_.of[role]; });
    }

    template <typename Test>
    std::vector<std::size_t> unusedWhere(Test test) const {
        std::vector<std::size_t> columns;
        for (std::size_t column = 0; column < stats_.size(); ++column)
            if (!roles_.uses(column) && test(stats_[column]))
                columns.push_back(column);
        return columns;
    }
    std::vector<std::size_t> unused() const {
        return unusedWhere([](const ColumnStats& stats) { return stats.filled > 0; });
    }

    std::vector<std::size_t> allColumns() const {
        std::vector<std::size_t> columns(stats_.size());
        std::iota(columns.begin(), columns.end(), 0);
        return columns;
    }

    /// In the order of the headings.
    std::vector<std::size_t> unusedNamed(std::string_view headings) const {
        std::vector<std::size_t> columns;
        for (const std::string_view heading : wordsOf(headings))
            std::ranges::copy(unusedWhere([&](const ColumnStats& stats) { return stats.plain == heading; }),
                              std::back_inserter(columns));
        return columns;
    }

    std::optional<RoleColumn> firstAmong(std::string_view headings) const {
        const std::vector<std::size_t> columns = unusedNamed(headings);
        return columns.empty() ? std::nullopt : std::optional(RoleColumn{columns.front()});
    }

    std::string listed(const std::vector<std::size_t>& columns) const {
        constexpr std::size_t maxListed = 12;
        std::vector<std::string> names;
        for (std::size_t at = 0; at < std::min(columns.size(), maxListed); ++at)
            names.push_back(table_->citedColumn(columns[at]));
        return fmt::format("{}{}", fmt::join(names, ", "), columns.size() > maxListed ? " and more" : "");
    }

    void askUser(std::string why, std::vector<ColumnRole> toChoose) {
        if (!roles_.ambiguity.empty())
            return;
        roles_.ambiguity = std::move(why);
        roles_.toChoose = std::move(toChoose);
    }

    /// A first row with no figures, and a unit of requests in it.
    void takeUnitsRow() {
        std::vector<TableRow>& head = table_->head;
        const auto isUnit = [](const std::string& cell) { return !plainHeading(cell).empty() && requestUnitOf(cell); };
        if (head.size() < 2 || std::ranges::any_of(head[0].cells, isFigure) ||
            std::ranges::none_of(head[1].cells, isFigure))
            return;
        if (std::ranges::none_of(head[0].cells, isUnit))
            return;
        units_ = head.front();
        head.erase(head.begin());
        ++table_->skippedRows;
    }

    /// By its name, its number from 1, or its name in another spelling.
    std::optional<std::size_t> columnCalled(const std::string& choice) const {
        const std::vector<std::string>& names = table_->names;
        auto column = static_cast<std::size_t>(std::ranges::find(names, choice) - names.begin());
        std::size_t number = 0;
        const auto [end, error] = std::from_chars(choice.data(), choice.data() + choice.size(), number);
        if (error == std::errc{} && end == choice.data() + choice.size())
            column = number - 1;
        else if (column == names.size() && !plainHeading(choice).empty() && choice.find('+') == std::string::npos)
            column = static_cast<std::size_t>(std::ranges::find(stats_, plainHeading(choice), &ColumnStats::plain) -
                                              stats_.begin());
        return column < names.size() && !choice.empty() ? std::optional(column) : std::nullopt;
    }

    KeyParts partsOf(const std::string& choice, std::string_view option) const {
        constexpr std::array<std::string_view, 3> ofTime{"hour", "day", "month"};
        std::vector<std::string> words{choice};
        if (!columnCalled(choice))
            boost::split(words, choice, [](char c) { return c == '+'; });
        KeyParts parts;
        for (const std::string& word : words) {
            const auto period = std::ranges::find(ofTime, lowered(trimmed(word)));
            if (const std::optional<std::size_t> column = columnCalled(std::string(trimmed(word))))
                parts.push_back({KeyPart::Of::Column, *column, spec_->nameOf(*column)});
            else if (period != ofTime.end())
                parts.push_back({static_cast<KeyPart::Of>(period - ofTime.begin()), 0, std::string(*period)});
            else
                throw InputError(option, fmt::format("there is no column {}; give a number from 1 to {}, or one of {}",
                                                     cited(word), table_->names.size(), listed(allColumns())));
        }
        return parts;
    }

    void choose(ColumnRole role, const std::string& choice) {
        if ((choice == noColumn && std::ranges::count(table_->names, choice) == 0) ||
            (role == KeyColumn && choice == eachColumn))
            return;
        const std::string option = fmt::format("--{}", columnRoleWords[role].option);
        const KeyParts parts = partsOf(choice, option);
        const bool areColumns = std::ranges::count(parts, KeyPart::Of::Column, &KeyPart::of) == std::ssize(parts);
        if (role == KeyColumn && (parts.size() > 1 || !areColumns)) {
            chosenKey_ = parts;
            return;
        }
        if (!areColumns || parts.size() > (role == TimeColumn ? 2 : 1))
            throw InputError(option, "there is no column " + cited(choice));
        if (roles_.uses(parts.back().column))
            askUser(table_->citedColumn(parts.back().column) + " is given two roles", {role});
        roles_.of[role] = RoleColumn{parts.back().column};
        if (parts.size() == 2)
            roles_.date = RoleColumn{parts.front().column};
    }

    /// A column of dated times wins over one that is only named like a time, which may be a latency.
    void findTime() {
        std::vector<std::size_t> named =
            unusedWhere([](const ColumnStats& stats) { return timeHeadingOf(stats.plain).has_value(); });
        const auto isClock = [&](std::size_t column) {
            return !stats_[column].isNumeric() && !stats_[column].isDated();
        };
        std::ranges::stable_sort(named, {}, [&](std::size_t column) {
            return std::pair{!stats_[column].isDated() && !isClock(column),
                             timeHeadingOf(stats_[column].plain).value_or(TimeHeading{}).rank};
        });
        const std::vector<std::size_t> dated = unusedWhere(
            [](const ColumnStats& stats) { return stats.isDated() && !stats.isNumeric() && !stats.plain.empty(); });
        if (isOpen(TimeColumn) && dated.size() == 1 &&
            (named.empty() || (stats_[named[0]].isNumeric() && !stats_[named[0]].isDated())))
            roles_.of[TimeColumn] = RoleColumn{dated[0]};
        else if (isOpen(TimeColumn) && !named.empty())
            roles_.of[TimeColumn] = RoleColumn{named[0]};
        if (const std::optional<RoleColumn>& time = roles_.of[TimeColumn]; time && !roles_.date && isClock(time->index))
            roles_.date = firstAmong("date day");
    }

    /// A date alone would average away a day's peaks. The other column may also be a duration, so it is a question.
    void askIfDateIsAlone() {
        const std::optional<RoleColumn>& time = roles_.of[TimeColumn];
        if (choices_[TimeColumn] || !time || stats_[time->index].isNumeric() || stats_[time->index].withColon > 0)
            return;
        const std::vector<std::size_t> clocks =
            unusedWhere([](const ColumnStats& stats) { return stats.filled > 0 && stats.timesOfDay == stats.filled; });
        if (!clocks.empty())
            askUser(fmt::format("{} has only dates, and {} may hold their times of day, as in {}+{}",
                                table_->citedColumn(time->index), listed(clocks), spec_->nameOf(time->index),
                                spec_->nameOf(clocks.front())),
                    {TimeColumn});
    }

    /// A wide table has a row for each time, and nothing but numbers beside it. An hour may come twice as clocks go
    /// back.
    bool findSeries() {
        const std::optional<RoleColumn>& time = roles_.of[TimeColumn];
        const bool isChosen = choices_[KeyColumn] == eachColumn;
        if (isChosen && !time)
            throw InputError("--key", "a table with a column for each key needs a time column; give --time");
        if (!time || (!isChosen && (!isOpen(KeyColumn) || hasChosenAmount() || roles_.of[OpColumn])))
            return false;
        const ColumnStats& times = stats_[time->index];
        const auto isSeries = [&](std::size_t column) {
            const ColumnStats& stats = stats_[column];
            const std::string& name = table_->names[column];
            return 2 * stats.numbers >= stats.filled && !name.empty() && !lowered(name).ends_with("_id") &&
                   !name.ends_with("Id") && (stats.plain == "total" || !isKnownHeading(stats.plain));
        };
        const std::vector<std::size_t> columns =
            unusedWhere([](const ColumnStats& stats) { return !isRemarkHeading(stats.plain); });
        const bool looksWide = (2 * times.distinct >= times.filled || roles_.date) &&
                               std::ranges::all_of(columns, isSeries) &&
                               !(columns.size() == 1 && stats_[columns[0]].plain == "total");
        if (columns.empty() || !(isChosen || looksWide))
            return false;
        for (const std::size_t column : columns)
            roles_.series.push_back({column});
        return true;
    }

    std::optional<AmountHeading> amountHeadingAt(std::size_t column) const {
        const ColumnStats& stats = stats_[column];
        if (isAmong(stats.plain, "rps wps") && std::ranges::count(stats_, "wps", &ColumnStats::plain) > 0)
            return AmountHeading{stats.plain == "rps" ? ReadsColumn : WritesColumn, 1};
        return stats.plain == "request" && stats.numbers == 0 ? std::nullopt : amountHeadingOf(stats.plain);
    }

    /// A rate wins over a count of the same thing, and reads and writes over their sum.
    void findAmounts() {
        if (choices_[CountColumn] && roles_.of[CountColumn])
            return;
        for (const ColumnRole role : amountRoles) {
            const bool isNeeded = role == CountColumn
                                      ? !(roles_.of[ReadsColumn] && roles_.of[WritesColumn]) && !hasChosenAmount()
                                      : !roles_.of[OpColumn];
            if (isOpen(role) && isNeeded)
                findAmount(role);
        }
        const std::optional<RoleColumn> value = firstAmong("value");
        if (isOpen(CountColumn) && !roles_.anyAmount() && value && stats_[value->index].numbers > 0 &&
            !roles_.of[OpColumn] && !firstAmong(operationHeadings))
            roles_.of[CountColumn] = value;
    }

    void findAmount(ColumnRole role) {
        std::array<std::vector<std::size_t>, 2> countsAndRates;
        for (const std::size_t column : unusedWhere([](const ColumnStats&) { return true; }))
            if (const std::optional<AmountHeading> heading = amountHeadingAt(column); heading && heading->role == role)
                countsAndRates[heading->unitS > 0 ? 1 : 0].push_back(column);
        const std::vector<std::size_t>& columns = countsAndRates[countsAndRates[1].empty() ? 0 : 1];
        if (columns.size() > 1)
            askUser(fmt::format("the columns {} count the same thing", listed(columns)), {role});
        else if (!columns.empty())
            roles_.of[role] = RoleColumn{columns.front()};
    }

    void findOperation() {
        if (isOpen(OpColumn) && !roles_.of[ReadsColumn] && !roles_.of[WritesColumn])
            roles_.of[OpColumn] = firstAmong(operationHeadings);
    }

    /// Unlike S, M and XL. A few bad cells among sizes are for the reader to name.
    bool holdsSizes(std::size_t column) const {
        const auto sizes = std::ranges::count_if(table_->head, [&](const TableRow& row) {
            return numberCellOf(cellAt(row, column)).isNumber() || parseQuantity(cellAt(row, column), Unit::Bytes);
        });
        return 2 * static_cast<std::size_t>(sizes) >= stats_[column].filled;
    }

    /// A column called status may hold an order's status, so its cells must look like outcomes.
    void findSizesAndResults() {
        for (const std::size_t column : unusedNamed(sizeHeadings))
            if (isOpen(BytesColumn) && holdsSizes(column))
                roles_.of[BytesColumn] = RoleColumn{column};
        for (const std::size_t column : unusedNamed(resultHeadings)) {
            const std::string& heading = stats_[column].plain;
            const auto known = std::ranges::count_if(
                table_->head, [&](const TableRow& row) { return outcomeOf(heading, cellAt(row, column)).has_value(); });
            if (isOpen(ResultColumn) && 10 * known >= 9 * std::ssize(table_->head) &&
                !(roles_.anyAmount() && countsFailures(heading) && stats_[column].numbers > 0))
                roles_.of[ResultColumn] = RoleColumn{column};
        }
    }

    void finishKeys() {
        if (roles_.keys.empty()) {
            const std::optional<RoleColumn>& key = roles_.of[KeyColumn];
            roles_.keys.push_back(key ? KeyParts{{KeyPart::Of::Column, key->index, spec_->nameOf(key->index)}}
                                      : KeyParts());
        }
        for (const KeyParts& parts : roles_.keys)
            for (const KeyPart& part : parts)
                if (part.of != KeyPart::Of::Column && !roles_.of[TimeColumn])
                    askUser(
                        fmt::format("the {} in a key is taken from the row's time, and no column has that", part.name),
                        {TimeColumn});
    }

    /// Row numbers and the ids of requests are no keys.
    bool looksLikeRowIds(const ColumnStats& stats) const {
        constexpr std::size_t enoughRows = 10;
        return (stats.countsUp && stats.filled > 1) ||
               (!roles_.anyAmount() && stats.neverRepeats() && stats.filled >= enoughRows);
    }

    void findKey() {
        if (!isOpen(KeyColumn))
            return;
        std::vector<std::size_t> columns =
            unusedWhere([](const ColumnStats& stats) { return isLikelyKeyHeading(stats.plain); });
        if (columns.empty())
            columns = unusedWhere([&](const ColumnStats& stats) {
                return stats.filled > 0 && !looksLikeRowIds(stats) && !isRemarkHeading(stats.plain);
            });
        if (columns.empty() && roles_.anyAmount() && unused().size() == 1)
            columns = unused();
        if (columns.size() == 1 && mayBeTheKey(columns[0]))
            roles_.of[KeyColumn] = RoleColumn{columns[0]};
        else if (std::ranges::all_of(table_->names, [](const std::string& name) { return name.empty(); }))
            askUser("the table has no header to tell which column is the key", {KeyColumn});
        else if (!unused().empty() || !roles_.of[TimeColumn])
            askUser(unused().empty()
                        ? "no column is left for the key"
                        : fmt::format("the key may be {}{}", unused().size() > 1 ? "any of " : "", listed(unused())),
                    {KeyColumn});
    }

    bool mayBeTheKey(std::size_t column) const {
        const ColumnStats& stats = stats_[column];
        return !table_->names[column].empty() &&
               (!stats.isNumeric() || isLikelyKeyHeading(stats.plain) || isIdHeading(stats.plain));
    }

    /// A column that may count requests must not be dropped without a word.
    void askAboutUnusedAmounts() {
        const bool hasReads = roles_.of[ReadsColumn].has_value();
        if (hasReads != roles_.of[WritesColumn].has_value() && !roles_.of[CountColumn]) {
            const ColumnRole lost = hasReads ? WritesColumn : ReadsColumn;
            const std::string_view word = hasReads ? "write" : "read";
            const std::vector<std::size_t> columns =
                unusedWhere([&](const ColumnStats& stats) { return stats.plain.find(word) != std::string::npos; });
            if (isOpen(lost) && !columns.empty())
                askUser(fmt::format("{} may hold the {}s", listed(columns), word), {lost});
        }
        if (roles_.anyAmount() || !isOpen(CountColumn))
            return;
        // Single requests have a time or an operation, and some key comes twice.
        const std::optional<RoleColumn>& key = roles_.of[KeyColumn];
        const bool isNoLog =
            !roles_.of[TimeColumn] && (!roles_.of[OpColumn] || (key && stats_[key->index].neverRepeats()));
        const std::vector<std::size_t> columns = unusedWhere(
            [&](const ColumnStats& stats) { return stats.numbers > 0 && (isNoLog || mayBeRowWeight(stats.plain)); });
        if (!columns.empty())
            askUser(fmt::format("{} may say how many requests a row stands for", listed(columns)),
                    {CountColumn, ReadsColumn, WritesColumn});
    }

    /// A unit in the cells wins over a row of units, and that over the name.
    void findUnit(RoleColumn& column, bool isSeries) {
        const std::optional<AmountHeading> heading = isSeries ? std::nullopt : amountHeadingAt(column.index);
        const std::string_view unit = cellAt(units_, column.index);
        const std::optional<double> unitS = requestUnitOf(unit);
        if (!unitS)
            throw lineError(
                units_.line,
                fmt::format("{} under {} is not a number, nor a unit of requests such as per second or per minute",
                            cited(unit), table_->citedColumn(column.index)));
        for (const double found : {heading.value_or(AmountHeading{}).unitS, *unitS, stats_[column.index].unitS})
            column.unit = found > 0 ? found : column.unit;
        roles_.amountsAreLabelled = roles_.amountsAreLabelled || heading || column.unit > 0;
    }

    void findUnits() {
        if (std::optional<RoleColumn>& size = roles_.of[BytesColumn])
            size->unit = stats_[size->index].plain.ends_with("kb") ? 1024 : 1;
        if (std::optional<RoleColumn>& time = roles_.of[TimeColumn]) {
            const std::string name = stats_[time->index].plain + plainHeading(cellAt(units_, time->index));
            time->unit =
                timeHeadingOf(name).value_or(timeHeadingOf(stats_[time->index].plain).value_or(TimeHeading{})).unitS;
        }
        double seriesUnitS = 0;
        for (RoleColumn& column : roles_.series) {
            findUnit(column, true);
            seriesUnitS = std::max(seriesUnitS, column.unit);
        }
        for (RoleColumn& column : roles_.series) // one may have no value in the first rows
            column.unit = column.unit > 0 ? column.unit : seriesUnitS;
        for (const ColumnRole role : amountRoles)
            if (std::optional<RoleColumn>& column = roles_.of[role])
                findUnit(*column, false);
        const RoleColumn first = roles_.anyAmount().value_or(RoleColumn{});
        for (const ColumnRole role : amountRoles)
            if (const std::optional<RoleColumn>& other = roles_.of[role];
                other && (other->unit > 0) != (first.unit > 0))
                askUser(
                    fmt::format(
                        "of the columns {}, one is a rate and the other a count; end both names in _per_s, or neither",
                        listed({first.index, other->index})),
                    {});
    }

    TableRows* table_;
    const ReadSpec* spec_;
    ColumnChoices choices_;
    const std::vector<std::string>* candidates_;
    KeyParts chosenKey_; // unless it is one column
    std::vector<ColumnStats> stats_;
    TableRow units_;
    ColumnRoles roles_;
};

} // namespace

ColumnRoles columnRolesOf(TableRows& table, const ReadSpec& spec, const ReadOptions& options) {
    return RoleFinder(table, spec, options).find();
}

} // namespace hotlab
