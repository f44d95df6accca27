#include "model/review/incidents.h"

#include "model/results/headroom.h"
#include "model/results/simulate.h"

#include <algorithm>
#include <cmath>

namespace hotlab {
namespace {

/// How far a frame's fullest limit is past what is healthy, beyond chance; not above 0 if none is.
double excessIn(const Frame& frame) {
    double excess = 0;
    const auto weigh = [&](const Level& level, double threshold) {
        excess = std::max(excess, level.firstPeak - chanceDeviations * std::sqrt(level.variance) - threshold);
    };
    for (const ShardFrame& shard : frame.shards)
        weigh(shard.level, healthyLoad);
    for (const Level& level : frame.indexShards)
        weigh(level, healthyLoad);
    for (const Level& level : std::span(frame.gauges).subspan(TableReadLoad))
        weigh(level, fullLoad);
    return excess;
}

} // namespace

std::vector<Span> incidentsIn(const Run& run) {
    struct Stretch {
        Span span;
        double failingS = 0; // the seconds, each times the share that failed in it
        double excess = 0;
    };
    const double longestGapS = run.scenario.start.durationS / 50;
    std::vector<Stretch> stretches;
    for (const Frame& frame : run.frames) {
        const double excess = excessIn(frame);
        const double failed = unwantedFailedShare(frame.tally);
        if (excess <= 0 && failed < healthyFailedShare)
            continue;
        if (stretches.empty() || frame.span.fromS - stretches.back().span.toS > longestGapS)
            stretches.push_back({frame.span});
        Stretch& last = stretches.back();
        last = {{last.span.fromS, frame.span.toS},
                last.failingS + (failed < healthyFailedShare ? 0 : failed * frame.lengthS()),
                std::max(last.excess, excess)};
    }
    std::ranges::stable_sort(stretches, std::greater<>(), [](const Stretch& stretch) {
        return std::pair{stretch.failingS, stretch.excess};
    });
    std::vector<Span> incidents(stretches.size());
    std::ranges::transform(stretches, incidents.begin(), &Stretch::span);
    return incidents;
}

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
    const double most = 150e6 / static_cast<double>(10000 + 600 * last.tally.traffic.size() + 50 * last.shards.size());
    const int usual = RunOptions().frames;
    double frames = usual;
    for (const Span incident : incidents)
        frames = std::max(frames, framesInAnIncident * run.scenario.start.durationS / incident.lengthS());
    // A multiple of the usual frames keeps their edges, and frames under a tenth of a second show nothing new.
    frames = std::min({frames, most, 10 * run.scenario.start.durationS});
    return usual * std::max(1, static_cast<int>(frames / usual));
}

} // namespace hotlab
