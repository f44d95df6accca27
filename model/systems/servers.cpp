#include "model/systems/servers.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/base/quantity.h"
#include "model/scenario/setting.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab::systems {

Tier& addServers(const Settings& settings, Plan& plan, decltype(Tier::place) place, Overload usually) {
    const Cluster& cluster = settings.cluster;
    if (cluster.slowAboveMb > 0)
        plan.contents.slowAboveMb = cluster.slowAboveMb;
    const Overload overload = cluster.overload == Overload::Auto ? usually : cluster.overload;
    const Resource queue{.rule = overload == Overload::ServeLate ? Discipline::LateQueue : Discipline::SheddingQueue,
                         .perS = cluster.shardOpsPerS,
                         .timeoutS = cluster.timeoutMs / 1e3,
                         .pointer = "/cluster/shard_ops_per_s"};
    Tier& tier = plan.tiers.emplace_back(Tier{.place = place, .shards = cluster.shards, .resources = {queue}});
    addBandwidth(cluster, tier);
    return tier;
}

void addBandwidth(const Cluster& cluster, Tier& tier) {
    if (cluster.shardMbPerS > 0)
        tier.resources.push_back({.rule = tier.rule(),
                                  .perS = cluster.shardMbPerS * 1e6,
                                  .timeoutS = tier.resources.front().timeoutS,
                                  .dimension = Dimension::Bytes,
                                  .unit = "bytes",
                                  .pointer = "/cluster/shard_mb_per_s"});
}

void checkItemSizes(const Settings& settings, int mostBytes, const std::string& reason) {
    for (const Source& source : sourcesOf(settings))
        if ((source.isHot() ? source.key().itemBytes : source.itemBytes()) > mostBytes)
            throw InputError(fieldAt(source.isHot() ? "/workload/hot_keys/0/item_bytes" : "/workload/item_bytes")
                                 .movedTo(source.at)
                                 .pointer(),
                             reason);
}

void setTraffic(Settings& settings, std::string name, PerOp<double> backgroundPerS, std::string key,
                PerOp<double> keyPerS) {
    settings.name = std::move(name);
    settings.families.front().workload.readsPerS = backgroundPerS[Read];
    settings.families.front().workload.writesPerS = backgroundPerS[Write];
    settings.families.front().workload.hotKeys = {{std::move(key), keyPerS[Read], keyPerS[Write]}};
}

std::vector<int> dedicatedShardsOf(const Settings& settings) {
    std::vector<int> counts;
    for (const Source& source : hotKeysOf(settings))
        counts.push_back(source.key().dedicatedShards);
    return counts;
}

std::vector<Source> newlyDedicated(const Settings& from, const Settings& to) {
    std::vector<Source> keys = hotKeysOf(to);
    std::erase_if(keys, [&](const Source& key) {
        return key.key().dedicatedShards <= sourceAt(from, key.at).key().dedicatedShards;
    });
    return keys;
}

std::vector<std::string> moduloSteps(const Settings& from, const Settings& to) {
    const Vocabulary& words = systemOf(to.cluster.kind).words;
    constexpr std::string_view copying = "pause its writes, copy it, switch its readers and writers together, and "
                                         "resume. No read may use both the old copy and the new.";
    std::vector<std::string> steps;
    if (to.cluster.shards != from.cluster.shards)
        steps.push_back(
            fmt::format("Go from {} to {} {}. Most keys get another owner. For each group of keys in turn: {}",
                        from.cluster.shards, to.cluster.shards, words.shards, copying));
    for (const Source& key : newlyDedicated(from, to))
        steps.push_back(fmt::format(
            "Add {} for {} alone, and make the application look that key up before it hashes. To move the key: {}",
            countOf(key.key().dedicatedShards, words.shard, words.shards), key.name(), copying));
    if (to.cluster.replicas > from.cluster.replicas)
        steps.push_back(fmt::format("Give each {} {} in all, and spread the reads over them once they have caught up. "
                                    "A replica's answer can be stale.",
                                    words.shard, countOf(to.cluster.replicas, "copy", "copies")));
    return steps;
}

double mostShardsFor(const Settings& settings, const Trouble& trouble) {
    return std::min(settings.cluster.shards * std::max(4.0, 10 * trouble.meanLoad), trouble.mostShards);
}

Lever moreShards(const Settings& settings, const Trouble& trouble) {
    const int before = settings.cluster.shards;
    return numberLever(Remedy::Shards, fieldAt("/cluster/shards"),
                       wholeRungs(before + 1, mostShardsFor(settings, trouble), 0.05),
                       fmt::format("add capacity, from {} to ", before),
                       fmt::format(" {}", systemOf(settings.cluster.kind).words.shards));
}

std::vector<Lever> shardLevers(const Settings& settings, const Trouble& trouble) {
    std::vector<Lever> levers{moreShards(settings, trouble)};
    if (!trouble.busiestKey)
        return levers;
    // One shard for each salt, so this follows the salt lever.
    const ListIndexes key = sourceAt(settings, *trouble.busiestKey).at;
    levers.push_back({Remedy::Dedicated,
                      {1},
                      [key](Settings& fixed, double) {
                          Family& family = fixed.families[key.family];
                          HotKey& its = family.workload.hotKeys[key.hotKey];
                          its.dedicatedShards = its.salted ? family.mitigations.salt.n : 1;
                      },
                      [key](const Settings& fixed) {
                          const HotKey& its = sourceAt(fixed, key).key();
                          const Vocabulary& words = systemOf(fixed.cluster.kind).words;
                          return fmt::format("give {} {} of its own", its.key,
                                             countOf(its.dedicatedShards, words.shard, words.shards));
                      }});
    return levers;
}

std::vector<Lever> shardAndReplicaLevers(const Settings& settings, const Trouble& trouble) {
    std::vector<Lever> levers = shardLevers(settings, trouble);
    if (trouble.wantsReplicas) {
        levers.push_back(numberLever(Remedy::Replicas, fieldAt("/cluster/replicas"),
                                     wholeRungs(settings.cluster.replicas + 1, limits::replicas, 0),
                                     "serve reads from ", " copies of each shard"));
        levers.back().cools = Read;
    }
    return levers;
}

} // namespace hotlab::systems
