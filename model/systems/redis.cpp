#include "model/systems/servers.h"

#include "model/base/quantity.h"

#include <fmt/format.h>

namespace hotlab::systems {

namespace {

std::vector<std::string> clusterSteps(const Settings& from, const Settings& to) {
    std::vector<std::string> steps;
    if (to.cluster.shards != from.cluster.shards)
        steps.push_back(fmt::format("Go from {} to {} primaries, with redis-cli --cluster add-node and then rebalance "
                                    "--cluster-use-empty-masters. A rebalance may hand out other slots than the model "
                                    "did, so import the new CLUSTER NODES and check again.",
                                    from.cluster.shards, to.cluster.shards));
    for (const Source& key : newlyDedicated(from, to))
        steps.push_back(fmt::format("Add {} with no slots. Move to each only the slot of one stored name of {}, which "
                                    "CLUSTER KEYSLOT gives, and leave it out of later rebalances.",
                                    countOf(key.key().dedicatedShards, "primary", "primaries"), key.name()));
    if (to.cluster.replicas > from.cluster.replicas) {
        steps.push_back(fmt::format("Add replicas until each primary has {}, and wait until they are in sync.",
                                    to.cluster.replicas - 1));
        steps.emplace_back(
            "Make the client send READONLY on each connection to a replica, and spread its reads over all copies. "
            "Without that, a replica redirects every read to its primary. A replica's answer can be stale.");
    }
    return steps;
}

} // namespace

System redisCluster() {
    return {
        .words = {.hash = "slot"},
        .compile =
            [](const Settings& settings, Plan& plan) {
                Tier& shards = addServers(settings, plan, placeWith<hashSlots>, Overload::ServeLate);
                shards.dedicated = dedicatedShardsOf(settings);
                shards.copies.readReplicas = settings.cluster.replicas; // assumed: clients have sent READONLY
            },
        .fillTemplate =
            [](Settings& settings) {
                setTraffic(settings, "A Redis cluster", {40000, 10000}, "user:42", {5000, 3000});
                settings.cluster.shards = 3;           // the fewest that redis-cli makes a cluster of
                settings.cluster.shardOpsPerS = 46700; // measured: INCR with no pipelining
                settings.cluster.baseLatencyMs = 0.2;
            },
        .levers = shardAndReplicaLevers,
        .isACache = true,
        .hasHashTags = true,
        .handOff =
            {.steps = clusterSteps,
             .salts = "A key's salts lie in different slots, so fetch each with a command of its own, and use no "
                      "transaction or script across them. Do not join them with a hash tag: that undoes the salting.",
             .increments = "Some clients, such as Lettuce, resend an unanswered INCR after a reconnect; turn that off.",
             .overwrites = "Use a script that compares the stored time and sets the value in one call.",
             .alarm =
                 "Alarm on instantaneous_ops_per_sec, from INFO, of the busiest node, and on the clients' timeouts."}};
}

} // namespace hotlab::systems
