#include "model/import/tables/table_rows.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/import/tables/row_splitter.h"

#include <algorithm>

namespace hotlab {
namespace {

constexpr std::size_t maxColumns = 10'000;

class TextTable final : public TableRows {
public:
    TextTable(Lines& lines, const TableLayout& layout)
        : lines_(&lines), splitter_(layout), hasHeader_(layout.hasHeader) {
        separator = layout.separator;
        names.resize(layout.columns);
        TableRow row;
        if (hasHeader_ && nextSplitRow(row))
            names = row.cells;
        while (hasHeader_ && !names.empty() && names.back().empty())
            names.pop_back();
        if (names.size() > maxColumns)
            throw InputError("a table has at most " + std::to_string(maxColumns) + " columns");
        readHead();
    }

    bool next(TableRow& row) override {
        while (nextSplitRow(row)) {
            if (std::ranges::all_of(row.cells, [](const std::string& cell) { return trimmed(cell).empty(); }))
                continue;
            row.part = part_;
            if (repeatsHeader(row))
                ++part_;
            else if (!splitter_.isDecoration())
                return true;
            ++skippedRows;
        }
        return false;
    }

private:
    bool nextSplitRow(TableRow& row) {
        std::size_t bytes = 0;
        for (std::optional<std::string_view> line; bytes <= limits::importLineBytes && (line = lines_->next());) {
            if (bytes == 0 && trimmed(*line).empty())
                continue;
            if (bytes == 0)
                row.line = lines_->number();
            bytes += line->size() + 1;
            if (splitter_.add(*line)) {
                row.cells.swap(splitter_.cells());
                return true;
            }
        }
        if (bytes > 0)
            throw lineError(row.line, "a quote is opened and never closed; close it, or double a quote that is text");
        return false;
    }

    bool repeatsHeader(const TableRow& row) const {
        if (!hasHeader_ || names.size() < 2 || row.cells.size() < names.size() ||
            std::ranges::count(names, row.cells.front()) == 0 ||
            !std::is_permutation(names.begin(), names.end(), row.cells.begin()))
            return false;
        if (!std::equal(names.begin(), names.end(), row.cells.begin()))
            throw lineError(
                row.line,
                "this header has its columns in another order than the first; import the parts as separate files");
        return true;
    }

    Lines* lines_;
    RowSplitter splitter_;
    bool hasHeader_;
    int part_ = 0;
};

} // namespace

std::unique_ptr<TableRows> textTable(Lines& lines, const TableLayout& layout) {
    return std::make_unique<TextTable>(lines, layout);
}

} // namespace hotlab
