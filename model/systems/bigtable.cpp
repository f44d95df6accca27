#include "model/systems/servers.h"

#include <algorithm>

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

} // namespace

System bigtable() {
    return {
        .words = {.shard = "tablet server", .shards = "tablet servers", .hash = ""},
        .compile =
            [](const Settings& settings, Plan& plan) {
                Tier& servers = addServers(settings, plan, quickly<sortedTablets>);
                servers.dedicated = dedicatedShardsOf(settings);
                servers.splitAfterS = settings.cluster.splitAfterS;
            },
        .usual =
            [](Settings& settings) {
                setTraffic(settings, "A Bigtable table", {8000, 4000}, "user:42", {1000, 1000});
                settings.cluster.shards = 3;
                settings.cluster.shardOpsPerS = 10000;
            },
        .levers = tabletLevers,
        .alarm =
            "Alarm on Cloud Monitoring's cluster/cpu_load_hottest_node. The cluster's mean load hides a hot tablet."};
}

} // namespace hotlab::systems
