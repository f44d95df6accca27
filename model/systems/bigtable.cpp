#include "model/systems/servers.h"

namespace hotlab::systems {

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
        .levers = shardLevers,
        .alarm =
            "Alarm on Cloud Monitoring's cluster/cpu_load_hottest_node. The cluster's mean load hides a hot tablet."};
}

} // namespace hotlab::systems
