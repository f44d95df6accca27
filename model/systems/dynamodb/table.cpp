#include "model/systems/servers.h"

#include "model/base/input_error.h"
#include "model/systems/dynamodb/advice.h"
#include "model/systems/dynamodb/auto_scaler.h"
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
        const std::string_view name =
            cluster.autoScaling.targetShare > 0 ? "auto-scaled capacity" : "provisioned capacity";
        if (op == Read && tier == Index && cluster.index.rcu > 0)
            set(cluster.index.rcu, Provisioned, name, "/cluster/index/rcu");
        else if (op == Read)
            set(cluster.rcu, Provisioned, name, "/cluster/rcu");
        else if (tier == Index && cluster.index.wcu > 0)
            set(cluster.index.wcu, Provisioned, name, "/cluster/index/wcu");
        else
            set(cluster.wcu, Provisioned, name, "/cluster/wcu");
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
    Tier tier{.place = quickly<indexPartitions>,
              .resources = {ceiling, tableLimit(cluster, Index, Write)},
              .splitAfterS = cluster.splitAfterS,
              .keys = index.key == IndexKey::Time ? IndexKeys{"time", 1, index.saltN, settings.workload.timestampS}
                                                  : IndexKeys{"status", index.values, index.saltN, never, index.skew}};
    if (index.readsPerS > 0) {
        const double entryBytes = index.entryBytes > 0 ? index.entryBytes : settings.workload.itemBytes;
        tier.keys.queriesPerS = index.readsPerS;
        tier.keys.queryWork = dynamo::readUnits(entryBytes * settings.workload.itemsPerRead, false);
        tier.resources.insert(tier.resources.end(), {partitionCeiling(Index, Read), tableLimit(cluster, Index, Read)});
    }
    return tier;
}

Tariff tariffOf(const Cluster& cluster, const Plan& plan) {
    const Prices& prices = cluster.prices;
    Tariff tariff;
    double provisionedUsd = 0;
    for (std::size_t meter = 0; meter < MeterCount; ++meter) {
        const bool reads = opOfMeter(meter) == Read;
        tariff.ofUse[meter] = hoursInAMonth * 3600 / 1e6 * (reads ? prices.millionReadsUsd : prices.millionWritesUsd);
        tariff.ofCapacity[meter] = hoursInAMonth * (reads ? prices.rcuHourUsd : prices.wcuHourUsd);
        // An index that is not queried has no limit on its reads in the plan, but its capacity is still billed.
        if (const TierIndex tier = tierOfMeter(meter); tier < plan.tiers.size())
            provisionedUsd += tableLimit(cluster, tier, opOfMeter(meter)).perS * tariff.ofCapacity[meter];
    }
    if (cluster.billing == Billing::Provisioned)
        tariff.provisionedUsd = provisionedUsd;
    return tariff;
}

/// Assumed: the retry quota of the standard modes allows about one retry for five requests.
void useRetriesOf(Sdk sdk, RetryPolicy& retries) {
    constexpr double quotaShare = 0.2;
    const std::array inOrderOfSdk{retries,
                                  RetryPolicy{4, 1, Backoff::Jittered, retries.deadlineS, quotaShare},
                                  RetryPolicy{9, 0.025, Backoff::Jittered, retries.deadlineS},
                                  RetryPolicy{10, 0.05, Backoff::Doubling, retries.deadlineS},
                                  RetryPolicy{3, 1, Backoff::Jittered, retries.deadlineS, quotaShare},
                                  RetryPolicy{11, 0.025, Backoff::Doubling, retries.deadlineS}};
    retries = inOrderOfSdk.at(static_cast<std::size_t>(sdk));
}

void compileTable(const Settings& settings, Plan& plan) {
    const Cluster& cluster = settings.cluster;
    const GlobalIndex& index = cluster.index;
    plan.tiers.push_back(tableTier(cluster));
    if (index.key != IndexKey::None)
        plan.tiers.push_back(indexTier(settings));
    for (auto& [read, write] : plan.operations) {
        read.work = dynamo::readUnits(read.bytes, cluster.strongReads);
        read.unitBytes = dynamo::readUnitBytes;
        write.work = dynamo::writeUnits(write.bytes) * (1 + settings.workload.transactionShare);
        write.indexWork =
            index.writesPerWrite * dynamo::writeUnits(index.entryBytes > 0 ? index.entryBytes : write.bytes);
    }
    useRetriesOf(settings.client.sdk, plan.retries);
    plan.tariff = tariffOf(cluster, plan);
}

void usualTable(Settings& settings) {
    setTraffic(settings, "A DynamoDB table", {4000, 1000}, "user:42", {400, 250});
    settings.cluster.baseLatencyMs = 5;
    settings.client.sdk = Sdk::Standard;
}

void checkTable(const Settings& settings, int /*shardsBefore*/) {
    checkItemSizes(settings.workload, limits::dynamoItemBytes,
                   fmt::format("a DynamoDB item is at most {} bytes (400 KB)", limits::dynamoItemBytes));
    if (const double partitions = dynamo::startingPartitions(settings.cluster); partitions > limits::shards)
        throw InputError("/cluster/partitions",
                         fmt::format("this rcu, wcu, pre-warming or peak needs {} partitions; at most {} are allowed",
                                     partitions, limits::shards));
}

std::vector<std::unique_ptr<Controller>> tableControllers() {
    std::vector<std::unique_ptr<Controller>> controllers;
    controllers.push_back(std::make_unique<dynamo::TableGrowth>());
    controllers.push_back(std::make_unique<dynamo::AutoScaler>());
    return controllers;
}

} // namespace

System dynamoDb() {
    return {.words = {.shard = "partition",
                      .shards = "partitions",
                      .failing = "throttled",
                      .sizePointer = "/cluster/partitions",
                      .hashNote = "a stand-in, since AWS does not publish its hash"},
            .compile = compileTable,
            .usual = usualTable,
            .controllers = tableControllers,
            .check = checkTable,
            .levers = dynamo::tableLevers,
            .whyPlacesAreUnknown = "DynamoDB's real hash may put the keys on other partitions",
            .warmUnitsForAShard = dynamo::partitionWriteUnits,
            .assumptions = dynamo::tableAssumptions,
            .alarm =
                "Alarm on CloudWatch's WriteKeyRangeThroughputThrottleEvents and ReadKeyRangeThroughputThrottleEvents "
                "above 0, which mean a hot partition, and on WriteThrottleEvents and ReadThrottleEvents for any cause. "
                "A global index has its own metrics. Contributor Insights names the key."};
}

} // namespace hotlab::systems
