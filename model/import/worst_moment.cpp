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
    const auto perS = [](const auto& traffic) { return traffic.readsPerS + traffic.writesPerS; };
    WorstMoment worst;
    double mostPerS = -1;
    Timeline timeline(run.scenario);
    for (double fromS = frame.fromS; fromS < frame.toS;) {
        timeline.advanceTo(fromS);
        const double toS = std::min(timeline.nextEventS(), frame.toS);
        const Workload& workload = timeline.settings().workload;
        double allPerS = perS(workload);
        for (const HotKey& key : workload.hotKeys)
            allPerS += perS(key);
        if (allPerS > mostPerS) {
            mostPerS = allPerS;
            worst = {(fromS + toS) / 2, static_cast<std::size_t>(std::ranges::max_element(workload.hotKeys, {}, perS) -
                                                                 workload.hotKeys.begin())};
        }
        fromS = toS;
    }
    return worst;
}

} // namespace hotlab
