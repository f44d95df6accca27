#include "model/review/markdown.h"

#include "model/base/text.h"

#include <fmt/format.h>

namespace hotlab {
namespace {

/// GitHub makes links of `http://` and `www.`, and pictures of `:100:`. Other colons and points stay easy to read.
bool startsGitHubMarkup(std::string_view text, std::size_t at) {
    if (text[at] == '.')
        return lowered(text.substr(at < 3 ? 0 : at - 3, 4)) == "www.";
    if (text[at] != ':')
        return false;
    const std::size_t next = text.find_first_of(": ", at + 1);
    return text.substr(at).starts_with("://") || (next != std::string_view::npos && text[next] == ':');
}

} // namespace

std::string markdownText(std::string_view text) {
    constexpr std::string_view markup = R"(\`*_[]<>&|#~$@)";
    const std::string line = printable(text);
    std::string escaped;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (markup.find(line[at]) != std::string_view::npos || startsGitHubMarkup(line, at))
            escaped += '\\';
        escaped += line[at];
    }
    return escaped;
}

std::string markdownTable(const std::vector<std::vector<std::string>>& rows) {
    std::string table;
    for (const std::vector<std::string>& row : rows) {
        std::string rule;
        for (const std::string& cell : row) {
            table += fmt::format("| {} ", markdownText(cell));
            rule += "|---";
        }
        table += &row == &rows.front() ? "|\n" + rule + "|\n" : "|\n";
    }
    return table + "\n";
}

std::string markdownList(const std::vector<std::string>& items, ListMark mark) {
    std::string list;
    for (std::size_t i = 0; i < items.size(); ++i)
        list +=
            fmt::format("{} {}\n", mark == ListMark::Dash ? "-" : fmt::format("{}.", i + 1), markdownText(items[i]));
    return list + "\n";
}

std::string markdownCode(const std::vector<std::string>& lines) {
    std::string block;
    for (const std::string& line : lines)
        block += (line.empty() ? "" : "    " + printable(line)) + "\n";
    return block + "\n";
}

} // namespace hotlab
