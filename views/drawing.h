#pragma once

#include "model/analysis/series.h"

namespace hotlab {

/// A run with all that the time plots draw of it. Made on the worker thread, and never changed.
struct Drawing {
    std::shared_ptr<const Run> run;
    Series series;
    PerOp<LatencySeries> latency;

    const Scenario& scenario() const { return scenarioOf(*run); }
};

using DrawingPtr = std::shared_ptr<const Drawing>;

inline DrawingPtr drawingOf(const std::shared_ptr<const Run>& run) {
    return std::make_shared<Drawing>(Drawing{run, seriesOf(*run), {latencyOf(*run, Read), latencyOf(*run, Write)}});
}

} // namespace hotlab
