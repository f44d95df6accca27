#include "model/import/readers.h"

#include "model/base/limits.h"
#include "model/base/quantity.h"
#include "model/base/text.h"
#include "model/import/json_text.h"
#include "model/systems/dynamodb/sizing.h"

#include <fmt/format.h>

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
          bytes(describedNumber(tier, "", "tablesizebytes") + describedNumber(tier, "", "indexsizebytes")),
          items(describedNumber(tier, "", "itemcount")) {}

    double itemBytes() const { return std::clamp<double>(std::round(bytes / items), 1, limits::dynamoItemBytes); }
    double partitionsForUnits() const {
        return dynamo::partitionsFor(std::max(rcu, warmReads), std::max(wcu, warmWrites));
    }
    double partitionsForBytes() const { return std::ceil(bytes / partitionBytes); }

    double rcu, wcu, warmReads, warmWrites, bytes, items;
};

/// Takes the largest.
void addIndex(const nlohmann::json& indexes, const DescribedTier& table, ClusterFacts& facts) {
    const auto largest = std::max_element(indexes.begin(), indexes.end(), [](const auto& a, const auto& b) {
        return DescribedTier(a).bytes < DescribedTier(b).bytes;
    });
    if (largest == indexes.end())
        return;
    const DescribedTier index(*largest);
    constexpr double values = 10000;
    facts.set.insert(facts.set.end(), {{"/cluster/index/key", std::string("status")},
                                       {"/cluster/index/values", values},
                                       {"/cluster/index/rcu", index.rcu},
                                       {"/cluster/index/wcu", index.wcu}});
    if (index.partitionsForUnits() > 0)
        facts.set.push_back(
            {"/cluster/index/partitions", std::max(index.partitionsForUnits(), index.partitionsForBytes())});
    if (index.items > 0 && table.items > 0)
        facts.set.insert(facts.set.end(),
                         {{"/cluster/index/entry_bytes", index.itemBytes()},
                          {"/cluster/index/writes_per_write", std::min(1.0, index.items / table.items)}});
    facts.notes.push_back(
        fmt::format("The index {} is taken to have {} evenly used values. If its key has few, such "
                    "as a status, set /cluster/index/values, since such an index may throttle the table.{}",
                    cited(jsonCell(jsonField(*largest, "indexname"))), formatCount(values),
                    indexes.size() > 1 ? " The smaller indexes are left out." : ""));
}

void addOnDemandMaximum(const nlohmann::json& table, ClusterFacts& facts) {
    const double reads = describedNumber(table, "ondemandthroughput", "maxreadrequestunits");
    const double writes = describedNumber(table, "ondemandthroughput", "maxwriterequestunits");
    const double least = std::min(reads, writes) > 0 ? std::min(reads, writes) : std::max(reads, writes);
    facts.set.push_back({"/cluster/max_on_demand_units", least});
    if (reads != writes)
        facts.notes.push_back(fmt::format(
            "The scenario has one on-demand maximum for reads and writes. It takes the one for {}, {} units.",
            least == reads ? "reads" : "writes", formatCount(least)));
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
        addOnDemandMaximum(described, facts);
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
    addIndex(jsonField(described, "globalsecondaryindexes"), table, facts);
    return facts;
}

} // namespace hotlab
