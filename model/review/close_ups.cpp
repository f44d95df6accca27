#include "model/review/close_ups.h"

#include "model/results/headroom.h"
#include "model/results/simulate.h"

#include <algorithm>
#include <cmath>

namespace hotlab {
Span surroundingsOf(Span incident, const Run& run) {
    constexpr double fewestFrames = 8;
    const double marginS = std::max(incident.lengthS() / 2, fewestFrames * run.frames.front().lengthS());
    return {std::max(0.0, incident.fromS - marginS), std::min(run.scenario.start.durationS, incident.toS + marginS)};
}

bool needsACloseUp(Span incident, const Run& run) {
    return surroundingsOf(incident, run).lengthS() < run.scenario.start.durationS / 3;
}

int framesToShow(std::span<const Span> incidents, const Run& run) {
    constexpr double framesInAnIncident = 60;
    // A frame keeps some 10 KB, and more for each key and each shard. A run may keep 150 MB.
    const Frame& last = run.frames.back();
    const double most =
        150e6 / static_cast<double>(10000 + 600 * last.tally->traffic.size() + 50 * last.shards().size());
    const int usual = RunOptions().frames;
    double frames = usual;
    for (const Span incident : incidents)
        frames = std::max(frames, framesInAnIncident * run.scenario.start.durationS / incident.lengthS());
    // A multiple of the usual frames keeps their edges, and frames under a tenth of a second show nothing new.
    frames = std::min({frames, most, 10 * run.scenario.start.durationS});
    return usual * std::max(1, static_cast<int>(frames / usual));
}

} // namespace hotlab
