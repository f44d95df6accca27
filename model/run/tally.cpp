#include "model/run/tally.h"

#include "model/systems/system.h"

#include <algorithm>
#include <numeric>

namespace hotlab {
namespace {

void addTier(TierTally& sums, const TierTally& more, double weight) {
    sums.shards.resize(std::max(sums.shards.size(), more.shards.size()));
    for (std::size_t shard = 0; shard < more.shards.size(); ++shard)
        sums.shards[shard].add(more.shards[shard], weight);
    for (const Op op : bothOps) {
        sums.whole[op].add(more.whole[op], weight);
        sums.units[op] += more.units[op] * weight;
    }
    sums.hops = sums.hops || more.hops;
}

} // namespace

void TrafficTally::addLists(const TrafficTally& other, double weight) {
    for (const Op op : bothOps)
        for (const MixtureTerm& term : other.latency[op])
            addTerm(latency[op], term.distribution, term.weight * weight);
    hops = hops || other.hops;
    reachedAll = reachedAll || other.reachedAll;
    for (const auto& shards : other.reached)
        noteReached(shards);
}

void TrafficTally::noteReached(const ShardList& shards) {
    constexpr std::ptrdiff_t routesOfAKey = 5; // so a list that is met again is among the last so many
    const auto recent = reached.end() - std::min(routesOfAKey, std::ssize(reached));
    if (!reachedAll && std::find(recent, reached.end(), shards) == reached.end())
        reached.push_back(shards);
}

Tally Tally::blankFor(const Scenario& scenario) {
    const Settings& settings = scenario.start;
    Tally blank;
    blank.tiers.resize(compilePlan(settings).tiers.size());
    blank.hotKeys = hotKeyCount(settings);
    blank.traffic.resize(blank.hotKeys + settings.families.size() + (blank.tiers.size() > 1 ? 1 : 0));
    blank.groups.resize(KeyGrouping(scenario).size());
    blank.flows.resize(blank.groups.size());
    return blank;
}

void Tally::clear() {
    seconds = 0;
    for (TierTally& tier : tiers) {
        tier.shards.clear();
        tier = {std::move(tier.shards), {}};
    }
    for (TrafficTally& keys : traffic) {
        keys.sums = {};
        for (Mixture& latency : keys.latency)
            latency.clear();
        keys.reached.clear();
        keys.hops = keys.reachedAll = false;
    }
    std::ranges::fill(groups, GroupLoads{});
    std::ranges::fill(flows, Sums<OfGroup>{});
    cluster = {};
    hotNames.clear();
    refusals.clear();
}

Tally Tally::blank() const {
    Tally blank;
    blank.tiers.resize(tiers.size());
    blank.hotKeys = hotKeys;
    blank.traffic.resize(traffic.size());
    blank.groups.resize(groups.size());
    blank.flows.resize(flows.size());
    return blank;
}

void Tally::add(const Tally& other, double weight) {
    addSums(other, weight);
    for (std::size_t i = 0; i < traffic.size(); ++i)
        traffic[i].addLists(other.traffic[i], weight);
    for (const HotName& name : other.hotNames)
        noteHotName(name);
}

void Tally::addSums(const Tally& other, double weight) {
    seconds += other.seconds * weight;
    for (TierIndex tier = Table; tier < tiers.size(); ++tier)
        addTier(tiers[tier], other.tiers[tier], weight);
    for (std::size_t i = 0; i < traffic.size(); ++i)
        traffic[i].sums.add(other.traffic[i].sums, weight);
    for (std::size_t group = 0; group < groups.size(); ++group)
        groups[group].add(other.groups[group], weight);
    for (std::size_t group = 0; group < flows.size(); ++group)
        flows[group].add(other.flows[group], weight);
    cluster.add(other.cluster, weight);
    for (Refusals more : other.refusals) {
        more.count *= weight;
        noteRefusals(more);
    }
}

void Tally::noteIndexQueries(double asked, double names) {
    Sums<OfTraffic>& sums = traffic.back().sums;
    sums(OfTraffic::Asked, Read) += asked;

    sums[OfTraffic::ReadsAtStore] += asked;
    sums(OfTraffic::Sent, Read) += asked * names;
    sums[OfTraffic::ReadCalls] += asked * names;
}

void Tally::noteRefusals(const Refusals& more) {
    const auto same = std::ranges::find_if(refusals, [&](const Refusals& known) {
        return known.reason == more.reason && known.scope == more.scope && known.tier == more.tier;
    });
    if (same != refusals.end())
        same->count += more.count;
    else if (more.count > 0)
        refusals.push_back(more);
}

void Tally::noteHotName(const HotName& name) {
    constexpr std::size_t mostKept = 8;
    auto slot = std::ranges::find_if(
        hotNames, [&](const HotName& known) { return known.group == name.group && known.tier == name.tier; });
    if (slot == hotNames.end() && hotNames.size() < mostKept) {
        hotNames.push_back(name);
        return;
    }
    if (slot == hotNames.end())
        slot = std::ranges::min_element(hotNames, {}, &HotName::load);
    if (name.load > slot->load)
        *slot = name;
}

void Tally::evenOutHopping(const Layout& layout) {
    std::vector<Sums<OfShard>>& shards = tiers[Table].shards;
    for (const auto& [all, hopping] :
         {std::pair{OfShard::Load, OfShard::HoppingLoad}, std::pair{OfShard::Admitted, OfShard::HoppingAdmitted},
          std::pair{OfShard::RetriedLoad, OfShard::HoppingRetried}})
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
    for (TierTally& tier : tiers) {
        if (!tier.hops)
            continue;
        Sums<OfShard> even;
        for (const Sums<OfShard>& shard : tier.shards)
            even.add(shard, 1 / static_cast<double>(tier.shards.size()));
        std::ranges::fill(tier.shards, even);
    }
    for (TrafficTally& keys : traffic)
        keys.reachedAll = keys.reachedAll || keys.hops;
}

Sums<OfTraffic> sumOf(std::span<const TrafficTally> traffic) {
    Sums<OfTraffic> all;
    for (const TrafficTally& its : traffic)
        all.add(its.sums, 1);
    return all;
}

Sums<OfTraffic> allTraffic(const Tally& tally) {
    return sumOf(tally.traffic);
}

double attemptsIn(const Tally& tally) {
    const Sums<OfTraffic> all = allTraffic(tally);
    return std::max(all(OfTraffic::Asked, Read), tally.cluster(OfCluster::Sent, Read)) +
           std::max(all(OfTraffic::Asked, Write), tally.cluster(OfCluster::Sent, Write));
}

} // namespace hotlab
