#include "model/systems/servers.h"

namespace hotlab::systems {
namespace {

void compileRing(const Settings& settings, Plan& plan) {
    const Cluster& cluster = settings.cluster;
    Tier& nodes = addServers(settings, plan, tokenRing);
    const int copies = std::min(cluster.replicas, cluster.shards);
    if (cluster.consistency != Consistency::One)
        nodes.copies.needed = cluster.consistency == Consistency::All ? copies : copies / 2 + 1;
    nodes.randomTokens = cluster.tokens == Tokens::Random ? cluster.vnodes : 0;
    plan.contents.tombstones = cluster.tombstones;
}

} // namespace

System cassandra() {
    return {.words = {.shard = "node", .shards = "nodes", .hash = "token"},
            .compile = compileRing,
            .levers = [](const Settings& settings,
                         const Trouble& trouble) { return std::vector{moreShards(settings, trouble)}; },
            .whyPlacesAreUnknown = "your ring's tokens are not the model's"};
}

} // namespace hotlab::systems
