#include "model/systems/servers.h"

#include "model/base/input_error.h"

#include <fmt/format.h>
#include <set>

namespace hotlab::systems {
namespace {

Sharing sharingOf(const Cluster& cluster) {
    Sharing sharing{cluster.consumers, cluster.assignor == Assignor::RoundRobin};
    if (cluster.assignor == Assignor::Listed &&
        std::ssize(std::set(cluster.assignment.begin(), cluster.assignment.end())) == cluster.consumers)
        sharing.listed = cluster.assignment;
    return sharing;
}

/// Nothing times out, so a consumer's backlog is the lag.
void compileTopic(const Settings& settings, Plan& plan) {
    const Cluster& cluster = settings.cluster;
    const Resource consumer{.rule = Discipline::Log,
                            .perS = cluster.shardOpsPerS,
                            .timeoutS = cluster.retentionS,
                            .paused = cluster.paused,
                            .pointer = "/cluster/shard_ops_per_s"};
    addBandwidth(cluster, plan.tiers.emplace_back(Tier{.place = quickly<kafkaPartitions>,
                                                       .shards = cluster.shards,
                                                       .dedicated = dedicatedShardsOf(settings),
                                                       .resources = {consumer},
                                                       .sharing = sharingOf(cluster)}));
}

void usualTopic(Settings& settings) {
    setTraffic(settings, "A Kafka topic", {0, 6000}, "tenant:acme", {0, 1000});
    settings.families.front().workload.data = Data::Log;
    settings.cluster.shards = 12;
    settings.cluster.consumers = 4;
}

std::vector<Lever> topicLevers(const Settings& now, const Trouble& trouble) {
    std::vector<Lever> levers = shardLevers(now, trouble);
    const int before = now.cluster.consumers;
    if (!trouble.hasOwnConsumers)
        return levers;
    const bool byRange = now.cluster.assignor == Assignor::Range;
    levers.push_back({Remedy::Assignor,
                      {1},
                      [byRange](Settings& settings, double) {
                          settings.cluster.assignor = byRange ? Assignor::RoundRobin : Assignor::Range;
                      },
                      [byRange](const Settings&) {
                          return byRange ? "assign partitions round robin" : "assign partitions by range";
                      }});
    levers.push_back({Remedy::Workers, wholeRungs(before + 1, mostShardsFor(now, trouble), 0.05),
                      [](Settings& settings, double count) { settings.cluster.consumers = static_cast<int>(count); },
                      [before](const Settings& settings) {
                          return fmt::format("go from {} to {} consumers", before, settings.cluster.consumers);
                      }});
    return levers;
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
                      .servers = "consumers",
                      .server = "consumer",
                      .lag = "Consumer lag"},
            .compile = compileTopic,
            .usual = usualTopic,
            .check = checkTopic,
            .levers = topicLevers,
            .isAStream = true,
            .alarm = "Alarm on the consumers' records-lag-max when it keeps rising. The sum over the partitions hides "
                     "a hot one."};
}

} // namespace hotlab::systems
