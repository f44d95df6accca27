#include "model/results/inspect.h"

#include "model/results/stored_names.h"
#include "model/results/totals.h"
#include "model/scenario/timeline.h"

#include <algorithm>

namespace hotlab {
namespace {

constexpr int mostLandings = 256;

/// Each copy is at the first range of its shard that follows the name, clockwise.
std::vector<double> copyPositionsOf(const std::vector<Arc>& arcs, const Landing& landing) {
    std::vector<double> positions;
    const auto own = std::ranges::lower_bound(arcs, landing.position, {}, &Arc::to);
    for (const int shard : std::span(landing.shards).subspan(1)) {
        auto arc = std::ranges::find(own, arcs.end(), shard, &Arc::shard);
        if (arc == arcs.end())
            arc = std::ranges::find(arcs, shard, &Arc::shard);
        if (arc != arcs.end())
            positions.push_back((arc->from + arc->to) / 2);
    }
    return positions;
}

/// Each has its new owner.
std::vector<Arc> movedArcs(const std::vector<Arc>& before, const std::vector<Arc>& after) {
    std::vector<Arc> moved;
    for (auto old = before.begin(), now = after.begin(); old != before.end() && now != after.end();) {
        const Arc shared{std::max(old->from, now->from), std::min(old->to, now->to), now->shard};
        if (old->shard != now->shard && shared.from < shared.to)
            moved.push_back(shared);
        ++(old->to < now->to ? old : now);
    }
    return moved;
}

} // namespace

Landing landingOf(const Layout& layout, const std::string& name) {
    const Placement& placement = layout.placement();
    Landing landing{name, placement.hashOf(name), placement.positionOf(name), {}};
    for (const int shard : placement.copiesOf(placement.placeOf(name)))
        landing.shards.push_back(layout.shardFor(shard));
    return landing;
}

ShardContents keysOnShard(const Run& run, double timeS, int shard, std::size_t mostNames) {
    const Instant now(run, timeS);
    const Frame& frame = *now.frame;
    const Layout& layout = frame.snapshot.layout();
    ShardContents contents;
    if (shard < 0 || shard >= layout.shardCount())
        return contents;
    // Where reads and writes have separate limits, the shard's load is the larger, and its keys are weighed by that.
    const Tier& table = frame.snapshot.plan->table();
    const PerOp<double> shardLoad{frame.shards()[shard].load[Read], frame.shards()[shard].load[Write]};

    for (std::size_t key = 0; key < frame.tally->hotKeys; ++key)
        if (std::ranges::count(layout.dedicatedTo(key), shard) > 0)
            contents.dedicatedTo = key;
    const Dimension dimension = frame.shards()[shard].dimension;
    const auto sharesItsServer = [&](int other) { return table.leaders.of(other) == table.leaders.of(shard); };
    forEachStoredName(
        run, timeS,
        [&](const StoredName& stored) {
            const double load = table.partOfLoad(stored.load, shardLoad);
            if (load > 0 && std::ranges::any_of(layout.shardsOf(stored.place), sharesItsServer))
                contents.names.push_back({stored.name, load, stored.hotKey});
        },
        dimension);
    const PerOp<float>& retried = frame.shards()[shard].retriedLoad;
    if (const double load = table.partOfLoad({retried[Read], retried[Write]}, shardLoad); load > 0.001)
        contents.names.push_back({std::string(retriesRow), load, {}});
    std::ranges::stable_sort(contents.names, std::greater<>(), &NameLoad::load);
    contents.names.resize(std::min(contents.names.size(), mostNames));

    double listed = 0;
    for (const NameLoad& name : contents.names)
        listed += name.load;
    contents.otherLoad = std::max(0.0, table.loadOf(shardLoad) - listed);
    contents.load = listed + contents.otherLoad;
    contents.writeShare = shareOf(table.partOfLoad({0, shardLoad[Write]}, shardLoad), table.loadOf(shardLoad));
    contents.areOfLocks = dimension == Dimension::LockTime;
    if (contents.areOfLocks) // each name has a lock of its own, so these loads do not add up
        std::tie(contents.load, contents.otherLoad) = std::pair{table.loadOf(shardLoad), 0.0};
    double keys = 0;
    for (const auto& [workload, mitigations] : now.settings.families)
        keys += workload.readsPerS + workload.writesPerS > 0 ? workload.keys : 0;
    double keysShare = 0;
    for (int other = 0; other < layout.shardCount(); ++other)
        keysShare += sharesItsServer(other) ? layout.shardShares()[other] : 0;
    contents.otherKeys = std::max(0.0, keys * keysShare * layout.copies() -
                                           static_cast<double>(std::ranges::count(
                                               contents.names, std::optional<std::size_t>(), &NameLoad::hotKey)));
    return contents;
}

KeyMap keyMapAt(const Run& run, double timeS, const std::string& key) {
    const Instant now(run, timeS);
    const Layout& layout = now.frame->snapshot.layout();
    KeyMap map{layout.placement().arcs(), {}, {}};
    map.isSorted = layout.placement().hashOf(key).empty();
    const auto next = std::ranges::upper_bound(run.resizes, now.timeS, {}, &ResizeRecord::atS);
    if (next != run.resizes.begin() && !map.isSorted)
        map.moved = movedArcs(std::prev(next)->before->arcs(), map.arcs);
    for (Arc& arc : map.arcs)
        arc.shard = layout.shardFor(arc.shard);
    for (int shard = 0; shard < layout.shardCount(); ++shard)
        map.loads.push_back(shownLoad(run, *now.frame, shard));

    const NamedKey named = keyNamed(now.settings, key);
    const Naming naming = now.namingOf(named.source, named.isSalted());
    KeyNames names(named.source, layout, naming, key);
    for (int salt = 0; salt < std::min(naming.salts.written, mostLandings); ++salt) {
        const std::span<const PlaceShare> places = names.placesOf(naming.buckets.last, salt);
        Landing landing = landingOf(layout, names.name());
        if (names.isDedicated())
            landing.position = -1;
        if (layout.copies() == 1) {
            landing.shards.clear();
            for (const PlaceShare& place : places)
                landing.shards.push_back(place.place);
        } else {
            landing.copyPositions = copyPositionsOf(map.arcs, landing);
        }
        map.names.push_back(std::move(landing));
    }
    return map;
}

std::vector<Landing> placeNames(const Scenario& scenario, const std::vector<std::string>& names) {
    const Settings settings = settingsAt(scenario, 0);
    const Planner planner(settings);
    const Layout& layout = planner.plan()->layout();
    std::vector<Landing> landings;
    landings.reserve(names.size());
    for (const std::string& name : names) {
        landings.push_back(landingOf(layout, name));
        const Source source = keyNamed(settings, name).source;
        if (source.isHot() && !layout.dedicatedTo(source.number).empty())
            landings.back() = {name, landings.back().hash, -1, {layout.dedicatedTo(source.number).front()}};
    }
    return landings;
}

} // namespace hotlab
