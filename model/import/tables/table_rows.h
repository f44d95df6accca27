#pragma once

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

    std::vector<std::string> names; // empty ones where there is no header
    std::vector<TableRow> head;
    char separator = ','; // a space where spaces align the cells
    std::int64_t skippedRows = 0;
    std::vector<std::string> notes; // complete after the last row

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

/// From a text's first lines. Nothing if they hold no table. Throws InputError for a header line that is not there.
std::optional<TableLayout> tableLayoutOf(std::span<const std::string_view> lines, const ReadOptions& options);

// Each starts at the table's first line. The lines must outlive it.
std::unique_ptr<TableRows> textTable(Lines& lines, const TableLayout& layout);
/// One object to a row, on lines of their own or in a list.
/// The `expected` fields are columns even if the first rows lack them.
std::unique_ptr<TableRows> jsonTable(Lines& lines, const std::vector<std::string>& expected);

/// A web server's log in the common or the combined format.
std::unique_ptr<TableRows> accessLog(Lines& lines);
bool isAccessLogLine(std::string_view line);

} // namespace hotlab
