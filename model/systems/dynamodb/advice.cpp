#include "model/base/limits.h"
#include "model/base/quantity.h"
#include "model/scenario/setting.h"
#include "model/systems/dynamodb/parts.h"
#include "model/systems/dynamodb/sizing.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab::dynamo {
namespace {

std::vector<std::string> limitsRaised(const Cluster& before, const Cluster& after) {
    std::vector<std::string> raised;
    const auto note = [&](double was, double is, std::string_view words) {
        if (is != was)
            raised.push_back(fmt::format(fmt::runtime(words), formatCount(is)));
    };
    note(before.wcu, after.wcu, "{} WCU");
    note(before.rcu, after.rcu, "{} RCU");
    for (std::size_t index = 0; index < after.indexes.size(); ++index) {
        const std::string name = indexName(after, index);
        note(before.indexes[index].wcu, after.indexes[index].wcu, "{} WCU for " + name);
        note(before.indexes[index].rcu, after.indexes[index].rcu, "{} RCU for " + name);
        note(before.indexes[index].maxWriteUnits, after.indexes[index].maxWriteUnits,
             "a maximum of {} write units for " + name);
        note(before.indexes[index].maxReadUnits, after.indexes[index].maxReadUnits,
             "a maximum of {} read units for " + name);
    }
    note(before.maxOnDemandUnits, after.maxOnDemandUnits, "an on-demand maximum of {} units");
    note(before.maxWriteUnits, after.maxWriteUnits, "a maximum of {} write units");
    note(before.maxReadUnits, after.maxReadUnits, "a maximum of {} read units");
    return raised;
}

std::string tableWords(const Cluster& before, const Cluster& after) {
    const std::vector<std::string> raised = limitsRaised(before, after);
    if (raised.empty())
        return fmt::format("add capacity, to a quota of {} units", formatCount(after.quotaUnits));
    const bool scales = after.billing == Billing::Provisioned && after.autoScaling.targetShare > 0;
    return fmt::format("{} {}", scales ? "raise auto scaling's minimum to" : "add capacity, to",
                       fmt::join(raised, " and "));
}

/// The quota bounds provisioned capacity too, and auto scaling's maximum cannot be under its minimum.
void makeRoomForCapacity(Settings& settings, double /*rung*/) {
    Cluster& cluster = settings.cluster;
    if (cluster.billing != Billing::Provisioned)
        return;
    double units = std::max(cluster.rcu, cluster.wcu);
    for (const GlobalIndex& index : cluster.indexes)
        units = std::max({units, index.rcu, index.wcu});
    cluster.quotaUnits = std::max(cluster.quotaUnits, units);
    if (cluster.autoScaling.targetShare > 0)
        cluster.autoScaling.maxUnits = std::max(cluster.autoScaling.maxUnits, units);
}

std::vector<double> warmPartitionsAbove(double before, const Cluster& cluster, const Trouble& trouble) {
    constexpr double roomForLuck = 32; // times the partitions that the traffic fills, for salts to miss each other
    const double most = std::min<double>(roomForLuck * before * std::max(1.0, trouble.meanLoad), limits::shards);
    std::vector<double> partitions = wholeRungs(before + 1, most, 0.15);
    if (const double withinQuota = std::floor(cluster.quotaUnits / partitionWriteUnits);
        withinQuota > before && withinQuota < most)
        partitions.insert(std::ranges::lower_bound(partitions, withinQuota), withinQuota);
    return partitions;
}

/// Pre-warming is capped by the table's quota, so going past that raises it too.
void warmUp(double& warmWriteUnits, double partitions, Cluster& cluster) {
    warmWriteUnits = std::max(warmWriteUnits, partitions * partitionWriteUnits);
    cluster.quotaUnits = std::max(cluster.quotaUnits, warmWriteUnits);
}

/// The model gives such an index as many partitions as the table. A real one has a warm throughput of its own.
bool followsTheTable(const GlobalIndex& index) {
    return index.key != IndexKey::None && index.partitions == 0;
}

Lever preWarming(const Cluster& cluster, const Trouble& trouble) {
    return {Remedy::Shards, warmPartitionsAbove(startingPartitions(cluster), cluster, trouble),
            [](Settings& settings, double count) {
                warmUp(settings.cluster.warmWriteUnits, count, settings.cluster);
                for (GlobalIndex& index : settings.cluster.indexes)
                    if (followsTheTable(index))
                        warmUp(index.warmWriteUnits, count, settings.cluster);
            },
            [indexes = std::ranges::count_if(cluster.indexes, followsTheTable)](const Settings& settings) {
                return fmt::format("pre-warm the table{} to {} write units a second",
                                   indexes > 1 ? " and its indexes" : (indexes > 0 ? " and its index" : ""),
                                   formatCount(settings.cluster.warmWriteUnits));
            }};
}

void addIndexLevers(std::vector<Lever>& levers, const Cluster& cluster, std::size_t index, const Trouble& trouble) {
    const std::string name = indexName(cluster, index);
    levers.push_back(numberLever(Remedy::IndexSalt, fieldAt("/cluster/index/salt_n").movedTo({.index = index}),
                                 wholeRungs(cluster.indexes[index].saltN + 1, 1024, 0),
                                 fmt::format("salt {}'s key with N = ", name)));
    levers.back().overshoots = true;
    levers.back().subject = {1 + index};
    levers.push_back(
        {.remedy = Remedy::Shards,
         .rungs = warmPartitionsAbove(startingPartitions(cluster, cluster.indexes[index]), cluster, trouble),
         .pull =
             [index](Settings& settings, double count) {
                 warmUp(settings.cluster.indexes[index].warmWriteUnits, count, settings.cluster);
             },
         .words =
             [index, name](const Settings& settings) {
                 return fmt::format("pre-warm {} to {} write units a second", name,
                                    formatCount(settings.cluster.indexes[index].warmWriteUnits));
             },
         .subject = {1 + index}});
}

void addBillingLevers(std::vector<Lever>& levers, const Cluster& cluster) {
    const double before = cluster.autoScaling.targetShare;
    std::vector<double> targets{0.7, 0.6, 0.5, 0.4, 0.3, 0.2}; // from the console's default to the lowest allowed
    std::erase_if(targets, [before](double share) { return before > 0 && share >= before; });
    levers.push_back(
        numberLever(Remedy::Billing, fieldAt("/cluster/auto_scaling/target_share"), targets,
                    before > 0 ? "lower auto scaling's target to " : "turn on auto scaling, with a target of "));
    // A table keeps the partitions that its provisioned capacity gave it, which its warm throughput shows.
    levers.push_back({Remedy::Billing,
                      {startingPartitions(cluster)},
                      [](Settings& settings, double partitions) {
                          settings.cluster.billing = Billing::OnDemand;
                          if (startingPartitions(settings.cluster) < partitions)
                              settings.cluster.warmWriteUnits = partitions * partitionWriteUnits;
                      },
                      [](const Settings&) { return "switch to on-demand billing"; }});
}

} // namespace

