#include "model/import/readers.h"

#include "model/base/limits.h"
#include "model/base/quantity.h"
#include "model/base/text.h"
#include "model/import/parse/json_text.h"
#include "model/import/parse/number_cell.h"
#include "model/placement/listed_owners.h"
#include "model/systems/dynamodb/sizing.h"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>

// Reads what a system's own tool prints of its cluster, for `--cluster`.

namespace hotlab {
namespace {

/// A partition holds about this much.
constexpr double partitionBytes = 10e9;

/// 0 where it is missing, or is the -1 of no limit.
double describedNumber(const nlohmann::json& object, std::string_view group, std::string_view name) {
    const nlohmann::json& value = jsonField(group.empty() ? object : jsonField(object, group), name);
    return value.is_null() || jsonCell(value).starts_with("-1") ? 0 : jsonAmount(value, name);
}

/// Of a table or of one of its indexes.
struct DescribedTier {
    explicit DescribedTier(const nlohmann::json& tier)
        : rcu(describedNumber(tier, "provisionedthroughput", "readcapacityunits")),
          wcu(describedNumber(tier, "provisionedthroughput", "writecapacityunits")),
          warmReads(describedNumber(tier, "warmthroughput", "readunitspersecond")),
          warmWrites(describedNumber(tier, "warmthroughput", "writeunitspersecond")),
          maxReads(describedNumber(tier, "ondemandthroughput", "maxreadrequestunits")),
          maxWrites(describedNumber(tier, "ondemandthroughput", "maxwriterequestunits")),
          bytes(describedNumber(tier, "", "tablesizebytes") + describedNumber(tier, "", "indexsizebytes")),
          items(describedNumber(tier, "", "itemcount")) {}

    double itemBytes() const { return std::clamp<double>(std::round(bytes / items), 1, limits::dynamoItemBytes); }
    double partitionsForUnits() const {
        return dynamo::partitionsFor(std::max(rcu, warmReads), std::max(wcu, warmWrites));
    }
    double partitionsForBytes() const { return std::ceil(bytes / partitionBytes); }

