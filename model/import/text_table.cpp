#include "model/import/table_rows.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/import/row_splitter.h"

#include <algorithm>

namespace hotlab {
namespace {

constexpr std::size_t mostColumns = 10'000;

class TextTable final : public TableRows {
public:
    TextTable(Lines& lines, const TableLayout& layout)
        : lines_(&lines), splitter_(layout), hasHeader_(layout.hasHeader) {
        separator = layout.separator;
        names.resize(layout.columns);
        TableRow row;
        if (hasHeader_ && nextCut(row))
            names = row.cells;
        while (hasHeader_ && !names.empty() && names.back().empty())
            names.pop_back();
        if (names.size() > mostColumns)
            throw InputError("a table has at most " + std::to_string(mostColumns) + " columns");
        while (nextKept(row) && addToHead(row)) {
        }
    }

    bool next(TableRow& row) override { return nextKept(row); }

private:
    bool nextCut(TableRow& row) {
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

    bool nextKept(TableRow& row) {
        while (nextCut(row)) {
            if (std::ranges::all_of(row.cells, [](const std::string& cell) { return trimmed(cell).empty(); }))
                continue;
            if (!splitter_.isDecoration() && !repeatsHeader(row))
                return true;
            ++skippedRows;
        }
        return false;
    }

    bool repeatsHeader(const TableRow& row) const {
        return hasHeader_ && names.size() > 1 && row.cells.size() >= names.size() &&
               std::equal(names.begin(), names.end(), row.cells.begin());
    }

    Lines* lines_;
    RowSplitter splitter_;
    bool hasHeader_;
};

} // namespace

std::unique_ptr<TableRows> textTable(Lines& lines, const TableLayout& layout) {
    return std::make_unique<TextTable>(lines, layout);
}

} // namespace hotlab
