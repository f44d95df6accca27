#pragma once

#include "model/import/lines.h"

namespace hotlab {

struct TableRow {
    std::vector<std::string> cells;
    std::int64_t line = 0;
};

/// A table in any layout, as names and rows of cells.
class TableRows {
public:
    virtual ~TableRows() = default;

    /// The next row after the head, without blank ones and decoration. Throws InputError.
    virtual bool next(TableRow& row) = 0;

    std::vector<std::string> names; // empty ones where there is no header
    std::vector<TableRow> head;
    char separator = ','; // a space where spaces align the cells
    std::int64_t skippedRows = 0;

protected:
    /// Keeps a row for the head, from which the roles are settled. Returns whether there is room for more.
    bool addToHead(const TableRow& row) {
        constexpr std::size_t mostRows = 1000;
        constexpr std::size_t mostBytes = 8'000'000;
        head.push_back(row);
        for (const std::string& cell : row.cells)
            headBytes_ += sizeof(std::string) + cell.size();
        return head.size() < mostRows && headBytes_ < mostBytes;
    }

private:
    std::size_t headBytes_ = 0;
};

/// How lines are cut into cells, and where the table starts.
struct TableLayout {
    char separator = ',';
    std::size_t leastSpaces = 1; // that separate two cells, where the separator is a space
    std::size_t firstLine = 0;   // among those that it was told from
    std::size_t columns = 0;
    bool hasHeader = false;
    bool isSure = false; // its header has names that are known, between marks
};

/// From a text's first lines. Nothing if they hold no table.
std::optional<TableLayout> tableLayoutOf(const std::vector<std::string_view>& lines, const ColumnChoices& choices);

// Each starts at the table's first line. The lines must outlive it.
std::unique_ptr<TableRows> textTable(Lines& lines, const TableLayout& layout);
/// One object to a row, on lines of their own or in a list.
std::unique_ptr<TableRows> jsonTable(Lines& lines);

} // namespace hotlab
