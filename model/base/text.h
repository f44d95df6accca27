#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Small jobs on text that readers and messages share.

namespace hotlab {

constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

std::string_view trimmed(std::string_view text);
/// ASCII letters only.
std::string lowered(std::string_view text);
std::vector<std::string_view> wordsOf(std::string_view text);
/// Whether the word is in `list`, whose words are separated by spaces.
bool isAmong(std::string_view word, std::string_view list);
/// Whether any of the words of `parts` stands anywhere in the text.
bool holdsAnyOf(std::string_view text, std::string_view parts);
/// Takes the next text in double quotes, inside which a backslash escapes a quote. Leaves `rest` as it is if there is
/// none, or if it never ends.
std::optional<std::string_view> takeQuoted(std::string_view& rest);

/// At most this many bytes, ending between characters.
std::string_view cutUtf8(std::string_view text, std::size_t bytes);
/// With control characters as \xNN, so that it stays one line and cannot steer a terminal.
std::string printable(std::string_view text);
/// A value as a message quotes it.
std::string cited(std::string_view text);

} // namespace hotlab
