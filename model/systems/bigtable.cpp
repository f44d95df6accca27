#include "model/systems/servers.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab::systems {

namespace {

/// Bigtable places tablets itself, so no key can be given a node of its own. Only a new table can be split by hand.
std::vector<Lever> tabletLevers(const Settings& now, const Trouble& trouble) {
    std::vector<Lever> levers{moreShards(now, trouble)};
    if (now.cluster.newTable)
        levers.push_back({Remedy::Presplit,
                          {1},
                          [](Settings& settings, double) {
                              std::vector<std::string>& cuts = settings.cluster.presplitKeys;
                              std::vector<std::string> even = evenSplitKeys(settings);
                              std::erase_if(even,
                                            [&](const std::string& key) { return std::ranges::count(cuts, key) > 0; });
                              cuts.insert(cuts.begin(), even.begin(), even.end());
                          },
                          [](const Settings&) { return "pre-split the new table into ranges of equal traffic"; }});
    return levers;
}

std::vector<std::string> tabletSteps(const Settings& from, const Settings& to) {
    std::vector<std::string> steps;
    if (to.cluster.shards != from.cluster.shards)
        steps.push_back(
            fmt::format("Resize the cluster from {} to {} nodes, and give Bigtable time to rebalance its tablets.",
                        from.cluster.shards, to.cluster.shards));
    if (to.cluster.presplitKeys != from.cluster.presplitKeys)
        steps.emplace_back(
            "Create the table with initial splits, which cannot be added later: one at each salt's prefix, if any, and "
            "others from a sample of your real row keys, so that each range gets as many requests.");
    return steps;
}

} // namespace

System bigtable() {
    return {
        .words = {.shard = "tablet server", .shards = "tablet servers", .hash = ""},
        .compile =
            [](const Settings& settings, Plan& plan) {
                Tier& servers = addServers(settings, plan, placeWith<sortedTablets>);
                servers.dedicated = dedicatedShardsOf(settings);
                servers.splitAfterS = settings.cluster.splitAfterS;
            },
        .fillTemplate =
            [](Settings& settings) {
                setTraffic(settings, "A Bigtable table", {8000, 4000}, "user:42", {1000, 1000});
                settings.cluster.shards = 3;
                settings.cluster.shardOpsPerS = 10000;
            },
        .levers = tabletLevers,
        .handOff =
            {.steps = tabletSteps,
             .salts = "A scan of a range of salted keys becomes one scan for each prefix. On a table that exists, the "
                      "new prefixes spread over the nodes only as Bigtable splits them, so raise their traffic slowly.",
             .overwrites = "Give the cell that time as its timestamp.",
             .alarm = "Alarm on Cloud Monitoring's cluster/cpu_load_hottest_node. The cluster's mean load hides a hot "
                      "tablet."}};
}

} // namespace hotlab::systems
