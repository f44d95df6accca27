#include "model/import/readers.h"

#include "model/base/text.h"
#include "model/placement/listed_owners.h"

#include <algorithm>
#include <charconv>
#include <map>

namespace hotlab {
namespace {

// A line of `redis-cli cluster nodes`: id, address, flags, its primary's id, ping, pong, epoch, link, then its slots.
constexpr std::size_t nodeIdDigits = 40;
constexpr std::size_t firstSlotWord = 8;

} // namespace

bool isClusterNodesLine(std::string_view line) {
    line = trimmed(line);
    return line.find(' ') == nodeIdDigits && line.find_first_not_of("0123456789abcdef") == nodeIdDigits &&
           line.find("connected") != std::string_view::npos && wordsOf(line).size() >= firstSlotWord;
}

ClusterFacts readClusterNodes(Lines& lines) {
    std::multimap<int, std::vector<std::string>> byFirstSlot; // the lines are in no order
    bool hasReplicas = false;
    while (const std::optional<std::string_view> line = lines.next()) {
        if (!isClusterNodesLine(*line))
            continue;
        const std::vector<std::string_view> words = wordsOf(*line);
        hasReplicas = hasReplicas || words[2].find("slave") != std::string_view::npos;
        std::vector<std::string> slots(words.begin() + firstSlotWord, words.end());
        std::erase_if(
            slots, [](const std::string& slot) { return slot.starts_with('['); }); // on its way, and still its owner's
        if (slots.empty())
            continue;
        int first = 0;
        std::from_chars(slots[0].data(), slots[0].data() + slots[0].size(), first);
        byFirstSlot.emplace(first, std::move(slots));
    }
    std::vector<std::string> entries;
    int shards = 0;
    for (const auto& [first, slots] : byFirstSlot)
        listOwned(shards++, slots, entries);
    listedSlots(entries);
    ClusterFacts facts{
        Kind::Redis, {{"/cluster/shards", static_cast<double>(shards)}, {"/cluster/slots", entries}}, {}};
    facts.notes.emplace_back(
        "The shards have the cluster's real slots, and are numbered in the order of their first slot.");
    if (hasReplicas)
        facts.notes.emplace_back(
            "Replicas are taken to serve no reads. If your clients send READONLY, set /cluster/replicas.");
    return facts;
}

} // namespace hotlab
