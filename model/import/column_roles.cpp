#include "model/import/column_roles.h"

#include "model/base/text.h"
#include "model/import/headings.h"
#include "model/import/row_times.h"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>

namespace hotlab {
namespace {

constexpr std::array amountRoles{ReadsColumn, WritesColumn, CountColumn};

/// What a column's name and first cells are like.
struct ColumnStats {
    std::string plain;
    std::size_t filled = 0;
    std::size_t numbers = 0;
    std::size_t dated = 0; // times with a date, or Unix times
    std::size_t distinct = 0;
    bool countsUp = true;
    double unitS = 0; // of the first number that has one

    bool neverRepeats() const { return distinct == filled; }
    bool isNumeric() const { return numbers == filled; }
    bool isDated() const { return filled > 0 && dated * 10 >= filled * 8; }
};

bool isRemarkHeading(std::string_view plain) {
    return isAmong(plain, "remark remarks note notes comment comments");
}

std::string_view cellAt(const TableRow& row, std::size_t column) {
    return column < row.cells.size() ? trimmed(row.cells[column]) : "";
}

ColumnStats statsOf(const TableRows& table, std::size_t column) {
    ColumnStats stats{plainHeading(table.names[column])};
    std::set<std::string_view> seen;
    std::optional<double> before;
    for (const TableRow& row : table.head) {
        const std::string_view cell = cellAt(row, column);
        if (isMissingAmount(cell))
            continue;
        const AmountCell amount = amountCellOf(cell);
        ++stats.filled;
        stats.numbers += amount.number.isNumber() ? 1 : 0;
        stats.dated += isDatedTime(cell) ? 1 : 0;
        stats.unitS = stats.unitS > 0 ? stats.unitS : amount.unitS;
        stats.distinct += seen.insert(cell).second ? 1 : 0;
        stats.countsUp =
            stats.countsUp && amount.number.isNumber() && (!before || amount.number.pointFirst() == *before + 1);
        before = amount.number.pointFirst();
    }
    return stats;
}

class RoleFinder {
public:
    RoleFinder(TableRows& table, const ColumnChoices& choices) : table_(&table), choices_(&choices) {
        takeUnitsRow();
        for (std::size_t column = 0; column < table.names.size(); ++column)
            stats_.push_back(statsOf(table, column));
    }

