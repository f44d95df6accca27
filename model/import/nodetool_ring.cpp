#include "model/import/readers.h"

#include "model/base/quantity.h"
#include "model/base/text.h"
#include "model/import/number_cell.h"
#include "model/placement/listed_owners.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>

namespace hotlab {
namespace {

struct RingNode {
    std::vector<std::string> tokens;
    std::optional<double> ownsPercent;
};

/// With a keyspace, Owns counts each copy, so it adds up to 100% for each.
void addCopies(const std::map<std::string, RingNode>& nodes, ClusterFacts& facts) {
    constexpr double usualCopies = 3;
    double percent = 0;
    for (const auto& [address, node] : nodes)
        percent += node.ownsPercent.value_or(0);
    const double copies =
        std::min(percent >= 50 ? std::round(percent / 100) : usualCopies, static_cast<double>(nodes.size()));
    facts.set.push_back({"/cluster/replicas", copies});
    facts.notes.push_back(
        fmt::format("The nodes have the ring's real tokens, and each key has {}, {}. Racks are not modelled.",
                    countOf(copies, "copy", "copies"),
                    percent >= 50 ? "judging by the sum of the Owns column"
                                  : "which is a guess; give nodetool ring a keyspace to get the real number"));
}

} // namespace

bool isRingHeader(std::string_view line) {
    line = trimmed(line);
    return line.size() < 1000 && lowered(line).starts_with("address ") && lowered(line).ends_with(" token");
}

// A row is: address, rack, status, state, load in one or two words, owns, token. A long rack touches the status.
ClusterFacts readRing(Lines& lines) {
    constexpr std::size_t fewestWords = 6;
    const auto hasTokens = [](std::string_view state) { return isAmong(lowered(state), "normal leaving moving"); };
    std::map<std::string, RingNode> nodes;
    int datacenters = 0;
    while (const std::optional<std::string_view> line = lines.next()) {
        datacenters += isRingHeader(*line) ? 1 : 0;
        const std::vector<std::string_view> words = wordsOf(*line);
        if (datacenters > 1 || words.size() < fewestWords || !isDigit(words.back().back()) ||
            std::ranges::none_of(words, hasTokens))
            continue;
        RingNode& node = nodes[std::string(words.front())];
        node.tokens.emplace_back(words.back());
        if (const std::string_view owns = words[words.size() - 2]; owns.ends_with('%'))
            node.ownsPercent = numberCellOf(owns.substr(0, owns.size() - 1)).pointFirst();
    }
    if (nodes.empty())
        throw InputError("it looks like nodetool ring, but has no row with a token");
    std::vector<std::string> entries;
    int count = 0;
    for (const auto& [address, node] : nodes)
        listOwned(count++, node.tokens, entries);
    double tokens = 0;
    try {
        tokens = static_cast<double>(listedTokens(entries).size());
    } catch (const InputError& error) {
        throw InputError("its tokens must be those of Murmur3Partitioner, each given once", error.what());
    }
    constexpr double mostVnodes = 256;
    ClusterFacts facts{Kind::Cassandra,
                       {{"/cluster/shards", static_cast<double>(count)},
                        {"/cluster/vnodes", std::min(std::round(tokens / count), mostVnodes)},
                        {"/cluster/ring_tokens", entries}},
                       {}};
    addCopies(nodes, facts);
    if (datacenters > 1)
        facts.notes.emplace_back("Only the first datacenter is taken.");
    return facts;
}

} // namespace hotlab
