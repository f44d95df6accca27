#include "model/analysis/vocabulary.h"

#include "model/scenario/quantity.h"
#include "model/scenario/words.h"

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
    return key.size() <= 20 ? std::string(key) : std::string(cutUtf8(key, 18)) + "…";
}

std::string labelWithKey(const Field& field, const Settings& settings, KeyLength length) {
    if (!field.setting->perHotKey())
        return std::string(field.setting->label);
    const std::string& key = settings.workload.hotKeys[field.hotKey].key;
    return fmt::format("{} ({})", field.setting->label, length == KeyLength::Whole ? key : shortKey(key));
}

} // namespace hotlab
