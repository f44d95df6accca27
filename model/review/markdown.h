#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hotlab {

/// Text that reads as itself in CommonMark and in GitHub's dialect, anywhere but at the start of a line.
std::string markdownText(std::string_view text);

/// The first row is the header. The cells are plain text.
std::string markdownTable(const std::vector<std::vector<std::string>>& rows);

/// The items are plain text.
std::string markdownList(const std::vector<std::string>& items);

} // namespace hotlab
