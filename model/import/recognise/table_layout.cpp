#include "model/import/recognise/recognition.h"

#include "model/base/text.h"
#include "model/import/parse/headings.h"
#include "model/import/tables/row_splitter.h"

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <charconv>
#include <fmt/format.h>
#include <map>
#include <set>

namespace hotlab {
namespace {

constexpr std::size_t linesLookedAt = 300;

/// The columns that the user has named, which help to find the header.
struct ChosenNames {
    explicit ChosenNames(const ReadOptions& options) : key(options.columns[KeyColumn]) {
        std::vector<std::string> all = options.candidates;
        for (const std::optional<std::string>& choice : options.columns)
            all.push_back(choice.value_or(""));
        for (const std::string& choice : all) {
            std::vector<std::string> parts;
            boost::split(parts, choice, [](char c) { return c == '+'; });
            for (const std::string& part : parts)
                plain.insert(plainHeading(part));
        }
    }

    std::optional<std::string> key;
    std::set<std::string> plain;
};

/// A line's cells under one way of cutting it.
struct SplitLine {
    std::size_t index = 0;
    std::vector<std::string> cells;
};

/// Without blank lines and decoration. Each line is cut on its own, since a title may hold a stray quote.
std::vector<SplitLine> splitLines(std::span<const std::string_view> lines, const TableLayout& layout) {
    std::vector<SplitLine> cut;
    std::optional<RowSplitter> splitter(layout);
    for (std::size_t index = 0; index < lines.size() && cut.size() < linesLookedAt; ++index) {
        if (trimmed(lines[index]).empty() || lines[index].starts_with("sep="))
            continue;
        if (!splitter->add(lines[index]))
            splitter.emplace(layout);
        else if (!splitter->isDecoration())
            cut.push_back({index, splitter->cells()});
    }
    return cut;
}

std::size_t filledCells(const SplitLine& line) {
    return line.cells.size() - static_cast<std::size_t>(std::ranges::count(line.cells, ""));
}

/// How many of its cells are names that are known, or that the user has chosen.
std::size_t knownNames(const SplitLine& line, const ChosenNames& choices) {
    return static_cast<std::size_t>(std::ranges::count_if(line.cells, [&](const std::string& cell) {
        const std::string plain = plainHeading(cell);

        return !isFigure(cell) && !plain.empty() && (isKnownHeading(plain) || choices.plain.contains(plain));
    }));
}

struct LayoutGuess {
    TableLayout layout;
    std::size_t score = 0;
};

/// The line with the most known names, if it has two. Prose has such words too, so between spaces the next line must
/// have as many cells.
LayoutGuess byNames(const std::vector<SplitLine>& lines, TableLayout layout, const ChosenNames& choices) {
    LayoutGuess best;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        const SplitLine& line = lines[at];
        const bool fitsNext = at + 1 < lines.size() && lines[at + 1].cells.size() == line.cells.size();
        if (line.cells.size() < 2 || (layout.separator == ' ' && !fitsNext) ||
            std::ranges::any_of(line.cells, isFigure)) {
            // Names stand above the figures.
            if (fitsNext && filledCells(line) > 2 && filledCells(lines[at + 1]) > 2 &&
                std::ranges::any_of(lines[at + 1].cells, isFigure))
                break;
            continue;
        }
        if (const std::size_t known = knownNames(line, choices); known > std::max<std::size_t>(best.score, 1)) {
            layout.firstLine = line.index;
            layout.columns = line.cells.size();
            layout.hasHeader = true;
            layout.isSure = layout.separator != ' ';
            best = {layout, known};
        }
    }
    // Between separators that find the same names, the one that fits more lines wins.
    const auto fits = [&](const SplitLine& line) { return line.cells.size() == best.layout.columns; };
    best.score = best.score * (linesLookedAt + 1) + static_cast<std::size_t>(std::ranges::count_if(lines, fits));
    return best;
}

/// Whether it has words where the next row has figures. One such cell among figures is more likely a damaged row.
bool standsOverFigures(const SplitLine& line, const SplitLine& next, bool hasKnownName) {
    int words = 0;
    int figures = 0;
    for (std::size_t column = 0; column < std::min(line.cells.size(), next.cells.size()); ++column)
        if (!isMissingAmount(line.cells[column]) && isFigure(next.cells[column]))
            ++(isFigure(line.cells[column]) ? figures : words);
    return words > (hasKnownName ? 0 : figures);
}

/// Titles may be as wide as the table, so a line with a known name over figures wins over those before it.
const SplitLine* headerAmong(const std::vector<const SplitLine*>& rows, const ChosenNames& choices) {
    constexpr std::size_t maxTitles = 5;
    // Only series may be called by numbers, and those stand beside a time.
    const auto namesTime = [](const std::string& cell) { return timeHeadingOf(plainHeading(cell)).has_value(); };
    const auto hasNames = [&](const SplitLine& line) {
        return std::ranges::any_of(line.cells, isFigure) ? std::ranges::any_of(line.cells, namesTime)
                                                         : knownNames(line, choices) > 0;
    };
    for (std::size_t at = 0; at + 1 < rows.size() && at <= maxTitles; ++at)
        if (hasNames(*rows[at]) && standsOverFigures(*rows[at], *rows[at + 1], true))
            return rows[at];
    if (rows.size() < 2)
        return nullptr;
    const bool isNamed =
        knownNames(*rows[0], choices) > knownNames(*rows[1], choices) && std::ranges::none_of(rows[0]->cells, isFigure);
    return isNamed || standsOverFigures(*rows[0], *rows[1], false) ? rows[0] : nullptr;
}

/// The table is the lines with the commonest number of cells.
LayoutGuess byShape(const std::vector<SplitLine>& lines, TableLayout layout, const ChosenNames& choices) {
    std::map<std::size_t, std::size_t> linesOfWidth;
    for (const SplitLine& line : lines)
        if (filledCells(line) > 1)
            ++linesOfWidth[line.cells.size()];
    if (linesOfWidth.empty())
        return {};
    const auto [columns, count] =
        *std::ranges::max_element(linesOfWidth, {}, [](const auto& entry) { return entry.second; });
    layout.columns = columns;
    std::vector<const SplitLine*> rows;
    for (const SplitLine& line : lines)
        if (filledCells(line) > 1 && line.cells.size() == layout.columns)
            rows.push_back(&line);
    const SplitLine* header = headerAmong(rows, choices);
    layout.hasHeader = header != nullptr;
    const SplitLine* first = layout.hasHeader ? header : rows.front();
    // Where a key holds the separator, the first rows may be wider than most, and must not pass for titles.
    const auto isWiderRow = [&](const SplitLine& line) {
        return line.cells.size() > layout.columns && isFigure(line.cells[0]) == isFigure(rows.front()->cells[0]) &&
               std::ranges::any_of(line.cells, isFigure);
    };
    while (!layout.hasHeader && first != lines.data() && isWiderRow(first[-1]))
        --first;
    layout.firstLine = first->index;
    return {layout, count};
}

std::optional<TableLayout> guessedLayout(std::span<const std::string_view> lines,
                                         std::span<const TableLayout> separators, const ChosenNames& choices) {
    LayoutGuess named;
    LayoutGuess shaped;
    std::size_t firstLine = lines.size();
    for (const TableLayout& layout : separators) {
        if (layout.separator == ' ' && named.score > 0 && named.layout.isSure)
            break;
        const std::vector<SplitLine> cut = splitLines(lines, layout);
        firstLine = cut.empty() ? firstLine : cut.front().index;
        if (const LayoutGuess guess = byNames(cut, layout, choices); guess.score > named.score)
            named = guess;
        // Times and titles hold spaces, so those must fit far more lines than a mark does.
        const std::size_t toBeat =
            layout.separator == ' ' && shaped.layout.separator != ' ' ? 2 * shaped.score : shaped.score;
        if (const LayoutGuess guess = byShape(cut, layout, choices); guess.score > toBeat)
            shaped = guess;
    }
    if (named.score > 0)
        return named.layout;
    // A bare list of keys.
    const bool isNamedList = firstLine < lines.size() && isAmong(plainHeading(lines[firstLine]), keyHeadings);
    if (isNamedList || (shaped.score == 0 && firstLine < lines.size() && choices.key))
        return TableLayout{.firstLine = firstLine, .columns = 1, .hasHeader = isNamedList || choices.key != "1"};
    return shaped.score > 0 ? std::optional(shaped.layout) : std::nullopt;
}

} // namespace

std::optional<TableLayout> tableLayoutOf(std::span<const std::string_view> lines, const ReadOptions& options) {
    const ChosenNames chosen(options);
    std::span<const TableLayout> separators = tableSeparators;
    if (const std::optional<std::size_t> choice = topicNamed("separator").choiceIn(options.answers))
        separators = separators.subspan(*choice, 1);
    const std::optional<std::string>& header = options.answers.header;
    if (!header || header == noColumn) {
        std::optional<TableLayout> layout = guessedLayout(lines, separators, chosen);
        if (layout && header)
            layout->hasHeader = false;
        return layout;
    }
    std::size_t number = 0;
    const auto [end, error] = std::from_chars(header->data(), header->data() + header->size(), number);
    if (end != header->data() + header->size() || number < 1 || number > lines.size())
        throw InputError("--header", fmt::format("must be a line's number from 1 to {}, or none, not {}", lines.size(),
                                                 cited(*header)));
    TableLayout layout = guessedLayout(lines.subspan(number - 1), separators, chosen)
                             .value_or(separators.size() == 1 ? separators.front() : TableLayout());
    layout.firstLine = number - 1;
    layout.hasHeader = true;
    return layout;
}

} // namespace hotlab
