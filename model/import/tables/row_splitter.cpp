#include "model/import/tables/row_splitter.h"

#include "model/base/text.h"
#include "model/import/parse/timestamp.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <csv.h>
#include <utility>

namespace hotlab {
namespace {

bool isRuleLine(std::string_view line) {
    // Unicode's box drawing is E2 94 xx and E2 95 xx.
    while (!line.empty()) {
        const bool isBoxMark = line.size() >= 3 && (line.starts_with("\xe2\x94") || line.starts_with("\xe2\x95"));
        if (!isBoxMark && std::string_view("-+=:| \t").find(line.front()) == std::string_view::npos)
            return false;
        line.remove_prefix(isBoxMark ? 3 : 1);
    }
    return true;
}

/// Of text that stands alone on its line.
bool isRemark(std::string_view text) {
    for (const std::string_view start : {"```", "# ", "$ ", "mysql>", "Time: "})
        if (text.starts_with(start))
            return true;
    const bool countsRows = (text.starts_with('(') && (text.ends_with(" rows)") || text.ends_with(" row)"))) ||
                            text.find(" rows in set") != std::string_view::npos ||
                            text.find(" row in set") != std::string_view::npos;
    const bool isPrompt = text.find(' ') == std::string_view::npos && (text.ends_with("=#") || text.ends_with("=>"));
    return countsRows || isPrompt;
}

std::string_view withoutQuotes(std::string_view word) {
    return word.size() > 1 && word.front() == '"' && word.back() == '"' ? word.substr(1, word.size() - 2) : word;
}

/// Whether a word is the clock after a date.
bool continuesDate(std::string_view before, std::string_view word) {
    return word.size() >= 4 && isDigit(word.front()) && (word[1] == ':' || word[2] == ':') &&
           before.find(':') == std::string_view::npos && timestampOf(before).isTime();
}

} // namespace

RowSplitter::RowSplitter(const TableLayout& layout) : layout_(layout), parser_(std::make_unique<csv_parser>()) {
    csv_init(parser_.get(), 0);
    csv_set_delim(parser_.get(), static_cast<unsigned char>(layout.separator));
    csv_set_blk_size(parser_.get(), 65536); // its buffer grows by this much at a time
}

RowSplitter::~RowSplitter() {
    csv_free(parser_.get());
}

/// Cells lose the spaces outside their quotes. A blank line ends no row.
bool RowSplitter::splitAtSeparator(std::string_view line) {
    const auto onCell = [](void* text, std::size_t size, void* self) {
        static_cast<RowSplitter*>(self)->cells_.emplace_back(std::string_view(static_cast<const char*>(text), size));
    };
    const auto onRow = [](int /*terminator*/, void* self) { static_cast<RowSplitter*>(self)->ended_ = true; };
    if (std::exchange(ended_, false))
        cells_.clear();
    // Outside its strict mode, libcsv fails only for lack of memory.
    for (const std::string_view text : {line, std::string_view("\n")})
        if (csv_parse(parser_.get(), text.data(), text.size(), onCell, onRow, this) != text.size())
            throw std::bad_alloc();
    return ended_;
}

void RowSplitter::splitAtSpaces(std::string_view line) {
    cells_.clear();
    const std::string_view gap = layout_.minSpaces == 1 ? " " : "  ";
    for (line = trimmed(line); !line.empty();) {
        std::size_t end = 0;
        while (end < line.size() && line[end] != '\t' && !line.substr(end).starts_with(gap))
            ++end;
        const std::string_view word = withoutQuotes(line.substr(0, end));
        if (!cells_.empty() && continuesDate(cells_.back(), word))
            cells_.back().append(" ").append(word);
        else
            cells_.emplace_back(word);
        line = trimmed(line.substr(end));
    }
}

bool RowSplitter::add(std::string_view line) {
    if (layout_.separator == ' ') {
        splitAtSpaces(line);
        isDecoration_ = isRuleLine(line) || isRemark(trimmed(line));
        return true;
    }
    std::string unboxed;
    if (layout_.separator == '|') {
        unboxed = boost::replace_all_copy(std::string(trimmed(line)), "\u2502", "|");
        const bool isBoxed = unboxed.size() > 2 && unboxed.front() == '|' && unboxed.back() == '|';
        line = isBoxed ? std::string_view(unboxed).substr(1, unboxed.size() - 2) : line;
        line = trimmed(line).empty() ? "|" : line;
    }
    if (!splitAtSeparator(line))
        return false;
    const std::vector<std::string>& row = cells();
    const bool isAlone = std::all_of(row.begin() + 1, row.end(), [](const std::string& cell) { return cell.empty(); });
    isDecoration_ =
        std::ranges::all_of(row, isRuleLine) ||
        (isAlone && (isRemark(row.front()) || (layout_.columns > 1 && row.front().find_first_of("#(") == 0)));
    return true;
}

} // namespace hotlab
