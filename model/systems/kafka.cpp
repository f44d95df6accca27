#include "model/systems/servers.h"

#include "model/base/input_error.h"

namespace hotlab::systems {
namespace {

/// Each partition has a consumer. Nothing times out, so its backlog is the lag.
void compileTopic(const Settings& settings, Plan& plan) {
    const Cluster& cluster = settings.cluster;
    plan.tiers.push_back({.place = quickly<kafkaPartitions>,
                          .shards = cluster.shards,
                          .dedicated = dedicatedShardsOf(settings.workload),
                          .resources = {{.perS = cluster.shardOpsPerS, .pointer = "/cluster/shard_ops_per_s"}}});
}

void checkTopic(const Settings& settings, int partitionsBefore) {
    if (settings.cluster.shards < partitionsBefore)
        throw InputError("/cluster/shards", "Kafka can add partitions to a topic but never remove them");
}

} // namespace

System kafka() {
    return {.words = {.shard = "partition",
                      .shards = "partitions",
                      .failing = "lagging",
                      .behind = "The consumer is behind by",
                      .requests = "messages",
                      .servers = "partitions and consumers"},
            .compile = compileTopic,
            .check = checkTopic,
            .levers = shardLevers,
            .isAStream = true};
}

} // namespace hotlab::systems
