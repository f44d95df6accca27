#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hotlab {

/// `unknown field; did you mean "skew"?`, with the known name that is the fewest edits away.
std::string unknownField(std::string_view name, const std::vector<std::string>& known);

} // namespace hotlab