    ColumnRoles find() {
        for (std::size_t role = 0; role < ColumnRoleCount; ++role)
            if (const std::optional<std::string>& choice = (*choices_)[role])
                choose(static_cast<ColumnRole>(role), *choice);
        if (isOpen(KeyColumn))
            roles_.of[KeyColumn] = firstAmong(keyHeadings);
        findTime();
        if (!findSeries()) {
            findAmounts();
            findOperation();
            findKey();
            doubtUnusedAmounts();
        }
        findUnits();
        return roles_;
    }

private:
    bool isOpen(ColumnRole role) const { return !(*choices_)[role] && !roles_.of[role]; }
    bool hasChosenAmount() const {
        return std::ranges::any_of(amountRoles, [&](ColumnRole role) { return (*choices_)[role] && roles_.of[role]; });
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

    std::optional<RoleColumn> firstAmong(std::string_view headings) const {
        for (const std::string_view heading : wordsOf(headings))
            for (const std::size_t column :
                 unusedWhere([&](const ColumnStats& stats) { return stats.plain == heading; }))
                return RoleColumn{column};
        return std::nullopt;
    }

    std::string listed(const std::vector<std::size_t>& columns) const {
        constexpr std::size_t mostListed = 12;
        std::vector<std::string> names;
        for (std::size_t at = 0; at < std::min(columns.size(), mostListed); ++at)
            names.push_back(citedColumn(*table_, columns[at]));
        return fmt::format("{}{}", fmt::join(names, ", "), columns.size() > mostListed ? " and more" : "");
    }

    void doubt(std::string why, std::vector<ColumnRole> toChoose) {
        if (!roles_.doubt.empty())
            return;
        roles_.doubt = std::move(why);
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

    void choose(ColumnRole role, const std::string& choice) {
        const std::vector<std::string>& names = table_->names;
        auto column = static_cast<std::size_t>(std::ranges::find(names, choice) - names.begin());
        if (column == names.size() && choice == noColumn)
            return;
        std::size_t number = 0;
        const auto [end, error] = std::from_chars(choice.data(), choice.data() + choice.size(), number);
        if (error == std::errc{} && end == choice.data() + choice.size())
            column = number - 1;
        else if (column == names.size() && !plainHeading(choice).empty())
            column = static_cast<std::size_t>(std::ranges::find(stats_, plainHeading(choice), &ColumnStats::plain) -
                                              stats_.begin());
        const std::string option = fmt::format("--{}", columnRoleWords[role].option);
        if (column >= names.size() || choice.empty())
            throw InputError(option, fmt::format("there is no column {}; give a number from 1 to {}, or one of {}",
                                                 cited(choice), names.size(), listed(unused())));
        if (roles_.uses(column))
            doubt(citedColumn(*table_, column) + " is given two roles", {role});
        roles_.of[role] = RoleColumn{column};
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
        if (const std::optional<RoleColumn>& time = roles_.of[TimeColumn]; time && isClock(time->index))
            roles_.date = firstAmong("date day");
    }

    /// A wide table has a row for each time, and nothing but numbers beside it. An hour may come twice as clocks go
    /// back.
    bool findSeries() {
        const std::optional<RoleColumn>& time = roles_.of[TimeColumn];
        if (!isOpen(KeyColumn) || hasChosenAmount() || roles_.of[OpColumn] || !time)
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
        if ((10 * times.distinct < 8 * times.filled && !roles_.date) || columns.empty() ||
            !std::ranges::all_of(columns, isSeries) || (columns.size() == 1 && stats_[columns[0]].plain == "total"))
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
        if ((*choices_)[CountColumn] && roles_.of[CountColumn])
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
            doubt(fmt::format("the columns {} count the same thing", listed(columns)), {role});
        else if (!columns.empty())
            roles_.of[role] = RoleColumn{columns.front()};
    }

    void findOperation() {
        if (isOpen(OpColumn) && !roles_.of[ReadsColumn] && !roles_.of[WritesColumn])
            roles_.of[OpColumn] = firstAmong(operationHeadings);
    }

    /// Row numbers and the ids of requests are no keys.
    bool numbersRows(const ColumnStats& stats) const {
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
                return stats.filled > 0 && !numbersRows(stats) && !isRemarkHeading(stats.plain);
            });
        const std::vector<std::size_t> ids = unusedWhere(
            [&](const ColumnStats& stats) { return isAmong(stats.plain, "id name") && !numbersRows(stats); });
        if (roles_.anyAmount() && ids.size() == 1 &&
            std::ranges::count_if(columns,
                                  [&](std::size_t column) {
                                      return isIdHeading(stats_[column].plain) ||
                                             isLikelyKeyHeading(stats_[column].plain);
                                  }) == 1 &&
            std::ranges::count(columns, ids[0]) == 1)
            columns = ids;
        if (columns.empty() && roles_.anyAmount() && unused().size() == 1)
            columns = unused();
        if (columns.size() == 1 && mayBeTheKey(columns[0]))
            roles_.of[KeyColumn] = RoleColumn{columns[0]};
        else if (std::ranges::all_of(table_->names, [](const std::string& name) { return name.empty(); }))
            doubt("the table has no header to tell which column is the key", {KeyColumn});
        else if (!unused().empty() || !roles_.of[TimeColumn])
            doubt(unused().empty()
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
    void doubtUnusedAmounts() {
        const bool hasReads = roles_.of[ReadsColumn].has_value();
        if (hasReads != roles_.of[WritesColumn].has_value() && !roles_.of[CountColumn]) {
            const ColumnRole lost = hasReads ? WritesColumn : ReadsColumn;
            const std::string_view word = hasReads ? "write" : "read";
            const std::vector<std::size_t> columns =
                unusedWhere([&](const ColumnStats& stats) { return stats.plain.find(word) != std::string::npos; });
            if (isOpen(lost) && !columns.empty())
                doubt(fmt::format("{} may hold the {}s", listed(columns), word), {lost});
        }
        if (roles_.anyAmount() || !isOpen(CountColumn))
            return;
        // Single requests have a time or an operation, and some key comes twice.
        const std::optional<RoleColumn>& key = roles_.of[KeyColumn];
        const bool isNoLog =
            !roles_.of[TimeColumn] && (!roles_.of[OpColumn] || (key && stats_[key->index].neverRepeats()));
        const std::vector<std::size_t> columns = unusedWhere(
            [&](const ColumnStats& stats) { return stats.numbers > 0 && (isNoLog || mayWeighRows(stats.plain)); });
        if (!columns.empty())
            doubt(fmt::format("{} may say how many requests a row stands for", listed(columns)),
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
                            cited(unit), citedColumn(*table_, column.index)));
        for (const double found : {heading.value_or(AmountHeading{}).unitS, *unitS, stats_[column.index].unitS})
            column.unitS = found > 0 ? found : column.unitS;
        roles_.namesAmounts = roles_.namesAmounts || heading || column.unitS > 0;
    }

    void findUnits() {
        if (std::optional<RoleColumn>& time = roles_.of[TimeColumn]) {
            const std::string name = stats_[time->index].plain + plainHeading(cellAt(units_, time->index));
            time->unitS =
                timeHeadingOf(name).value_or(timeHeadingOf(stats_[time->index].plain).value_or(TimeHeading{})).unitS;
        }
        double seriesUnitS = 0;
        for (RoleColumn& column : roles_.series) {
            findUnit(column, true);
            seriesUnitS = std::max(seriesUnitS, column.unitS);
        }
        for (RoleColumn& column : roles_.series) // one may have no value in the first rows
            column.unitS = column.unitS > 0 ? column.unitS : seriesUnitS;
        for (const ColumnRole role : amountRoles)
            if (std::optional<RoleColumn>& column = roles_.of[role])
                findUnit(*column, false);
        const RoleColumn first = roles_.anyAmount().value_or(RoleColumn{});
        for (const ColumnRole role : amountRoles)
            if (const std::optional<RoleColumn>& other = roles_.of[role];
                other && (other->unitS > 0) != (first.unitS > 0))
                doubt(
                    fmt::format(
                        "of the columns {}, one is a rate and the other a count; end both names in _per_s, or neither",
                        listed({first.index, other->index})),
                    {});
    }

    TableRows* table_;
    const ColumnChoices* choices_;
    std::vector<ColumnStats> stats_;
    TableRow units_;
    ColumnRoles roles_;
};

} // namespace

std::optional<RoleColumn> ColumnRoles::anyAmount() const {
    for (const ColumnRole role : amountRoles)
        if (of[role])
            return of[role];
    return series.empty() ? std::nullopt : std::optional(series.front());
}

bool ColumnRoles::uses(std::size_t column) const {
    const auto isIt = [column](const std::optional<RoleColumn>& its) { return its && its->index == column; };
    return isIt(date) || std::ranges::any_of(of, isIt) ||
           std::ranges::binary_search(series, column, {}, &RoleColumn::index);
}

ColumnRoles columnRolesOf(TableRows& table, const ColumnChoices& choices) {
    return RoleFinder(table, choices).find();
}

std::string citedColumn(const TableRows& table, std::size_t column) {
    return table.names[column].empty() ? fmt::format("column {}", column + 1) : cited(table.names[column]);
}

} // namespace hotlab
