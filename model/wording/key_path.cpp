#include "model/wording/key_path.h"

#include "model/base/quantity.h"
#include "model/wording/key_stages.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/format.h>
#include <set>

namespace hotlab {
namespace {

constexpr std::size_t mostNamesShown = 256;
constexpr double mostNamesHashed = 20000;

struct NameAtPlace {
    std::string name;
    int place = 0;
    PerOp<double> perS{};
};

/// The names' shares are worked out first, so that they are in the same order with traffic and without.
std::vector<NameAtPlace> storedNamesOf(KeyNames& keyNames, bool withOlderBuckets, const PerOp<double>& passedPerS) {
    std::vector<NameAtPlace> names;
    keyNames.forEachLoad({{1, 1}, {}}, 1, withOlderBuckets,
                         [&](const std::string& name, int place, PerOp<double> share) {
                             names.push_back({name, place, share});
                         });
    std::ranges::stable_sort(names, std::greater<>(), [](const NameAtPlace& name) { return name.perS[Write]; });
    for (NameAtPlace& name : names)
        for (const Op op : bothOps)
            name.perS[op] *= passedPerS[op];
    return names;
}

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

void addName(KeyPath& path, const Layout& layout, const NameAtPlace& name, bool dedicated) {
    const Vocabulary& words = vocabularyOf(path.kind);
    Landing landing = landingOf(layout, name.name);
    if (dedicated)
        landing.position = -1;
    if (layout.copies() == 1)
        landing.shards = {name.place};
    std::string detail =
        fmt::format("{} {}", landing.shards.size() > 1 ? words.shards : words.shard, fmt::join(landing.shards, ", "));
    if (dedicated)
        detail += ", its own";
    else if (!landing.hash.empty())
        detail += fmt::format("; {} {}", words.hash, landing.hash);
    path.names.push_back({name.name, detail, name.perS});
    path.copyPositions.push_back(copyPositionsOf(path.map.arcs, landing));
    path.map.names.push_back(std::move(landing));
}

std::string pathSummary(const KeyRates& rates, const Naming& naming) {
    const PerOp<double> asked = rates.at(OfGroup::Asked);
    if (asked[Read] + asked[Write] <= 0)
        return "This key has no traffic now. This is where it would land.";
    const double names = naming.buckets.count() * naming.salts.asked();
    std::string summary = "Every request that reaches the store goes to one name.";
    if (names > 1)
        summary =
            fmt::format("Writes {} {}; a full read gathers {}.", naming.salts.written > 1 ? "scatter over" : "go to",
                        countOf(naming.salts.written, "name", "names"), formatCount(names));
    return rates.inBand ? summary + " Hits and merges are the mean of keys like it." : summary;
}

} // namespace

KeyPath pathOf(const Run& run, double timeS, const std::string& key) {
    const Instant now(run, timeS);
    const Layout& layout = now.frame->snapshot.layout();
    const KeyRates rates = ratesOf(run, now, key);
    const Naming naming = now.namingOf(rates.hotKey, rates.salted);
    KeyPath path;
    path.key = key;
    path.kind = now.settings.cluster.kind;
    path.summary = pathSummary(rates, naming);
    path.stages = stagesBeforePlacement(now.settings, rates, naming, key);
    path.map = keyMapAt(run, timeS, key);
    path.map.names.clear();

    KeyNames keyNames(now.settings, layout, naming, key, rates.hotKey);
    const bool allHashed =
        naming.buckets.count() * naming.salts.asked() <= mostNamesHashed || naming.buckets.count() == 1;
    std::vector<NameAtPlace> names = storedNamesOf(keyNames, allHashed, rates.at(OfGroup::Passed));
    const Cache& cache = now.settings.mitigations.cache;
    if (cache.ttlS > 0 && cache.location == CacheLocation::Cluster) {
        const int place = keyNames.placesOfCacheEntry().front().place;
        names.insert(names.begin() + static_cast<std::ptrdiff_t>(std::min(names.size(), mostNamesShown - 1)),
                     {keyNames.name(), place, rates.at(OfGroup::CacheEntry)});
    }
    std::set<int> reached;
    for (const NameAtPlace& name : names)
        for (const int shard : layout.shardsOf(name.place))
            reached.insert(shard);
    for (const NameAtPlace& name : std::span(names).first(std::min(names.size(), mostNamesShown)))
        addName(path, layout, name, keyNames.isDedicated());
    path.namesTitle = allHashed ? "Stored names" : "Names in the current bucket";
    if (names.size() > mostNamesShown)
        path.namesTitle += fmt::format(": {} of {}", mostNamesShown, formatCount(static_cast<double>(names.size())));

    for (PathStop& stage : stagesOfPlacement(now, path.stages.back().perS, path.map.names.front(), reached.size()))
        path.stages.push_back(std::move(stage));
    return path;
}

} // namespace hotlab
