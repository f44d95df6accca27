#pragma once

#include "model/import/tables/table_rows.h"

#include <memory>

struct csv_parser;

namespace hotlab {

/// Cuts lines into cells: at a mark, inside a box of `|`, or at spaces.
class RowSplitter {
public:
    explicit RowSplitter(const TableLayout& layout);
    ~RowSplitter();

    /// Returns whether the line ends a row; it does not while a quote is open.
    bool add(std::string_view line);
    std::vector<std::string>& cells() { return cells_; }
    /// Whether the last row is a rule, a code fence, a comment, a prompt, or a footer such as "(6 rows)".
    bool isDecoration() const { return isDecoration_; }

private:
    void splitAtSpaces(std::string_view line);
    bool splitAtSeparator(std::string_view line);

    TableLayout layout_;
    std::unique_ptr<csv_parser> parser_;
    std::vector<std::string> cells_;
    bool ended_ = false;
    bool isDecoration_ = false;
};

} // namespace hotlab
