#include "model/traffic/key_groups.h"

#include "model/base/limits.h"
#include "model/base/zipf.h"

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

double backgroundPerS(const Family& family) {
    return family.workload.readsPerS + family.workload.writesPerS;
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
    const Settings& start = scenario.start;
    const bool keysChange = std::ranges::any_of(scenario.changes, [](const Change& change) {
        return std::ranges::any_of(change.set, [](const Assignment& set) { return set.pointer.ends_with("/keys"); });
    });
    double allPerS = 0;
    for (const Family& family : start.families)
        allPerS += backgroundPerS(family);
    for (const Family& family : start.families) {
        const double perS = backgroundPerS(family);
        const double parts = perS > 0 ? std::min<double>(allPerS / perS + 0.01, limits::families) : 1;
        // The rates in one band differ at most twofold, however steep the skew.
        const double twofold = 5 * (std::exp2(1 / std::max(family.workload.skew, 0.1)) - 1);
        std::span<const int> edges =
            bandEdges(static_cast<int>(std::clamp<double>(std::min(parts, twofold), 1, widest)));
        if (!keysChange)
            edges = {edges.begin(), std::next(std::ranges::upper_bound(edges, family.workload.keys))};
        families_.push_back({static_cast<int>(parts), families_.empty() ? hotKeyCount(start) : size(), edges});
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
