#include "model/base/suggestion.h"

#include "model/base/text.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace hotlab {
namespace {

std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

std::string unknownField(std::string_view name, const std::vector<std::string>& known) {
    const std::string typed = lowered(name.substr(0, 100));
    // A name that only lacks its unit, such as "reads", is nearer than its count of edits says.
    const auto distance = [&](const std::string& candidate) {
        if (candidate == "more_" + typed)
            return std::size_t{0};
        return candidate.starts_with(typed + "_") ? 1 : editDistance(typed, candidate);
    };
    return "unknown field; did you mean \"" + std::ranges::min(known, {}, distance) + "\"?";
}

} // namespace hotlab
