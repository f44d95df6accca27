#include "model/systems/servers.h"

namespace hotlab::systems {

System hashShards() {
    return {.words = {},
            .compile =
                [](const Settings& settings, Plan& plan) {
                    Tier& shards = addServers(settings, plan, placeWith<tokenModulo>);
                    shards.dedicated = dedicatedShardsOf(settings);
                    shards.copies.readReplicas = settings.cluster.replicas;
                },
            .fillTemplate =
                [](Settings& settings) {
                    setTraffic(settings, "Hash shards", {12000, 4000}, "user:42", {600, 400});
                },
            .levers = shardAndReplicaLevers,
            .whyPlacesAreUnknown = "your real hash may put the keys on other shards",
            .handOff = {.steps = moduloSteps,
                        .overwrites = "Write only if the stored time is older.",
                        .alarm = "Alarm on the request rate and the timeouts of the busiest shard. The mean of the "
                                 "shards hides a hot one."}};
}

} // namespace hotlab::systems
