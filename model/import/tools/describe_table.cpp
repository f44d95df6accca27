#include "model/import/readers.h"

#include "model/base/limits.h"
#include "model/base/quantity.h"
#include "model/base/text.h"
#include "model/import/parse/json_text.h"
#include "model/systems/dynamodb/sizing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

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

} // namespace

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
    constexpr double leastOnDemand = 4;
    if (table.partitionsForBytes() > std::max(table.partitionsForUnits(), isOnDemand ? leastOnDemand : 1))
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

} // namespace hotlab
