#pragma once

#include "model/base/text.h"
#include "model/import/parse/lines.h"
#include "model/import/read_spec.h"

namespace hotlab {

struct TableRow {
    std::vector<std::string> cells;
    std::int64_t line = 0;
    int part = 0; // the headers that were repeated above it, as in files that were joined
};

/// A table in any layout, as names and rows of cells.
class TableRows {
public:
    virtual ~TableRows() = default;

    /// The next row after the head, without blank ones and decoration. Throws InputError.
    virtual bool next(TableRow& row) = 0;

    /// Its name in quotes, or "column 3".
    std::string citedColumn(std::size_t column) const {
        return names[column].empty() ? "column " + std::to_string(column + 1) : cited(names[column]);
    }

    std::vector<std::string> names; // empty ones where there is no header
    std::vector<TableRow> head;
    char separator = ','; // a space where spaces align the cells
    std::int64_t skippedRows = 0;
    std::vector<std::string> notes; // complete after the last row

protected:
    /// Takes the first rows, from which the roles are settled.
    void readHead() {
        constexpr std::size_t maxRows = 1000;
        constexpr std::size_t maxBytes = 8'000'000;
        std::size_t bytes = 0;
        for (TableRow row; head.size() < maxRows && bytes < maxBytes && next(row);) {
            head.push_back(row);
            for (const std::string& cell : row.cells)
                bytes += sizeof(std::string) + cell.size();
        }
    }
};

// Each starts at the table's first line. The lines must outlive it.
std::unique_ptr<TableRows> textTable(Lines& lines, const TableLayout& layout);
/// One object to a row, on lines of their own or in a list.
/// The `expected` fields are columns even if the first rows lack them.
std::unique_ptr<TableRows> jsonTable(Lines& lines, const std::vector<std::string>& expected);

/// A web server's log in the common or the combined format.
std::unique_ptr<TableRows> accessLog(Lines& lines);
bool isAccessLogLine(std::string_view line);

} // namespace hotlab
