#include "model/import/readers.h"

#include "model/base/quantity.h"
#include "model/base/text.h"
#include "model/import/parse/number_cell.h"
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

/// One block of the output. Its first row holds only the token of a later row.
struct Datacenter {
    std::string name;
    std::map<std::string, RingNode> nodes = {};
    std::string announced = {};
    std::int64_t announcedLine = 0;

    bool holdsData() const {
        return std::ranges::any_of(nodes, [](const auto& node) { return node.second.ownsPercent != 0; });
    }
    bool isWhole() const {
        return announced.empty() || std::ranges::any_of(nodes, [&](const auto& node) {
                   return std::ranges::count(node.second.tokens, announced) > 0;
               });
    }
};

// A row is: address, rack, status, state, load in one or two words, owns, token. A long rack touches the status.
std::vector<Datacenter> readDatacenters(Lines& lines) {
    constexpr std::size_t fewestWords = 6;
    const auto isState = [](std::string_view word) { return isAmong(lowered(word), "normal leaving moving joining"); };
    std::vector<Datacenter> datacenters;
    std::string name;
    while (const std::optional<std::string_view> line = lines.next()) {
        const std::vector<std::string_view> words = wordsOf(*line);
        if (words.size() == 2 && words.front() == "Datacenter:")
            name = words.back();
        if (isRingHeader(*line))
            datacenters.push_back({name});
        if (datacenters.empty() || words.empty() || !isDigit(words.back().back()))
            continue;
        Datacenter& datacenter = datacenters.back();
        const auto state = std::ranges::find_if(words, isState);
        if (words.size() == 1 && datacenter.nodes.empty()) {
            datacenter.announced = words.front();
            datacenter.announcedLine = lines.number();
        } else if (words.size() >= fewestWords && state != words.end() && lowered(*state) == "joining") {
            datacenter.announced =
                words.back() == datacenter.announced ? "" : datacenter.announced; // it owns nothing yet
        } else if (words.size() >= fewestWords && state != words.end()) {
            RingNode& node = datacenter.nodes[std::string(words.front())];
            node.tokens.emplace_back(words.back());
            if (const std::string_view owns = words[words.size() - 2]; owns.ends_with('%'))
                node.ownsPercent = numberCellOf(owns.substr(0, owns.size() - 1)).pointFirst();
        }
    }
    return datacenters;
}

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

ClusterFacts readRing(Lines& lines) {
    const std::vector<Datacenter> datacenters = readDatacenters(lines);
    const auto taken = std::ranges::find_if(datacenters, &Datacenter::holdsData);
    if (taken == datacenters.end())
        throw InputError("it looks like nodetool ring, but has no row with a token of a node that owns any data");
    const std::map<std::string, RingNode>& nodes = taken->nodes;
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
    if (!taken->isWhole())
        throw lineError(taken->announcedLine, "the ring is cut short: no row has the token " + cited(taken->announced) +
                                                  "; save all of nodetool ring's output");
    constexpr double mostVnodes = 256;
    ClusterFacts facts{Kind::Cassandra,
                       {{"/cluster/shards", static_cast<double>(count)},
                        {"/cluster/vnodes", std::min(std::round(tokens / count), mostVnodes)},
                        {"/cluster/ring_tokens", entries}},
                       {}};
    addCopies(nodes, facts);
    if (datacenters.size() > 1)
        facts.notes.push_back(fmt::format("Only the first datacenter that owns any data is taken{}.",
                                          taken->name.empty() ? "" : ", " + cited(taken->name)));
    return facts;
}

} // namespace hotlab
