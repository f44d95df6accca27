#include "model/run/hot_names.h"

#include "model/run/health.h"

#include <algorithm>

namespace hotlab {
namespace {

/// A lighter key than this, as a share of a shard's limit, counts as spread over its shard like the rest.
constexpr double lightestSurveyed = 1e-4;
/// A survey hashes no more names than this for a hot key, or for the background keys up to any rank.
constexpr double mostSurveyed = 20000;

// Assumed: an index's sort key is the time, so a split parts its names but never cuts through one.
ShardHeat surveyIndex(const Tier& index, double timeS, std::span<const int> due) {
    const IndexSpread spread = spreadOf(index, timeS - 2 * instantS);
    ShardHeat heat;
    for (const int partition : due)
        heat.hot.push_back({.shard = partition, .otherLoad = spread.restShare / index.layout->shardCount()});
    for (const IndexSpread::Name& name : spread.names) {
        const auto found = std::ranges::find(heat.hot, name.partition, &HotShard::shard);
        if (found != heat.hot.end())
            found->names.push_back({name.text, name.share});
    }
    return heat;
}

} // namespace

std::optional<HotName> hotNameOf(const KeyCatalog& keys, std::size_t group, const GroupLoads& loads,
                                 std::optional<double> duty) {
    if (loads.stored[Read] + loads.stored[Write] + loads.cached[Read] + loads.cached[Write] + loads.locked <=
        healthyLoad)
        return std::nullopt;
    std::optional<HotName> hottest;
    const Tier& table = keys.plan()->table();
    const Naming& naming = keys.namingOf(group);
    const auto note = [&](const BusiestName& name, double readLoad, double writeLoad, bool inBursts) {
        const PerOp<double> load{readLoad * name.share[Read], writeLoad * name.share[Write]};
        const Op mostly = load[Read] > load[Write] ? Read : Write;
        if (const double total = table.loadOf(load); total > (hottest ? hottest->load : healthyLoad))
            hottest = HotName{group,
                              name.name,
                              table.layout->shardsOf(name.place),
                              total,
                              mostly,
                              inBursts && mostly == Read,
                              false,
                              naming.buckets.on || naming.timestamp,
                              keys.groups()[group].data == Data::Collection && !table.keepsNamesWhole};
    };
    // A name that lives for less than a second loads its shard for only that part of one.
    const Bucket& bucket = keys.mitigationsOf(group).bucket;
    const double stampS = naming.timestamp ? std::min(1.0, keys.sourceOf(group).workload().timestampS) : 1;
    const double writtenS = naming.buckets.on ? std::min(stampS, bucket.sizeS) : stampS;
    const double readS = naming.buckets.on ? std::min(stampS, bucket.sizeS + bucket.readWindowS) : stampS;
    note(keys.busiestOf(group), loads.stored[Read] * std::min(readS, duty.value_or(1)), loads.stored[Write] * writtenS,
         duty.has_value());
    note(keys.cacheEntryOf(group), loads.cached[Read], loads.cached[Write] * duty.value_or(1), false);
    const BusiestName& row = keys.busiestOf(group);
    if (const double load = loads.locked * row.share[Write] * writtenS;
        load > (hottest ? hottest->load / fullLoad : healthyLoad))
        hottest = HotName{group, row.name, table.layout->shardsOf(row.place),    load, Write,
                          false, true,     naming.buckets.on || naming.timestamp};
    if (hottest)
        hottest->family = keys.groups()[group].family;
    return hottest;
}

void noteHotIndexName(const Plan& plan, TierIndex tier, const IndexSpread& spread, Op op, double load, Tally& tally) {
    if (spread.names.empty())
        return;
    const IndexSpread::Name& name = spread.names.front();
    if (const double itsOwn = load * name.share * std::min(1.0, plan.tiers[tier].keys.stepS); itsOwn > healthyLoad)
        tally.noteHotName(
            {.group = {}, .name = name.text, .shards = {name.partition}, .load = itsOwn, .mostly = op, .tier = tier});
}

ShardHeat surveyHeat(const KeyCatalog& keys, const Tally& recent, double timeS, TierIndex tier,
                     std::span<const int> due) {
    if (tier != Table)
        return surveyIndex(keys.plan()->tiers[tier], timeS, due);
    const std::vector<Sums<OfShard>>& shards = recent.tiers[Table].shards;
    const Tier& table = keys.plan()->table();
    ShardHeat heat;
    for (const Sums<OfShard>& shard : shards)
        heat.loads.push_back(table.loadOf(shard.ofBoth(OfShard::Load)) / recent.seconds);

    // Each shard splits by the limit that binds it, and by its first attempts.
    const auto partOn = [&](int shard, const PerOp<double>& sums) {
        return table.partOfLoad(sums, shards[shard].ofBoth(OfShard::Load)) / recent.seconds;
    };
    std::vector<HotShard*> hotOf(table.layout->shardCount());
    heat.hot.reserve(due.size());
    for (const int shard : due)
        hotOf[shard] = &heat.hot.emplace_back(
            HotShard{.shard = shard,
                     .otherLoad = heat.loads[shard] - partOn(shard, shards[shard].ofBoth(OfShard::RetriedLoad))});

    for (const std::size_t index : keys.inUse()) {
        const KeyGroup& group = keys.groups()[index];
        const Naming& naming = keys.namingOf(index);
        const GroupLoads& loads = recent.groups[index];
        const double load = (table.loadOf(loads.stored) + table.loadOf(loads.cached)) / recent.seconds / group.keys;
        const double names = static_cast<double>(std::max(1, group.firstRank + group.keys - 1)) * naming.salts.asked();
        if (load < lightestSurveyed || (!group.hotKey && names > mostSurveyed))
            continue;
        const NameVisitor weigh = [&](const std::string& name, int shard, PerOp<double> sums) {
            if (HotShard* hot = hotOf[shard]) {
                const bool divisible =
                    group.data == Data::Collection && !table.keepsNamesWhole && !name.ends_with(cacheName(""));
                hot->names.push_back({name, partOn(shard, sums), divisible});
                hot->otherLoad = std::max(0.0, hot->otherLoad - hot->names.back().load);
            }
        };
        forEachKey(keys.sourceOf(index), *table.layout, group, naming, [&](KeyNames& keyNames, double keyShare) {
            keyNames.forEachLoad(loads, keyShare, names * naming.buckets.count() <= mostSurveyed, weigh);
        });
    }
    return heat;
}

} // namespace hotlab
