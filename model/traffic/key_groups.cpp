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

KeyGroup hotGroup(const Workload& workload, std::size_t index) {
    const HotKey& key = workload.hotKeys[index];
    const double perS = key.readsPerS + key.writesPerS;
    const double underCap = key.capPerS > 0 && perS > key.capPerS ? key.capPerS / perS : 1;
    return {.hotKey = index,
            .keys = 1,
            .askedPerS = {key.readsPerS, key.writesPerS},
            .admitted = key.blocked ? 0 : underCap,
            .salted = key.salted,
            .data = workload.dataOf(key)};
}

} // namespace

std::vector<KeyGroup> keyGroupsOf(const Settings& settings) {
    const Workload& workload = settings.workload;
    const std::vector<int>& edges = bandEdges();
    std::vector<KeyGroup> groups;
    groups.reserve(workload.hotKeys.size() + edges.size());
    for (std::size_t index = 0; index < workload.hotKeys.size(); ++index)
        groups.push_back(hotGroup(workload, index));

    const Zipf zipf(workload.keys, workload.skew);
    const int saltedKeys = settings.mitigations.salt.topKeys;
    const auto band = [&](int first, int last) {
        const double share = first <= workload.keys ? zipf.shareOf(first, last) : 0;
        return KeyGroup{.hotKey = {},
                        .firstRank = first,
                        .keys = std::max(0, std::min(last, workload.keys) - first + 1),
                        .share = share,
                        .firstKeyShare = share > 0 ? zipf.shareOf(first) / share : 1,
                        .askedPerS = {workload.readsPerS * share, workload.writesPerS * share},
                        .salted = last <= saltedKeys,
                        .data = workload.data};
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
    return groups;
}

} // namespace hotlab
