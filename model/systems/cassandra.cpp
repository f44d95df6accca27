#include "model/systems/servers.h"

#include <fmt/format.h>

namespace hotlab::systems {
namespace {

/// The vendors' rule of thumb.
constexpr double advisedPartitionMb = 100;

void compileRing(const Settings& settings, Plan& plan) {
    const Cluster& cluster = settings.cluster;
    Tier& nodes = addServers(settings, plan, [](const Settings& its, TierIndex, const Checkpoint& checkpoint) {
        return tokenRing(its, checkpoint);
    });
    // A level counts the copies that the keyspace asks for, even where there are not so many nodes.
    if (cluster.consistency != Consistency::One)
        nodes.copies.needed = cluster.consistency == Consistency::All ? cluster.replicas : cluster.replicas / 2 + 1;
    nodes.randomTokens = cluster.tokens == Tokens::Random ? cluster.vnodes : 0;
    plan.contents.tombstones = cluster.tombstones;
    if (cluster.maxNameMb == 0)
        plan.contents.mostMb = advisedPartitionMb;
}

void fillRingTemplate(Settings& settings) {
    setTraffic(settings, "A Cassandra keyspace", {2000, 1500}, "user:42", {400, 400});
    settings.cluster.shards = 6;
    settings.cluster.replicas = 3;
    settings.cluster.consistency = Consistency::Quorum;
}

std::vector<std::string> ringSteps(const Settings& from, const Settings& to) {
    if (to.cluster.shards == from.cluster.shards)
        return {};
    return {fmt::format("Go from {} to {} nodes, one at a time, and let each finish its bootstrap. Then run nodetool "
                        "cleanup on the old nodes, to drop the ranges that they gave up.",
                        from.cluster.shards, to.cluster.shards)};
}

} // namespace

System cassandra() {
    return {.words = {.shard = "node", .shards = "nodes", .hash = "token", .vendor = "Cassandra"},
            .compile = compileRing,
            .fillTemplate = fillRingTemplate,
            .levers = [](const Settings& settings,
                         const Trouble& trouble) { return std::vector{moreShards(settings, trouble)}; },
            .whyPlacesAreUnknown = "your ring's real tokens may put the keys on other nodes",
            .seedDrawsPlaces = true,
            .handOff = {
                .steps = ringSteps,
                .salts = "A table's primary key cannot be altered, so put the salt into the text of the partition key.",
                .increments = "Do not mark an increment as idempotent in the driver. Counters cannot have a TTL, and "
                              "one that was deleted must never be updated again, so the old names stay for good.",
                .overwrites = "Write USING TIMESTAMP with that time.",
                .alarm = "Alarm on the ClientRequest metric Timeouts, for Read and for Write, and on the table's "
                         "MaxPartitionSize and TombstoneScannedHistogram. nodetool toppartitions names the key."}};
}

} // namespace hotlab::systems
