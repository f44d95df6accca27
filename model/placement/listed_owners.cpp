#include "model/placement/listed_owners.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/placement/hashes.h"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>
#include <set>
#include <utility>

namespace hotlab {
namespace {

std::optional<std::int64_t> signedWholeOf(std::string_view text) {
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

/// Calls `take(owner, word)`, which returns whether it could read the word.
template <typename Take>
void forEachOwned(std::span<const std::string> entries, std::string_view pointer, std::string_view example, Take take) {
    std::set<std::int64_t> owners;
    for (const std::string_view entry : entries) {
        const std::size_t colon = entry.find(':');
        const std::int64_t owner = signedWholeOf(trimmed(entry.substr(0, colon))).value_or(-1);
        const std::vector<std::string_view> words = wordsOf(entry.substr(colon + 1));
        if (colon == std::string_view::npos || owner < 0 || owner >= limits::shards || words.empty() ||
            !std::ranges::all_of(words, [&](std::string_view word) { return take(static_cast<int>(owner), word); }))
            throw InputError(pointer, fmt::format("{} is not an entry like \"{}\"", cited(entry), example));
        owners.insert(owner);
    }
    if (!owners.empty() && *owners.rbegin() >= std::ssize(owners))
        throw InputError(pointer, "the entries' numbers must start at 0 and leave none out");
}

} // namespace

std::vector<int> listedSlots(std::span<const std::string> entries) {
    constexpr std::string_view pointer = "/cluster/slots";
    std::vector<int> owners(redisSlots, -1);
    forEachOwned(entries, pointer, "0: 0-99 101", [&](int owner, std::string_view word) {
        const std::size_t dash = word.find('-');
        const std::int64_t first = signedWholeOf(word.substr(0, dash)).value_or(-1);
        const std::int64_t last = signedWholeOf(word.substr(dash + 1)).value_or(-1);
        if (first < 0 || last < first || last >= redisSlots)
            return false;
        for (std::int64_t slot = first; slot <= last; ++slot)
            if (std::exchange(owners[slot], owner) >= 0)
                throw InputError(pointer, fmt::format("slot {} is listed twice", slot));
        return true;
    });
    if (const auto free = std::ranges::find(owners, -1); free != owners.end())
        throw InputError(pointer,
                         fmt::format("slot {} has no shard; all {} need one", free - owners.begin(), redisSlots));
    return owners;
}

std::vector<RingToken> listedTokens(std::span<const std::string> entries) {
    constexpr std::string_view pointer = "/cluster/ring_tokens";
    std::vector<RingToken> tokens;
    forEachOwned(entries, pointer, "0: -7301 2044", [&](int node, std::string_view word) {
        const std::optional<std::int64_t> token = signedWholeOf(word);
        tokens.push_back({offsetOfToken(token.value_or(0)), node});
        return token.has_value();
    });
    std::ranges::sort(tokens, {}, &RingToken::offset);
    if (const auto twice = std::ranges::adjacent_find(tokens, {}, &RingToken::offset); twice != tokens.end())
        throw InputError(pointer, fmt::format("a token of node {} is listed twice", twice->node));
    return tokens;
}

void listOwned(int owner, std::span<const std::string> words, std::vector<std::string>& entries) {
    for (const std::string& word : words) {
        if (&word == words.data() || entries.back().size() + word.size() >= limits::textBytes)
            entries.push_back(fmt::format("{}:", owner));
        entries.back() += " " + word;
    }
}

} // namespace hotlab