    double rcu, wcu, warmReads, warmWrites, maxReads, maxWrites, bytes, items;
};

void addGlobalIndexes(const nlohmann::json& indexes, const DescribedTier& table, ClusterFacts& facts) {
    constexpr double values = 10000;
    if (!indexes.is_array() || indexes.empty())
        return;
    if (indexes.size() > limits::globalIndexes)
        throw InputError("/GlobalSecondaryIndexes",
                         fmt::format("at most {} global indexes are allowed", limits::globalIndexes));
    std::vector<std::string> names;
    for (const nlohmann::json& described : indexes) {
        const DescribedTier index(described);
        const auto set = [&](const char* row, const Value& value) {
            facts.set.push_back(
                {fieldAt(std::string("/cluster/index/") + row).movedTo({.index = names.size()}).pointer(), value});
        };
        set("key", std::string("status"));
        for (const auto& [row, value] : {std::pair{"values", values},
                                         {"rcu", index.rcu},
                                         {"wcu", index.wcu},
                                         {"warm_read_units", index.warmReads},
                                         {"warm_write_units", index.warmWrites},
                                         {"max_read_units", index.maxReads},
                                         {"max_write_units", index.maxWrites}})
            set(row, value);
        if (index.partitionsForUnits() > 0)
            set("partitions", std::max(index.partitionsForUnits(), index.partitionsForBytes()));
        // The counts are up to 6 hours old, so an index with no items may just be new.
        if (index.items > 0 && table.items > 0) {
            set("entry_bytes", index.itemBytes());
            set("writes_per_write", std::min(1.0, index.items / table.items));
        }
        names.push_back(cited(jsonCell(jsonField(described, "indexname"))));
    }
    facts.notes.push_back(
        fmt::format("The global indexes are, in this order: {}. Each is taken to have {} evenly used values. If a key "
                    "has few, such "
                    "as a status, set that index's values, since such an index may throttle the table.",
                    fmt::join(names, ", "), formatCount(values)));
}

ClusterFacts readDescribeTable(Lines& lines) {
    const nlohmann::json report = readJsonReport(lines);
    const nlohmann::json& described = jsonField(report, "table").is_null() ? report : jsonField(report, "table");
    if (!jsonField(described, "keyschema").is_array())
        throw InputError("this JSON has no Table with a KeySchema; give the output of `aws dynamodb describe-table`");
    const DescribedTier table(described);
    ClusterFacts facts{Kind::DynamoDb,
                       {{"/cluster/warm_read_units", table.warmReads}, {"/cluster/warm_write_units", table.warmWrites}},
                       {}};
    const bool isOnDemand =
        lowered(jsonCell(jsonField(jsonField(described, "billingmodesummary"), "billingmode"))) == "pay_per_request" ||
        table.wcu == 0;
    facts.set.push_back({"/cluster/billing", std::string(isOnDemand ? "on_demand" : "provisioned")});
    if (isOnDemand) {
        facts.set.insert(facts.set.end(),
                         {{"/cluster/max_read_units", table.maxReads}, {"/cluster/max_write_units", table.maxWrites}});
    } else {
        facts.set.insert(facts.set.end(), {{"/cluster/rcu", table.rcu}, {"/cluster/wcu", table.wcu}});
        facts.notes.emplace_back(
            "The capacity is what the table had when describe-table ran. That output does not show auto scaling.");
    }
    constexpr double minOnDemand = 4;
    if (table.partitionsForBytes() > std::max(table.partitionsForUnits(), isOnDemand ? minOnDemand : 1))
        facts.set.push_back({"/cluster/partitions", table.partitionsForBytes()});
    facts.notes.emplace_back("AWS does not give the number of partitions. The scenario has the fewest that the table's "
                             "throughput and size need.");
    if (table.items > 0)
        facts.set.push_back({"/workload/item_bytes", table.itemBytes()});
    addGlobalIndexes(jsonField(described, "globalsecondaryindexes"), table, facts);
    if (const nlohmann::json& local = jsonField(described, "localsecondaryindexes");
        local.is_array() && !local.empty()) {
        facts.set.push_back({"/cluster/local_indexes", static_cast<double>(local.size())});
        facts.notes.emplace_back(
            "Each local index is taken to hold every item whole, so a write costs its partition that much again.");
    }
    if (const nlohmann::json& schema = jsonField(described, "keyschema"); schema.size() == 1)
        facts.wholeItemKey = jsonCell(jsonField(schema.front(), "attributename"));
    return facts;
}

// A line of `redis-cli cluster nodes`: id, address, flags, its primary's id, ping, pong, epoch, link, then its slots.
constexpr std::size_t nodeIdDigits = 40;
constexpr std::size_t firstSlotWord = 8;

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
    constexpr std::size_t minWords = 6;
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
        } else if (words.size() >= minWords && state != words.end() && lowered(*state) == "joining") {
            datacenter.announced =
                words.back() == datacenter.announced ? "" : datacenter.announced; // it owns nothing yet
        } else if (words.size() >= minWords && state != words.end()) {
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
    constexpr double maxVnodes = 256;
    ClusterFacts facts{Kind::Cassandra,
                       {{"/cluster/shards", static_cast<double>(count)},
                        {"/cluster/vnodes", std::min(std::round(tokens / count), maxVnodes)},
                        {"/cluster/ring_tokens", entries}},
                       {}};
    addCopies(nodes, facts);
    if (datacenters.size() > 1)
        facts.notes.push_back(fmt::format("Only the first datacenter that owns any data is taken{}.",
                                          taken->name.empty() ? "" : ", " + cited(taken->name)));
    return facts;
}

ClusterFacts readClusterTool(RecognisedText& text) {
    switch (text.spec.format) {
    case Format::DescribeTable:
        return readDescribeTable(text.lines);
    case Format::ClusterNodes:
        return readClusterNodes(text.lines);
    case Format::Ring:
        return readRing(text.lines);
    case Format::ConsumerGroup:
        return readConsumerAssignment(text);
    default:
        throw InputError(text.firstLine + " is not the start of a cluster's description. Hotlab reads the output of "
                                          "aws dynamodb describe-table, redis-cli cluster "
                                          "nodes, nodetool ring and kafka-consumer-groups --describe");
    }
}

} // namespace

bool isClusterNodesLine(std::string_view line) {
    line = trimmed(line);
    return line.find(' ') == nodeIdDigits && line.find_first_not_of("0123456789abcdef") == nodeIdDigits &&
           line.find("connected") != std::string_view::npos && wordsOf(line).size() >= firstSlotWord;
}

bool isRingHeader(std::string_view line) {
    line = trimmed(line);
    return line.size() < 1000 && lowered(line).starts_with("address ") && lowered(line).ends_with(" token");
}

ClusterFacts readCluster(TextSource source) {
    RecognisedText text(std::move(source), {});
    if (text.firstLine.empty())
        throw InputError("it is empty");
    ClusterFacts facts = readClusterTool(text);
    for (const auto& [pointer, value] : facts.set)
        if (const Setting& setting = *fieldAt(pointer).setting; !setting.accepts(value))
            throw InputError(pointer, "must be " + setting.allowed());
    return facts;
}

} // namespace hotlab
