#include "model/systems/servers.h"

namespace hotlab::systems {

System redisCluster() {
    return {.words = {.hash = "slot"},
            .compile =
                [](const Settings& settings, Plan& plan) {
                    Tier& shards = addServers(settings, plan, quickly<hashSlots>, Overload::ServeLate);
                    shards.dedicated = dedicatedShardsOf(settings);
                    shards.copies.readReplicas = settings.cluster.replicas; // assumed: clients have sent READONLY
                },
            .usual =
                [](Settings& settings) {
                    setTraffic(settings, "A Redis cluster", {40000, 10000}, "user:42", {5000, 3000});
                    settings.cluster.shards = 3;           // the fewest that redis-cli makes a cluster of
                    settings.cluster.shardOpsPerS = 46700; // measured: INCR with no pipelining
                    settings.cluster.baseLatencyMs = 0.2;
                },
            .levers = shardAndReplicaLevers,
            .isACache = true,
            .alarm =
                "Alarm on instantaneous_ops_per_sec, from INFO, of the busiest node, and on the clients' timeouts."};
}

} // namespace hotlab::systems
