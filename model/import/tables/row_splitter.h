#pragma once

#include "model/import/tables/csv_rows.h"
#include "model/import/tables/table_rows.h"

namespace hotlab {

/// Cuts lines into cells: at a mark, inside a box of `|`, or at spaces.
class RowSplitter {
public:
    explicit RowSplitter(const TableLayout& layout) : layout_(layout), csv_(layout.separator) {}

    /// Returns whether the line ends a row; it does not while a quote is open.
    bool add(std::string_view line);
    std::vector<std::string>& cells() { return layout_.separator == ' ' ? words_ : csv_.cells(); }
    /// Whether the last row is a rule, a code fence, a comment, a prompt, or a footer such as "(6 rows)".
    bool isDecoration() const { return isDecoration_; }

private:
    void splitAtSpaces(std::string_view line);

    TableLayout layout_;
    CsvRows csv_;
    std::vector<std::string> words_;
    bool isDecoration_ = false;
};

} // namespace hotlab
