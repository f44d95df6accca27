#include "model/base/text.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {

std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

std::string lowered(std::string_view text) {
    std::string lower(text);
    for (char& c : lower)
        if (c >= 'A' && c <= 'Z')
            c = static_cast<char>(c - 'A' + 'a');
    return lower;
}

std::vector<std::string_view> wordsOf(std::string_view text) {
    std::vector<std::string_view> words;
    for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(words.back().size())))
        words.push_back(text.substr(0, text.find_first_of(" \t")));
    return words;
}

bool isAmong(std::string_view word, std::string_view list) {
    if (word.empty() || word.find(' ') != std::string_view::npos)
        return false;
    for (std::size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1))
        if ((at == 0 || list[at - 1] == ' ') && (at + word.size() == list.size() || list[at + word.size()] == ' '))
            return true;
    return false;
}

bool holdsAnyOf(std::string_view text, std::string_view parts) {
    return std::ranges::any_of(wordsOf(parts),
                               [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

std::optional<std::string_view> takeQuoted(std::string_view& rest) {
    const std::size_t open = rest.find('"');
    std::size_t close = open + 1;
    while (open != std::string_view::npos && close < rest.size() && rest[close] != '"')
        close += rest[close] == '\\' ? 2 : 1;
    if (open == std::string_view::npos || close >= rest.size())
        return std::nullopt;
    const std::string_view text = rest.substr(open + 1, close - open - 1);
    rest.remove_prefix(close + 1);
    return text;
}

std::string_view cutUtf8(std::string_view text, std::size_t bytes) {
    while (bytes > 0 && bytes < text.size() && (static_cast<unsigned char>(text[bytes]) & 0xC0U) == 0x80U)
        --bytes;
    return text.substr(0, bytes);
}

std::string printable(std::string_view text) {
    std::string shown;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        shown += byte < 0x20 || byte == 0x7F ? fmt::format("\\x{:02x}", byte) : std::string(1, c);
    }
    return shown;
}

std::string cited(std::string_view text) {
    const std::string_view start = cutUtf8(text, 60);
    return fmt::format("\"{}{}\"", printable(start), start.size() < text.size() ? "…" : "");
}

} // namespace hotlab
