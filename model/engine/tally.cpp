#include "model/engine/tally.h"

#include <algorithm>
#include <numeric>

namespace hotlab {

void TrafficTally::add(const TrafficTally& other, double weight) {
    sums.add(other.sums, weight);
    for (const Op op : bothOps)
        for (const LawTerm& term : other.latency[op])
            addTerm(latency[op], term.law, term.weight * weight);
    hops = hops || other.hops;
    reachedAll = reachedAll || other.reachedAll;
    for (const auto& shards : other.reached)
        if (!reachedAll && (reached.empty() || reached.back() != shards))
            reached.push_back(shards);
}

Tally Tally::blank() const {
    Tally blank;
    blank.traffic.resize(traffic.size());
    blank.groups.resize(groups.size());
    blank.flows.resize(flows.size());
    return blank;
}

void Tally::add(const Tally& other, double weight) {
    seconds += other.seconds * weight;
    shards.resize(std::max(shards.size(), other.shards.size()));
    for (std::size_t shard = 0; shard < other.shards.size(); ++shard)
        shards[shard].add(other.shards[shard], weight);
    indexLoads.resize(std::max(indexLoads.size(), other.indexLoads.size()));
    for (std::size_t partition = 0; partition < other.indexLoads.size(); ++partition)
        indexLoads[partition] += other.indexLoads[partition] * weight;
    for (std::size_t i = 0; i < traffic.size(); ++i)
        traffic[i].add(other.traffic[i], weight);
    for (std::size_t group = 0; group < groups.size(); ++group)
        for (const Op op : bothOps) {
            groups[group].stored[op] += other.groups[group].stored[op] * weight;
            groups[group].cached[op] += other.groups[group].cached[op] * weight;
        }
    for (std::size_t group = 0; group < flows.size(); ++group)
        flows[group].add(other.flows[group], weight);
    cluster.add(other.cluster, weight);
    for (const HotName& name : other.hotNames)
        noteHotName(name);
    indexHops = indexHops || other.indexHops;
}

void Tally::noteHotName(const HotName& name) {
    auto slot = std::ranges::find(hotNames, name.group, &HotName::group);
    if (slot == hotNames.end() && hotNames.size() < 8) {
        hotNames.push_back(name);
        return;
    }
    if (slot == hotNames.end())
        slot = std::ranges::min_element(hotNames, {}, &HotName::load);
    if (name.load > slot->load)
        *slot = name;
}

void Tally::evenOutHopping(const Layout& layout) {
    for (const auto& [all, hopping] :
         {std::pair{OfShard::Load, OfShard::HoppingLoad}, std::pair{OfShard::Admitted, OfShard::HoppingAdmitted}})
        for (const Op op : bothOps) {
            double total = 0;
            for (const Sums<OfShard>& shard : shards)
                total += shard(hopping, op);
            for (std::size_t i = 0; i < shards.size(); ++i) {
                const double even = total * layout.shardShares()[i];
                shards[i](all, op) = std::max(0.0, shards[i](all, op) - shards[i](hopping, op)) + even;
                shards[i](hopping, op) = even;
            }
        }
    if (indexHops && !indexLoads.empty())
        std::ranges::fill(indexLoads,
                          std::reduce(indexLoads.begin(), indexLoads.end()) / static_cast<double>(indexLoads.size()));
    for (TrafficTally& keys : traffic)
        keys.reachedAll = keys.reachedAll || keys.hops;
}

} // namespace hotlab
