#pragma once

#include "model/analysis/series.h"

#include <algorithm>

namespace hotlab {

/// A run with all that the time plots draw of it. Made on the worker thread, and never changed.
struct Drawing {
    std::shared_ptr<const Run> run;
    Series series;
    PerOp<LatencySeries> latency;

    const Scenario& scenario() const { return scenarioOf(*run); }
    std::size_t frameAt(double timeS) const {
        const auto frames = static_cast<double>(series.timeS.size());
        return static_cast<std::size_t>(std::clamp(timeS / scenario().start.durationS * frames, 0.0, frames - 1));
    }
};

using DrawingPtr = std::shared_ptr<const Drawing>;

inline DrawingPtr drawingOf(const std::shared_ptr<const Run>& run, const Checkpoint& checkpoint = {}) {
    return std::make_shared<Drawing>(
        Drawing{run, seriesOf(*run), {latencyOf(*run, Read, checkpoint), latencyOf(*run, Write, checkpoint)}});
}

} // namespace hotlab
