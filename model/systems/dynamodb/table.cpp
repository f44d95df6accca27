#include "model/systems/servers.h"

#include "model/base/input_error.h"
#include "model/systems/dynamodb/advice.h"
#include "model/systems/dynamodb/growth.h"
#include "model/systems/dynamodb/sizing.h"

#include <fmt/format.h>

namespace hotlab::systems {
namespace {

/// Assumed: every limit has at least this much slack.
constexpr double slackS = 1;
constexpr double hoursInAMonth = 730;

enum Throttle : std::size_t { KeyRange, Provisioned, AccountLimit, MaxOnDemand, ThrottleCount };

/// AWS's ThrottlingReason.
std::string_view reasonOf(TierIndex tier, Op op, Throttle throttle) {
    static const std::vector<std::string> reasons = [] {
        std::vector<std::string> all;
        for (const char* resource : {"TableRead", "TableWrite", "IndexRead", "IndexWrite"})
            for (const char* limit :
                 {"KeyRangeThroughput", "ProvisionedThroughput", "AccountLimit", "MaxOnDemandThroughput"})
                all.push_back(fmt::format("{}{}Exceeded", resource, limit));
        return all;
    }();
    return reasons[(2 * tier + op) * ThrottleCount + throttle];
}

Resource partitionCeiling(TierIndex tier, Op op) {
    return {.rule = Discipline::TokenBucket,
            .only = op,
            .perS = op == Read ? dynamo::partitionReadUnits : dynamo::partitionWriteUnits,
            .burstS = slackS,
            .unit = op == Read ? "read units" : "write units",
            .refusal = reasonOf(tier, op, KeyRange)};
}

/// The limit on a whole table or index, one way.
Resource tableLimit(const Cluster& cluster, TierIndex tier, Op op) {
    Resource limit = partitionCeiling(tier, op);
    limit.scope = Scope::Table;
    const auto set = [&](double perS, Throttle throttle, std::string_view name, std::string_view pointer) {
        limit.perS = perS;
        limit.refusal = reasonOf(tier, op, throttle);
        limit.name = name;
        limit.pointer = pointer;
    };
    if (cluster.billing == Billing::Provisioned) {
        limit.burstS = std::max(cluster.burstS, slackS);
        if (op == Read)
            set(cluster.rcu, Provisioned, "provisioned capacity", "/cluster/rcu");
        else if (tier == Index && cluster.index.wcu > 0)
            set(cluster.index.wcu, Provisioned, "provisioned capacity", "/cluster/index/wcu");
        else
            set(cluster.wcu, Provisioned, "provisioned capacity", "/cluster/wcu");
    } else if (cluster.maxOnDemandUnits > 0 && cluster.maxOnDemandUnits <= cluster.quotaUnits) {
        set(cluster.maxOnDemandUnits, MaxOnDemand, "on-demand maximum", "/cluster/max_on_demand_units");
    } else {
        set(cluster.quotaUnits, AccountLimit, "quota", "/cluster/quota_units");
    }
    return limit;
}

PlacementPtr tablePartitions(const Settings& settings) {
    return equalTokenRanges(static_cast<int>(dynamo::startingPartitions(settings.cluster)));
}

PlacementPtr indexPartitions(const Settings& settings) {
    const int partitions = settings.cluster.index.partitions;
    return partitions > 0 ? equalTokenRanges(partitions) : tablePartitions(settings);
}

Tier tableTier(const Cluster& cluster) {
    Tier table{.place = quickly<tablePartitions>, .splitAfterS = cluster.splitAfterS};
    for (const Op op : bothOps) {
        Resource limit = tableLimit(cluster, Table, op);
        table.resources.insert(table.resources.end(), {partitionCeiling(Table, op), limit});
        if (!cluster.adaptive && cluster.billing == Billing::Provisioned) {
            limit.scope = Scope::EqualShare;
            table.resources.push_back(limit);
        }
    }
    return table;
}

/// Assumed: each partition of an index may fall `buffer_s` behind before the table's writes are held back.
Tier indexTier(const Settings& settings) {
    const Cluster& cluster = settings.cluster;
    const GlobalIndex& index = cluster.index;
    Resource ceiling = partitionCeiling(Index, Write);
    ceiling.burstS += index.bufferS;
    return {.place = quickly<indexPartitions>,
            .resources = {ceiling, tableLimit(cluster, Index, Write)},
            .splitAfterS = cluster.splitAfterS,
            .keys = index.key == IndexKey::Time ? IndexKeys{"time", 1, index.saltN, settings.workload.timestampS}
                                                : IndexKeys{"status", index.values, index.saltN}};
}

Tariff tariffOf(const Cluster& cluster, const Plan& plan) {
    const Prices& prices = cluster.prices;
    if (cluster.billing == Billing::OnDemand) {
        const double millions = hoursInAMonth * 3600 / 1e6;
        const double writeUsd = millions * prices.millionWritesUsd;
        return {0, {millions * prices.millionReadsUsd, writeUsd, writeUsd}};
    }
    Tariff tariff;
    for (const Tier& tier : plan.tiers)
        for (const Op op : bothOps)
            if (const Resource* capacity = tier.tableLimitOn(op))
                tariff.fixedUsd +=
                    hoursInAMonth * capacity->perS * (op == Read ? prices.rcuHourUsd : prices.wcuHourUsd);
    return tariff;
}

void compileTable(const Settings& settings, Plan& plan) {
    const Cluster& cluster = settings.cluster;
    const Workload& workload = settings.workload;
    plan.tiers.push_back(tableTier(cluster));
    if (cluster.index.key != IndexKey::None)
        plan.tiers.push_back(indexTier(settings));
    for (std::size_t key = 0; key < plan.operations.size(); ++key) {
        const int bytes =
            key < workload.hotKeys.size() ? workload.itemBytesOf(workload.hotKeys[key]) : workload.itemBytes;
        plan.operations[key] = {Operation{dynamo::readUnits(bytes, cluster.strongReads)},
                                Operation{dynamo::writeUnits(bytes)}};
    }
    plan.tariff = tariffOf(cluster, plan);
}

void checkTable(const Settings& settings, int /*shardsBefore*/) {
    const Workload& workload = settings.workload;
    const std::string tooLarge = fmt::format("a DynamoDB item is at most {} bytes (400 KB)", limits::dynamoItemBytes);
    if (workload.itemBytes > limits::dynamoItemBytes)
        throw InputError("/workload/item_bytes", tooLarge);
    for (std::size_t index = 0; index < workload.hotKeys.size(); ++index)
        if (workload.hotKeys[index].itemBytes > limits::dynamoItemBytes)
            throw InputError(fmt::format("/workload/hot_keys/{}/item_bytes", index), tooLarge);
    if (const double partitions = dynamo::startingPartitions(settings.cluster); partitions > limits::shards)
        throw InputError("/cluster/partitions",
                         fmt::format("this rcu, wcu, pre-warming or peak needs {} partitions; at most {} are allowed",
                                     partitions, limits::shards));
}

std::vector<std::unique_ptr<Controller>> tableControllers() {
    std::vector<std::unique_ptr<Controller>> controllers;
    controllers.push_back(std::make_unique<dynamo::TableGrowth>());
    return controllers;
}

} // namespace

System dynamoDb() {
    return {.words = {.shard = "partition",
                      .shards = "partitions",
                      .failing = "throttled",
                      .sizePointer = "/cluster/partitions",
                      .hashNote = "a stand-in, since AWS does not publish it"},
            .compile = compileTable,
            .controllers = tableControllers,
            .check = checkTable,
            .levers = dynamo::tableLevers,
            .whyPlacesAreUnknown = "the model's hash only stands in for the real one",
            .warmUnitsForAShard = dynamo::partitionWriteUnits,
            .liftTableLimits = dynamo::liftTableLimits,
            .assumptions = dynamo::tableAssumptions};
}

} // namespace hotlab::systems
