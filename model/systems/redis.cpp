#include "model/systems/servers.h"

namespace hotlab::systems {

System redisCluster() {
    return {.words = {.hash = "slot"},
            .compile =
                [](const Settings& settings, Plan& plan) {
                    Tier& shards = addServers(settings, plan, quickly<hashSlots>);
                    shards.dedicated = dedicatedShardsOf(settings.workload);
                    shards.copies.readReplicas = settings.cluster.replicas; // assumed: clients have sent READONLY
                },
            .levers = shardAndReplicaLevers};
}

} // namespace hotlab::systems
