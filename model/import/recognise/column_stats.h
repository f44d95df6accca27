#pragma once

#include "model/base/text.h"
#include "model/import/parse/headings.h"
#include "model/import/parse/row_times.h"
#include "model/import/tables/table_rows.h"

#include <set>

namespace hotlab {

/// What a column's name and first cells are like.
struct ColumnStats {
    std::string plain;
    std::size_t filled = 0;
    std::size_t numbers = 0;
    std::size_t dated = 0; // times with a date, or Unix times
    std::size_t withColon = 0;
    std::size_t timesOfDay = 0; // with no date
    std::size_t distinct = 0;
    bool countsUp = true;
    double unitS = 0; // of the first number that has one

    bool neverRepeats() const { return distinct == filled; }
    bool isNumeric() const { return numbers == filled; }
    bool isDated() const { return filled > 0 && dated * 10 >= filled * 8; }
};

inline std::string_view cellAt(const TableRow& row, std::size_t column) {
    return column < row.cells.size() ? trimmed(row.cells[column]) : "";
}

inline ColumnStats statsOf(const TableRows& table, std::size_t column) {
    ColumnStats stats{plainHeading(table.names[column])};
    std::set<std::string_view> seen;
    std::optional<double> before;
    for (const TableRow& row : table.head) {
        const std::string_view cell = cellAt(row, column);
        if (isMissingAmount(cell))
            continue;
        const AmountCell amount = amountCellOf(cell);
        ++stats.filled;
        stats.numbers += amount.number.isNumber() || hasUnknownUnit(cell) ? 1 : 0;
        stats.dated += isDatedTime(cell) ? 1 : 0;
        if (cell.find(':') != std::string_view::npos) {
            ++stats.withColon;
            stats.timesOfDay += timestampOf(cell).lacks == Timestamp::Lacks::Date ? 1 : 0;
        }
        stats.unitS = stats.unitS > 0 ? stats.unitS : amount.unitS;
        stats.distinct += seen.insert(cell).second ? 1 : 0;
        stats.countsUp =
            stats.countsUp && amount.number.isNumber() && (!before || amount.number.pointFirst() == *before + 1);
        before = amount.number.pointFirst();
    }
    return stats;
}

} // namespace hotlab
