#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;

namespace hotlab {

/// Lines to rows of cells, by libcsv. Cells lose the spaces outside their quotes.
class CsvRows {
public:
    explicit CsvRows(char separator);
    ~CsvRows();

    /// Returns whether the line ends a row; it does not while a quote is open, nor when it is blank.
    bool add(std::string_view line);
    std::vector<std::string>& cells() { return cells_; }

private:
    std::unique_ptr<csv_parser> parser_;
    std::vector<std::string> cells_;
    bool ended_ = false;
};

} // namespace hotlab
