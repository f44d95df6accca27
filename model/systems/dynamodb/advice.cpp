#include "model/systems/dynamodb/advice.h"

#include "model/base/limits.h"
#include "model/base/quantity.h"
#include "model/systems/dynamodb/sizing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab::dynamo {
namespace {

std::string tableWords(const Cluster& before, const Cluster& after) {
    std::vector<std::string> raised;
    const auto note = [&](double was, double is, std::string_view words) {
        if (is != was)
            raised.push_back(fmt::format(fmt::runtime(words), formatCount(is)));
    };
    note(before.wcu, after.wcu, "{} WCU");
    note(before.rcu, after.rcu, "{} RCU");
    note(before.index.wcu, after.index.wcu, "{} WCU for the index");
    note(before.index.rcu, after.index.rcu, "{} RCU for the index");
    note(before.quotaUnits, after.quotaUnits, "a quota of {} units");
    note(before.maxOnDemandUnits, after.maxOnDemandUnits, "an on-demand maximum of {} units");
    return fmt::format("add capacity, to {}", fmt::join(raised, " and "));
}

} // namespace

std::vector<Lever> tableLevers(const Settings& now, const Trouble& /*trouble*/) {
    const Cluster& cluster = now.cluster;
    std::vector<Lever> levers;
    if (cluster.index.key != IndexKey::None)
        levers.push_back({Family::IndexSalt, wholeRungs(cluster.index.saltN + 1, 1024, 0),
                          [](Settings& settings, double n) { settings.cluster.index.saltN = static_cast<int>(n); },
                          [](const Settings& settings) {
                              return fmt::format("add one of {} bucket numbers to the index's key",
                                                 settings.cluster.index.saltN);
                          },
                          true});
    if (!cluster.adaptive && cluster.billing == Billing::Provisioned)
        levers.push_back({Family::Adaptive,
                          {1},
                          [](Settings& settings, double) { settings.cluster.adaptive = true; },
                          [](const Settings&) { return "rely on adaptive capacity"; }});
    std::vector<double> partitions;
    for (int factor = 2; factor <= 64 && startingPartitions(cluster) * factor <= limits::shards; factor *= 2)
        partitions.push_back(startingPartitions(cluster) * factor);
    levers.push_back({Family::Shards, partitions,
                      [](Settings& settings, double count) {
                          settings.cluster.partitions = settings.cluster.index.partitions = 0;
                          settings.cluster.warmWriteUnits = count * partitionWriteUnits;
                      },
                      [](const Settings& settings) {
                          return fmt::format("add capacity by pre-warming to {} write units a second",
                                             formatCount(settings.cluster.warmWriteUnits));
                      }});
    if (cluster.billing == Billing::Provisioned && cluster.autoScaling.targetShare == 0)
        levers.push_back({Family::AutoScaling,
                          {0.7}, // the console's default
                          [](Settings& settings, double share) { settings.cluster.autoScaling.targetShare = share; },
                          [](const Settings& settings) {
                              return "turn on auto scaling, with a target of " +
                                     formatPercent(settings.cluster.autoScaling.targetShare);
                          }});
    levers.push_back({Family::Table,
                      {1},
                      [](Settings&, double) {},
                      [cluster](const Settings& settings) { return tableWords(cluster, settings.cluster); }});
    return levers;
}

void liftTableLimits(Settings& settings) {
    Cluster& cluster = settings.cluster;
    cluster.billing = Billing::OnDemand;
    cluster.quotaUnits = limits::ratePerS;
    cluster.maxOnDemandUnits = 0;
    cluster.partitions = cluster.index.partitions = 256; // enough that few keys share one
}

std::vector<std::string> tableAssumptions(const Settings& settings) {
    const Cluster& cluster = settings.cluster;
    std::vector<std::string> all{fmt::format(
        "An item has {}, unless its key says otherwise. A partition has one second of slack above its ceiling.",
        formatQuantity(settings.workload.itemBytes, Unit::Bytes))};
    if (cluster.billing == Billing::Provisioned && cluster.burstS > 0)
        all.emplace_back("The burst bank starts full; AWS grants it as a best effort.");
    if (cluster.billing == Billing::Provisioned && cluster.autoScaling.targetShare > 0)
        all.push_back(fmt::format("Auto scaling's new capacity holds {} after its alarm.",
                                  formatDuration(cluster.autoScaling.delayS)));
    all.push_back(
        fmt::format("Prices are as of {}, for 730 hours of the heaviest traffic. Throttled requests cost nothing, and "
                    "storage is left out.",
                    cluster.prices.date));
    return all;
}

} // namespace hotlab::dynamo
