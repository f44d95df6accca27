#include "model/advice/table_levers.h"

#include "model/scenario/dynamo_sizing.h"
#include "model/scenario/limits.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace hotlab {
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
    note(before.quotaUnits, after.quotaUnits, "a quota of {} units");
    note(before.maxOnDemandUnits, after.maxOnDemandUnits, "an on-demand maximum of {} units");
    return fmt::format("add capacity, to {}", fmt::join(raised, " and "));
}

} // namespace

std::vector<Lever> tableLevers(const Cluster& cluster) {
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
    for (int factor = 2; factor <= 64 && dynamo::startingPartitions(cluster) * factor <= limits::shards; factor *= 2)
        partitions.push_back(dynamo::startingPartitions(cluster) * factor);
    levers.push_back({Family::Shards, partitions,
                      [](Settings& settings, double count) {
                          settings.cluster.partitions = settings.cluster.index.partitions = 0;
                          settings.cluster.warmWriteUnits = count * dynamo::partitionWriteUnits;
                      },
                      [](const Settings& settings) {
                          return fmt::format("add capacity by pre-warming to {} write units a second",
                                             formatCount(settings.cluster.warmWriteUnits));
                      }});
    levers.push_back({Family::Table,
                      {1},
                      [](Settings&, double) {},
                      [cluster](const Settings& settings) { return tableWords(cluster, settings.cluster); }});
    return levers;
}

void fitTableLimits(std::vector<Settings>& states, const Checkpoint& checkpoint) {
    Cluster fitted = states.front().cluster;
    for (const Settings& state : states) {
        // What is asked of a table with no limit but its partitions', and so no retries.
        Settings roomy = withoutSplits(state);
        roomy.client.maxAttempts = 1;
        roomy.cluster.billing = Billing::OnDemand;
        roomy.cluster.quotaUnits = limits::ratePerS;
        roomy.cluster.maxOnDemandUnits = 0;
        roomy.cluster.index = {};
        roomy.cluster.partitions = 256;
        const Settled settled = settle(roomy, checkpoint);
        const auto raise = [&](double& units, Gauge gauge) {
            const double asked = settled.totals.gaugePeaks[gauge].load * limits::ratePerS;
            if (asked <= units * 1.00001)
                return;
            // A tenth to spare, rounded up to two digits.
            const double step = std::pow(10, std::max(0.0, std::floor(std::log10(1.1 * asked)) - 1));
            units = std::ceil(1.1 * asked / step - 1e-4) * step;
        };
        if (fitted.billing == Billing::Provisioned) {
            raise(fitted.rcu, TableReadLoad);
            raise(fitted.wcu, TableWriteLoad);
            if (fitted.index.key != IndexKey::None && fitted.index.wcu > 0)
                raise(fitted.index.wcu, TableWriteLoad);
            continue;
        }
        for (const Gauge gauge : {TableReadLoad, TableWriteLoad}) {
            raise(fitted.quotaUnits, gauge);
            if (fitted.maxOnDemandUnits > 0)
                raise(fitted.maxOnDemandUnits, gauge);
        }
    }
    for (Settings& state : states)
        state.cluster = fitted;
}

} // namespace hotlab
