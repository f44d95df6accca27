#include "model/traffic/key_groups.h"

#include "model/base/limits.h"
#include "model/base/zipf.h"

#include <algorithm>

namespace hotlab {
namespace {

/// Each band's first rank. The first dozen keys stand alone; then bands widen by a fifth, and in the far tail by half.
const std::vector<int>& bandEdges() {
    static const std::vector<int> edges = [] {
        std::vector<int> firstRanks{1};
        for (int rank = 1; rank <= limits::keys; firstRanks.push_back(rank))
            rank += rank <= 12 ? 1 : rank / (rank < 30000 ? 5 : 2);
        return firstRanks;
    }();
    return edges;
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

void addBands(std::vector<KeyGroup>& groups, const Source& background) {
    const Workload& workload = background.workload();
    const std::vector<int>& edges = bandEdges();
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

std::vector<KeyGroup> keyGroupsOf(const Settings& settings) {
    std::vector<KeyGroup> groups;
    groups.reserve(hotKeyCount(settings) + settings.families.size() * bandEdges().size());
    for (const Source& source : sourcesOf(settings))
        if (source.isHot())
            groups.push_back(hotGroup(source));
        else
            addBands(groups, source);
    return groups;
}

std::size_t groupOfSource(const Settings& settings, std::size_t source) {
    const std::size_t hotKeys = hotKeyCount(settings);
    return source < hotKeys ? source : hotKeys + (source - hotKeys) * bandEdges().size();
}

} // namespace hotlab
