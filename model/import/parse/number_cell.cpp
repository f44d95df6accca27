#include "model/import/parse/number_cell.h"

#include "model/base/text.h"

#include <algorithm>
#include <cmath>
#include <fast_float/fast_float.h>

namespace hotlab {
namespace {

std::optional<double> plainNumber(std::string_view text) {
    if (text.empty() || !(isDigit(text.front()) || text.front() == '.'))
        return std::nullopt;
    double value = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    const bool isNumber = error == std::errc{} && end == text.data() + text.size() && std::isfinite(value);
    return isNumber ? std::optional(value) : std::nullopt;
}

/// Groups are of three digits; in India, all but the last are of two.
std::optional<std::string> withoutGrouping(std::string_view whole, char mark) {
    std::vector<std::string> groups(1);
    for (const char c : whole) {
        if (c == mark || c == ' ')
            groups.emplace_back();
        else
            groups.back() += c;
    }
    std::string digits = groups.front();
    if (groups.size() > 1 && (digits.empty() || digits.size() > 3 || digits[0] == '0' || groups.back().size() != 3))
        return std::nullopt;
    for (std::size_t index = 1; index < groups.size(); ++index) {
        if (groups[index].size() != 3 && groups[index].size() != 2)
            return std::nullopt;
        digits += groups[index];
    }
    return groups.size() == 1 || std::ranges::all_of(digits, isDigit) ? std::optional(digits) : std::nullopt;
}

std::optional<double> markedNumber(std::string_view text, char decimalMark, char groupMark) {
    const std::size_t at = text.find(decimalMark);
    std::optional<std::string> digits = withoutGrouping(text.substr(0, at), groupMark);
    if (digits && at != std::string_view::npos)
        digits->append(".").append(text.substr(at + 1));
    return digits ? plainNumber(*digits) : std::nullopt;
}

} // namespace

NumberCell numberCellOf(std::string_view text) {
    if (text.size() > 64)
        return {};
    // Most cells of a long log are digits, or a Unix time whose point cannot separate thousands.
    const auto digits = static_cast<std::size_t>(std::ranges::find_if_not(text, isDigit) - text.begin());
    if (digits == text.size() ||
        (digits > 3 && text[digits] == '.' && std::ranges::all_of(text.substr(digits + 1), isDigit))) {
        const std::optional<double> number = plainNumber(text);
        return {number, digits == text.size() ? number : std::nullopt};
    }
    std::string spaced(text);
    for (const std::string_view mark : {"\u00a0", "\u202f", "\u2009", "\u2019", "'"})
        for (std::size_t at = spaced.find(mark); at != std::string::npos; at = spaced.find(mark, at))
            spaced.replace(at, mark.size(), " ");
    text = trimmed(spaced);
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    return {markedNumber(text, '.', ','), markedNumber(text, ',', '.')};
}

bool isRoundedBySpreadsheet(std::string_view text) {
    constexpr std::size_t longestMantissa = 11;
    const std::size_t sign = text.size() - 3;
    return text.size() >= 5 && sign - 1 <= longestMantissa && text[sign] == '+' &&
           (text[sign - 1] == 'E' || text[sign - 1] == 'e') && text[sign + 1] != '0' && numberCellOf(text).isNumber();
}

} // namespace hotlab
