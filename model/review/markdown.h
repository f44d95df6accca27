#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hotlab {

/// Text that reads as itself in CommonMark and in GitHub's dialect, anywhere but at the start of a line.
std::string markdownText(std::string_view text);

/// The first row is the header. The cells are plain text.
std::string markdownTable(const std::vector<std::vector<std::string>>& rows);

enum class ListMark : std::uint8_t { Dash, Number };

/// The items are plain text.
std::string markdownList(const std::vector<std::string>& items, ListMark mark = ListMark::Dash);

/// An indented block, which nothing in its lines can end. It must not follow a list.
std::string markdownCode(const std::vector<std::string>& lines);

} // namespace hotlab
