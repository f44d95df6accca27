#include "model/import/worst_moment.h"

#include "model/scenario/timeline.h"

#include <algorithm>

namespace hotlab {
namespace {

float fullestLevelOf(const Frame& frame) {
    float most = 0;
    for (const std::vector<ShardFrame>& tier : frame.tiers)
        for (const ShardFrame& shard : tier)
            most = std::max(most, shard.level.peak);
    return std::max(most, std::ranges::max(frame.gauges, {}, &Level::peak).peak);
}

} // namespace

// A frame of a long run holds many of a profile's steps, of which the one with the most traffic is taken.
WorstMoment worstMomentOf(const Run& run) {
    const Span frame = std::ranges::max_element(run.frames, {}, fullestLevelOf)->span;

    WorstMoment worst;
    double mostPerS = -1;
    Timeline timeline(run.scenario);
    for (double fromS = frame.fromS; fromS < frame.toS;) {
        timeline.advanceTo(fromS);
        const double toS = std::min(timeline.nextEventS(), frame.toS);
        double allPerS = 0;
        for (const Source& source : sourcesOf(timeline.settings()))
            allPerS += source.allPerS();
        if (const std::vector<Source> keys = hotKeysOf(timeline.settings()); allPerS > mostPerS) {
            mostPerS = allPerS;
            worst = {(fromS + toS) / 2, keys.empty() ? Subscripts() : std::ranges::max(keys, {}, &Source::allPerS).at};
        }
        fromS = toS;
    }
    return worst;
}

} // namespace hotlab
