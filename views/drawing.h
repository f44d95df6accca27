#pragma once

#include "model/results/judge.h"
#include "model/results/series.h"
#include "model/results/simulate.h"
#include "model/run/run.h"

#include <algorithm>

namespace hotlab {

/// A run with all that the time plots draw of it. Made on the worker thread, and never changed.
struct Drawing {
    enum class Stage : std::uint8_t {
        Final,
        Draft,        // a rough run, shown during a drag
        Unconfirmed,  // a fluid run with no incident, which the events engine has yet to check
        AwaitsEvents, // a fluid run, shown until the events run is ready
        Replacement,  // that events run
    };

    std::shared_ptr<const Run> run;
    Series series;
    PerOp<LatencySeries> latency; // empty in a draft
    Stage stage = Stage::Final;
    std::vector<Incident> incidents = {};

    bool isJudged() const { return stage == Stage::Final || stage == Stage::Replacement; }
    const Scenario& scenario() const { return scenarioOf(*run); }
    /// A draft is of no scenario, so that nothing pins, exports or marks it.
    bool isOf(const Scenario& asked) const { return stage != Stage::Draft && scenario() == asked; }
    std::size_t frameAt(double timeS) const {
        const auto frames = static_cast<double>(series.timeS.size());
        return static_cast<std::size_t>(std::clamp(timeS / scenario().start.durationS * frames, 0.0, frames - 1));
    }
};

using DrawingPtr = std::shared_ptr<const Drawing>;

DrawingPtr drawingOf(const std::shared_ptr<const Run>& run, const Checkpoint& checkpoint = {},
                     Drawing::Stage stage = Drawing::Stage::Final);

/// What monitoring alone would show of it; see lesson/evidence.h.
DrawingPtr symptomsOf(const Drawing& drawing);

/// Multiples of real time: 1, or what plays a long run in about a minute.
double usualSpeedFor(double durationS);

/// What the judge makes of a fluid drawing. It has the same run if the judge only confirms it.
DrawingPtr judgedDrawing(const Drawing& fluid, EngineChoice engine, const Checkpoint& checkpoint);

} // namespace hotlab
