#include "model/systems/servers.h"

namespace hotlab::systems {

System bigtable() {
    return {.words = {.shard = "tablet server", .shards = "tablet servers", .hash = ""},
            .compile =
                [](const Settings& settings, Plan& plan) {
                    Tier& servers = addServers(settings, plan, quickly<sortedTablets>);
                    servers.dedicated = dedicatedShardsOf(settings.workload);
                    servers.splitAfterS = settings.cluster.splitAfterS;
                },
            .levers = shardLevers};
}

} // namespace hotlab::systems
