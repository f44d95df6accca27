#include "model/analysis/vocabulary.h"

#include "model/scenario/quantity.h"

#include <array>
#include <cctype>
#include <fmt/format.h>

namespace hotlab {

const Vocabulary& vocabularyOf(Kind kind) {
    static constexpr std::array<Vocabulary, 6> inOrderOfKind{{
        {"shard", "shards", "timing out", "hash", "/cluster/shards"},
        {"node", "nodes", "timing out", "token", "/cluster/shards"},
        {"partition", "partitions", "throttled", "hash", "/cluster/partitions", false, true},
        {"shard", "shards", "timing out", "slot", "/cluster/shards"},
        {"partition", "partitions", "lagging", "hash", "/cluster/shards", true},
        {"tablet server", "tablet servers", "timing out", "", "/cluster/shards"},
    }};
    return inOrderOfKind.at(static_cast<std::size_t>(kind));
}

std::string capitalized(std::string_view words) {
    std::string text(words);
    if (!text.empty())
        text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    return text;
}

std::string countOf(double count, std::string_view one, std::string_view many) {
    const std::string number = formatCount(count);
    return fmt::format("{} {}", number, number == "1" ? one : many);
}

std::string shortKey(std::string_view key) {
    std::size_t end = 18;
    if (key.size() <= end + 2)
        return std::string(key);
    while (end > 0 && (static_cast<unsigned char>(key[end]) & 0xC0U) == 0x80U)
        --end;
    return std::string(key.substr(0, end)) + "…";
}

} // namespace hotlab