std::vector<Lever> tableLevers(const Settings& now, const Trouble& trouble) {
    const Cluster& cluster = now.cluster;
    std::vector<Lever> levers;
    for (std::size_t index = 0; index < cluster.indexes.size(); ++index)
        if (cluster.indexes[index].key != IndexKey::None)
            addIndexLevers(levers, cluster, index, trouble);
    levers.push_back(preWarming(cluster, trouble));
    if (cluster.billing == Billing::Provisioned)
        addBillingLevers(levers, cluster);
    levers.push_back({Remedy::Table, {1}, makeRoomForCapacity, [cluster](const Settings& settings) {
                          return tableWords(cluster, settings.cluster);
                      }});
    return levers;
}

std::vector<std::string> tableSteps(const Settings& from, const Settings& to) {
    const Cluster& was = from.cluster;
    const Cluster& is = to.cluster;
    std::vector<std::string> steps;
    if (is.quotaUnits > was.quotaUnits)
        steps.push_back(fmt::format("Ask AWS for a table quota of {} units a second, and wait until it is granted.",
                                    formatCount(is.quotaUnits)));
    if (is.billing != was.billing)
        steps.push_back(fmt::format("Switch the table to {} billing.",
                                    is.billing == Billing::OnDemand ? "on-demand" : "provisioned"));
    if (!limitsRaised(was, is).empty())
        steps.push_back(fmt::format("In the table's settings, {}.", tableWords(was, is)));
    if (is.autoScaling != was.autoScaling)
        steps.push_back(fmt::format("Set auto scaling to a target of {} and a maximum of {} units: for reads and for "
                                    "writes, on the table and on each index.",
                                    formatPercent(is.autoScaling.targetShare), formatCount(is.autoScaling.maxUnits)));
    if (is.warmWriteUnits > startingPartitions(was) * partitionWriteUnits)
        steps.push_back(fmt::format("Raise the table's WarmThroughput to {} write units a second, well before the "
                                    "peak, and wait until DescribeTable shows it. It can never be lowered.",
                                    formatCount(is.warmWriteUnits)));
    for (std::size_t index = 0; index < is.indexes.size(); ++index)
        if (const double units = is.indexes[index].warmWriteUnits; units > was.indexes[index].warmWriteUnits)
            steps.push_back(
                fmt::format("Raise {}'s own WarmThroughput to {} write units a second. The table's does not cover it.",
                            indexName(is, index), formatCount(units)));
    return steps;
}

