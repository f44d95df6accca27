#include "model/systems/servers.h"

#include "model/base/input_error.h"

#include <fmt/format.h>
#include <numeric>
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
    addBandwidth(cluster, plan.tiers.emplace_back(Tier{.place = placeWith<kafkaPartitions>,
                                                       .shards = cluster.shards,
                                                       .dedicated = dedicatedShardsOf(settings),
                                                       .resources = {consumer},
                                                       .sharing = sharingOf(cluster)}));
}

void fillTopicTemplate(Settings& settings) {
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
    levers.push_back(numberLever(Remedy::Workers, fieldAt("/cluster/consumers"),
                                 wholeRungs(before + 1, mostShardsFor(now, trouble), 0.05),
                                 fmt::format("go from {} to ", before), " consumers"));
    return levers;
}

int allPartitionsOf(const Settings& settings) {
    const std::vector<int> dedicated = dedicatedShardsOf(settings);
    return std::reduce(dedicated.begin(), dedicated.end(), settings.cluster.shards);
}

/// The default partitioner hashes over all of a topic's partitions, so one of your own must be there before any is
/// added.
std::vector<std::string> topicSteps(const Settings& from, const Settings& to) {
    const std::vector<Source> dedicated = newlyDedicated(from, to);
    constexpr std::string_view keysMove = " Keys then go to other partitions, while their old records stay; where "
                                          "order matters, pause the producers until the consumers have caught up.";
    std::vector<std::string> steps;
    if (!dedicated.empty())
        steps.push_back(fmt::format("No setting reserves a partition. Give every producer a partitioner.class of your "
                                    "own, which hashes keys as today, but only over the first {} partitions.",
                                    from.cluster.shards));
    if (allPartitionsOf(to) > allPartitionsOf(from)) {
        steps.emplace_back("Set auto.offset.reset=earliest on every consumer first. With latest, records that reach a "
                           "new partition before its consumer does are skipped.");
        steps.push_back(fmt::format("Raise the topic from {} to {} partitions, which cannot be undone.{}",
                                    allPartitionsOf(from), allPartitionsOf(to), dedicated.empty() ? keysMove : ""));
    }
    for (const Source& key : dedicated) {
        const int own = key.key().dedicatedShards;
        steps.push_back(
            fmt::format("Give {} a consumer that reads nothing else. The usual assignors cannot do that, so use one of "
                        "your own, or assign the partitions by hand.",
                        own > 1 ? fmt::format("each of the last {} partitions", own) : "the last partition"));
        steps.push_back(fmt::format(
            "Make the partitioner send only {} there{}, and hash the other keys over the first {}.{}", key.name(),
            own > 1 ? ": to the first of them until it has salts, and then each salt to its own" : "",
            to.cluster.shards, keysMove));
    }
    if (const int consumers = to.cluster.consumers > 0 ? to.cluster.consumers : to.cluster.shards;
        consumers != (from.cluster.consumers > 0 ? from.cluster.consumers : from.cluster.shards))
        steps.push_back(fmt::format("Run {} consumers in the group{}.", consumers,
                                    dedicated.empty() ? "" : ", for the shared partitions"));
    if (to.cluster.assignor != from.cluster.assignor)
        steps.push_back(
            fmt::format("Put {} first in every consumer's partition.assignment.strategy. Keep the present one in the "
                        "list until all have restarted.",
                        to.cluster.assignor == Assignor::RoundRobin ? "RoundRobinAssignor" : "RangeAssignor"));
    return steps;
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
                      .latency = "Wait until consumed",
                      .appServer = "producer",
                      .servers = "consumers",
                      .server = "consumer",
                      .lag = "Consumer lag"},
            .compile = compileTopic,
            .fillTemplate = fillTopicTemplate,
            .check = checkTopic,
            .levers = topicLevers,
            .isAStream = true,
            .handOff = {
                .steps = topicSteps,
                .alarm =
                    "Alarm on the consumers' records-lag-max when it keeps rising. The sum over the partitions hides "
                    "a hot one."}};
}

} // namespace hotlab::systems
