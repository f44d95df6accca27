#include "model/traffic/key_groups.h"

#include "model/base/limits.h"
#include "model/base/zipf.h"
#include "model/scenario/setting.h"
#include "model/systems/system.h"

#include <algorithm>

namespace hotlab {
namespace {

constexpr int widest = 8;

/// At a width of 1 the first dozen keys stand alone; then bands widen by a fifth, and in the far tail by half. At a
/// width of 5, two keys stand alone and bands double.
std::span<const int> bandEdges(int width) {
    static const auto edges = [] {
        std::array<std::vector<int>, widest + 1> ofWidth;
        for (int each = 1; each <= widest; ++each) {
            ofWidth[each] = {1};
            for (std::int64_t rank = 1; rank <= limits::keys; ofWidth[each].push_back(static_cast<int>(rank)))
                rank += rank <= std::max(2, 12 / each) ? 1 : std::max(rank * each / 5, rank < 30000 ? 1 : rank / 2);
        }
        return ofWidth;
    }();
    return edges[width];
}

/// The load of a family's background on one shard: as it is asked, and if its cache and flush spared nearly all.
std::array<double, 2> loadsOf(const Source& background, const Plan& plan) {
    constexpr double unspared = 0.01;
    const Bucket& bucket = background.mitigations().bucket;
    const PerOp<double> names{bucket.sizeS > 0 ? 1 + bucket.readWindowS / bucket.sizeS : 1, 1};
    const PerOp<bool> isSpared{background.isCached(), background.isMerged()};
    std::array<double, 2> loads{};
    for (const Op op : bothOps) {
        const double load = background.perS()[op] * names[op] * plan.loadWithLock(background.number, op);
        loads = {loads[0] + load, loads[1] + load * (isSpared[op] ? unspared : 1)};
    }
    return loads;
}

bool anyChangeSets(const Scenario& scenario, bool (*isOfInterest)(std::string_view pointer)) {
    return std::ranges::any_of(scenario.changes, [&](const Change& change) {
        return std::ranges::any_of(change.set, isOfInterest, &Assignment::pointer);
    });
}

/// Each family has about one part in so many of all the backgrounds' load, at its most. Where a change could make a
/// small family large, each counts as the whole.
std::vector<int> partsOf(const Scenario& scenario) {
    const Settings& start = scenario.start;
    std::vector<int> parts(start.families.size(), 1);
    const auto movesABackground = [](std::string_view pointer) {
        const Setting& setting = *fieldAt(pointer).setting;
        return setting.perFamily() && !setting.perHotKey();
    };
    if (parts.size() == 1 || anyChangeSets(scenario, movesABackground))
        return parts;
    const Plan plan = compilePlan(start);
    std::array<double, 2> all{};
    for (std::size_t family = 0; family < parts.size(); ++family)
        std::ranges::transform(all, loadsOf(backgroundOf(start, family), plan), all.begin(), std::plus<>());
    for (std::size_t family = 0; family < parts.size(); ++family) {
        const Source background = backgroundOf(start, family);
        const std::array<double, 2> own = loadsOf(background, plan);
        double peak = 1;
        for (const ProfileStep& step :
             background.profile() ? std::span(*background.profile()) : std::span<const ProfileStep>())
            peak = std::max({peak, step.reads, step.writes});
        if (own[0] > 0) // rounded down, but for what dividing leaves short
            parts[family] = static_cast<int>(
                std::clamp<double>(std::min(all[0] / own[0], all[1] / own[1]) / peak + 0.01, 1, limits::families));
    }
    return parts;
}

KeyGroup groupOf(const Source& source) {
    return {.hotKey = source.isHot() ? std::optional(source.number) : std::nullopt,
            .source = source.number,
            .family = source.at.family,
            .keys = 1,
            .askedPerS = source.perS(),
            .salted = source.isSalted(),
            .cached = source.isCached(),
            .merged = source.isMerged(),
            .data = source.data()};
}

KeyGroup hotGroup(const Source& source) {
    const HotKey& key = source.key();
    const double underCap = key.capPerS > 0 && source.allPerS() > key.capPerS ? key.capPerS / source.allPerS() : 1;
    KeyGroup group = groupOf(source);
    group.admitted = key.blocked ? 0 : underCap;
    return group;
}

void addBands(std::vector<KeyGroup>& groups, const Source& background, std::span<const int> edges) {
    const Workload& workload = background.workload();

    const Zipf zipf(workload.keys, workload.skew);
    const int saltedKeys = background.mitigations().salt.topKeys;
    const KeyGroup whole = groupOf(background);
    const auto band = [&](int first, int last) {
        KeyGroup group = whole;
        group.firstRank = first;
        group.keys = std::max(0, std::min(last, workload.keys) - first + 1);
        group.share = first <= workload.keys ? zipf.shareOf(first, last) : 0;
        group.firstKeyShare = group.share > 0 ? zipf.shareOf(first) / group.share : 1;
        group.askedPerS = {workload.readsPerS * group.share, workload.writesPerS * group.share};
        group.salted = last <= saltedKeys;
        return group;
    };
    // Where the salted keys end inside a band, its salted part is a group of its own, and comes last.
    KeyGroup saltedPart = band(1, 0);
    for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
        const int last = edges[i + 1] - 1;
        const bool divided = edges[i] <= saltedKeys && saltedKeys < last;
        if (divided)
            saltedPart = band(edges[i], saltedKeys);
        groups.push_back(band(divided ? saltedKeys + 1 : edges[i], last));
    }
    groups.push_back(saltedPart);
}

} // namespace

KeyGrouping::KeyGrouping(const Scenario& scenario) {
    const bool keysChange =
        anyChangeSets(scenario, [](std::string_view pointer) { return pointer.ends_with("/keys"); });
    for (const int parts : partsOf(scenario)) {
        const Family& family = scenario.start.families[families_.size()];
        // The rates in one band differ at most twofold, however steep the skew.
        const double twofold = 5 * (std::exp2(1 / std::max(family.workload.skew, 0.1)) - 1);
        std::span<const int> edges =
            bandEdges(static_cast<int>(std::clamp<double>(std::min<double>(parts, twofold), 1, widest)));
        if (!keysChange)
            edges = {edges.begin(), std::next(std::ranges::upper_bound(edges, family.workload.keys))};
        families_.push_back({parts, families_.empty() ? hotKeyCount(scenario.start) : size(), edges});
    }
}

std::vector<KeyGroup> KeyGrouping::groupsOf(const Settings& settings) const {
    std::vector<KeyGroup> groups;
    groups.reserve(size());
    for (const Source& source : sourcesOf(settings))
        if (source.isHot())
            groups.push_back(hotGroup(source));
        else
            addBands(groups, source, families_[source.at.family].edges);
    return groups;
}

std::size_t KeyGrouping::groupOfSource(std::size_t source) const {
    const std::size_t hotKeys = families_.front().firstGroup;
    return source < hotKeys ? source : families_[source - hotKeys].firstGroup;
}

} // namespace hotlab