// Assumed: each unit that pre-warming adds costs what it would for one hour if it were provisioned.
double preWarmingUsd(const Cluster& from, const Cluster& to) {
    const auto added = [](double warmUnits, double partitionsBefore) {
        return std::max(0.0, warmUnits - partitionsBefore * partitionWriteUnits);
    };
    double units = added(to.warmWriteUnits, startingPartitions(from));
    for (std::size_t index = 0; index < to.indexes.size(); ++index)
        units += added(to.indexes[index].warmWriteUnits, startingPartitions(from, from.indexes[index]));
    return units * to.prices.wcuHourUsd;
}

std::vector<std::string> tableAssumptions(const Settings& settings) {
    const Cluster& cluster = settings.cluster;
    std::vector<std::string> all{fmt::format("An item's size is {}, unless its hot key{} sets another. A partition can "
                                             "save up one second of unused capacity for a burst.",
                                             formatQuantity(settings.families.front().workload.itemBytes, Unit::Bytes),
                                             settings.families.size() > 1 ? " or its family" : "")};
    if (cluster.billing == Billing::Provisioned && cluster.burstS > 0)
        all.emplace_back("The burst bank starts full; AWS grants it as a best effort.");
    if (cluster.billing == Billing::Provisioned && cluster.autoScaling.targetShare > 0)
        all.push_back(fmt::format("Auto scaling's new capacity takes effect {} after its alarm.",
                                  formatDuration(cluster.autoScaling.delayS)));
    all.push_back(fmt::format("Prices are as of {}, for 730 hours that repeat this run. Throttled requests cost "
                              "nothing, and storage is left out.",
                              cluster.prices.date));
    if (cluster.localIndexes > 0)
        all.emplace_back("Each local index holds the whole item, and every write changes its entry.");
    if (cluster.warmWriteUnits > 0 ||
        std::ranges::max(cluster.indexes, {}, &GlobalIndex::warmWriteUnits).warmWriteUnits > 0)
        all.emplace_back("Pre-warming is finished before the run starts, and costs one hour of provisioned capacity "
                         "for each unit that it adds to a table or an index. Check that fee with AWS.");
    return all;
}

} // namespace hotlab::dynamo
