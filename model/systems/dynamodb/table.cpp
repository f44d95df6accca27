#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/scenario/setting.h"
#include "model/systems/dynamodb/parts.h"
#include "model/systems/dynamodb/sizing.h"
#include "model/systems/servers.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>

namespace hotlab::systems {
namespace {

/// Assumed: every limit has at least this much slack.
constexpr double slackS = 1;
constexpr double hoursInAMonth = 730;
/// That one partition key's items and their local index entries may total.
constexpr double itemCollectionMb = 10'000;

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
    return reasons[((tier == Table ? 0 : 2) + op) * ThrottleCount + throttle];
}

Resource partitionCeiling(TierIndex tier, Op op) {
    return {.rule = Discipline::TokenBucket,
            .only = op,
            .perS = op == Read ? dynamo::partitionReadUnits : dynamo::partitionWriteUnits,
            .burstS = slackS,
            .unit = op == Read ? "read units" : "write units",
            .refusal = reasonOf(tier, op, KeyRange)};
}

/// A number of units a second, and the row of the settings table that gives it. 0 is not set.
struct Units {
    double perS = 0;
    std::string_view pointer;
};

/// An index has the table's unless it has its own.
Units provisionedUnits(const Cluster& cluster, TierIndex tier, Op op) {
    if (tier != Table) {
        const GlobalIndex& index = cluster.indexes[tier - 1];
        if (const Units own =
                op == Read ? Units{index.rcu, "/cluster/index/rcu"} : Units{index.wcu, "/cluster/index/wcu"};
            own.perS > 0)
            return own;
    }
    return op == Read ? Units{cluster.rcu, "/cluster/rcu"} : Units{cluster.wcu, "/cluster/wcu"};
}

Units onDemandMaximum(const Cluster& cluster, TierIndex tier, Op op) {
    const Units ofBoth{cluster.maxOnDemandUnits, "/cluster/max_on_demand_units"};
    if (tier != Table) {
        const GlobalIndex& index = cluster.indexes[tier - 1];
        const Units own = op == Read ? Units{index.maxReadUnits, "/cluster/index/max_read_units"}
                                     : Units{index.maxWriteUnits, "/cluster/index/max_write_units"};
        return own.perS > 0 ? own : ofBoth;
    }
    const Units own = op == Read ? Units{cluster.maxReadUnits, "/cluster/max_read_units"}
                                 : Units{cluster.maxWriteUnits, "/cluster/max_write_units"};
    return own.perS > 0 && (ofBoth.perS == 0 || own.perS < ofBoth.perS) ? own : ofBoth;
}

/// The limit on a whole table or index, one way.
Resource tableLimit(const Cluster& cluster, TierIndex tier, Op op) {
    Resource limit = partitionCeiling(tier, op);
    limit.scope = Scope::Table;
    const auto set = [&](Units units, Throttle throttle, std::string_view name) {
        limit.perS = units.perS;
        limit.pointer = units.pointer;
        limit.refusal = reasonOf(tier, op, throttle);
        limit.name = name;
    };
    if (cluster.billing == Billing::Provisioned) {
        limit.burstS = std::max(cluster.burstS, slackS);
        limit.bank = limit.burstS > slackS ? "burst bank" : "";
        limit.isPrepaid = true;
        set(provisionedUnits(cluster, tier, op), Provisioned,
            cluster.autoScaling.targetShare > 0 ? "auto-scaled capacity" : "provisioned capacity");
    } else if (const Units most = onDemandMaximum(cluster, tier, op);
               most.perS > 0 && most.perS <= cluster.quotaUnits) {
        set(most, MaxOnDemand, "on-demand maximum");
    } else {
        set({cluster.quotaUnits, "/cluster/quota_units"}, AccountLimit, "quota");
    }
    return limit;
}

PlacementPtr tablePartitions(const Settings& settings) {
    return equalTokenRanges(static_cast<int>(dynamo::startingPartitions(settings.cluster)));
}

PlacementPtr indexPartitions(const Settings& settings, TierIndex tier, const Checkpoint& /*checkpoint*/) {
    return equalTokenRanges(
        static_cast<int>(dynamo::startingPartitions(settings.cluster, settings.cluster.indexes[tier - 1])));
}

Tier tableTier(const Cluster& cluster) {
    Tier table{.place = placeWith<tablePartitions>, .splitAfterS = cluster.splitAfterS};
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
Tier indexTier(const Settings& settings, TierIndex number) {
    const Cluster& cluster = settings.cluster;
    const GlobalIndex& index = cluster.indexes[number - 1];
    const Workload& workload = settings.families.front().workload;
    Tier tier{.name = indexName(cluster, number - 1)};
    if (index.key == IndexKey::None)
        return tier;
    tier.place = indexPartitions;
    tier.splitAfterS = cluster.splitAfterS;
    for (const Op op : {Write, Read})
        tier.resources.insert(tier.resources.end(), {partitionCeiling(number, op), tableLimit(cluster, number, op)});
    tier.resources.front().burstS += index.bufferS;
    tier.keys = index.key == IndexKey::Time ? IndexKeys{"time", 1, index.saltN, workload.timestampS}
                                            : IndexKeys{"status", index.values, index.saltN, never, index.skew};
    const double entryBytes = index.entryBytes > 0 ? index.entryBytes : workload.itemBytes;
    tier.keys.queriesPerS = index.readsPerS;
    tier.keys.query = {number, dynamo::readUnits(entryBytes * workload.itemsPerRead, false)};
    return tier;
}

Bill billFor(const Cluster& cluster, const UnitUse& units) {
    const Prices& prices = cluster.prices;
    const auto forUse = [&](const PerOp<double>& perS) {
        return hoursInAMonth * 3600 / 1e6 *
               (perS[Read] * prices.millionReadsUsd + perS[Write] * prices.millionWritesUsd);
    };
    const auto forCapacity = [&](const PerOp<double>& perS) {
        return hoursInAMonth * (perS[Read] * prices.rcuHourUsd + perS[Write] * prices.wcuHourUsd);
    };
    constexpr double notably = 1.001;
    PerOp<double> unserved{};
    PerOp<double> lacking{};
    for (const Op op : bothOps) {
        const double servable =
            units.isAlwaysPrepaid ? std::min(units.consumed[op], units.prepaid[op]) : units.consumed[op];
        if (units.asked[op] > notably * servable) {
            unserved[op] = units.asked[op] - servable;
            lacking[op] = std::max(0.0, units.peak[op] - units.prepaid[op]);
        }
    }
    const double usd = forUse(units.metered) + forCapacity(units.prepaid);
    return {usd, forUse(units.consumed), forCapacity(units.isAlwaysPrepaid ? units.prepaid : units.peak),
            usd + (units.isAlwaysPrepaid ? forCapacity(lacking) : forUse(unserved))};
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
    plan.tiers.push_back(tableTier(cluster));
    while (plan.tiers.size() <= cluster.indexes.size())
        plan.tiers.push_back(indexTier(settings, plan.tiers.size()));
    const std::vector<TierIndex> indexes = plan.indexes();
    for (const Source& source : sourcesOf(settings)) {
        auto& [read, write] = plan.operations[source.number];
        const double itemUnits = dynamo::writeUnits(write.own().bytes) * source.writeUnitsFactor();
        read.own().work = dynamo::readUnits(read.own().bytes, cluster.strongReads) * source.readUnitsFactor();
        read.own().unitBytes = dynamo::readUnitBytes;
        read.own().unitWork = dynamo::readUnits(1, cluster.strongReads);
        write.own().work = itemUnits * (source.transactionFactor() + cluster.localIndexes);
        for (const TierIndex tier : indexes) {
            const GlobalIndex& index = cluster.indexes[tier - 1];
            write.charges.push_back(
                {tier,
                 index.writesPerWrite * (index.entryBytes > 0 ? dynamo::writeUnits(index.entryBytes) : itemUnits)});
        }
    }
    if (cluster.localIndexes > 0) {
        // Assumed: a local index projects the whole item.
        plan.tiers[Table].keepsNamesWhole = true;
        plan.contents.entriesOfAnItem = 1 + cluster.localIndexes;
        plan.contents.fullMb = itemCollectionMb;
        plan.contents.mostMb = std::min(plan.contents.mostMb, itemCollectionMb);
    }
    useRetriesOf(settings.client.sdk, plan.retries);
}

void fillTableTemplate(Settings& settings) {
    setTraffic(settings, "A DynamoDB table", {4000, 1000}, "user:42", {400, 250});
    settings.cluster.baseLatencyMs = 5;
    settings.client.sdk = Sdk::Standard;
}

void checkTable(const Settings& settings, int /*shardsBefore*/) {
    checkItemSizes(settings, limits::dynamoItemBytes,
                   fmt::format("a DynamoDB item is at most {} bytes (400 KB)", limits::dynamoItemBytes));
    if (const double partitions = dynamo::startingPartitions(settings.cluster); partitions > limits::shards)
        throw InputError("/cluster/partitions",
                         fmt::format("this rcu, wcu, pre-warming or peak needs {} partitions; at most {} are allowed",
                                     partitions, limits::shards));
    for (std::size_t index = 0; index < settings.cluster.indexes.size(); ++index) {
        const GlobalIndex& its = settings.cluster.indexes[index];
        if (const double partitions = dynamo::partitionsFor(its.warmReadUnits, its.warmWriteUnits);
            partitions > limits::shards) {
            const bool byReads = dynamo::partitionsFor(its.warmReadUnits, 0) == partitions;
            throw InputError(fieldAt(byReads ? "/cluster/index/warm_read_units" : "/cluster/index/warm_write_units")
                                 .movedTo({.index = index})
                                 .pointer(),
                             fmt::format("this pre-warming needs {} partitions; at most {} are allowed", partitions,
                                         limits::shards));
        }
    }
}

} // namespace

System dynamoDb() {
    return {
        .words = {.shard = "partition",
                  .shards = "partitions",
                  .failing = "throttled",
                  .sizePointer = "/cluster/partitions",
                  .vendor = "AWS",
                  .batching = "BatchGetItem saves calls, not units",
                  .units = {"RCU", "WCU"},
                  .hashNote = "a stand-in, since AWS does not publish its hash"},
        .compile = compileTable,
        .fillTemplate = fillTableTemplate,
        .controllers = dynamo::tableControllers,
        .check = checkTable,
        .bill = billFor,
        .levers = dynamo::tableLevers,
        .whyPlacesAreUnknown = "DynamoDB's real hash may put the keys on other partitions",
        .warmUnitsForAShard = dynamo::partitionWriteUnits,
        .feeUsd = dynamo::preWarmingUsd,
        .assumptions = dynamo::tableAssumptions,
        .handOff = {
            .steps = dynamo::tableSteps,
            .salts = "BatchGetItem may leave some salts in UnprocessedKeys. Fetch those again before you answer.",
            .increments = "The SDKs resend an UpdateItem by themselves. Turn that off for increments, or send each in "
                          "a transaction with a ClientRequestToken, at twice the write units.",
            .overwrites = "Add a ConditionExpression that the stored time is older.",
            .alarm =
                "Alarm on CloudWatch's WriteKeyRangeThroughputThrottleEvents and ReadKeyRangeThroughputThrottleEvents "
                "above 0, which mean a hot partition, and on WriteThrottleEvents and ReadThrottleEvents for any cause. "
                "A global index has its own metrics. Contributor Insights names the key."}};
}

} // namespace hotlab::systems
