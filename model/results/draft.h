#pragma once

#include "model/base/time.h"
#include "model/scenario/scenario.h"

#include <optional>

namespace hotlab {

/// What is shown of a scenario with long profiles while a slider is dragged. It is several times quicker to run.
struct Draft {
    /// Its profiles keep their steps around the playhead and at the largest jumps in a shard's load. Between those,
    /// each has its mean, so backlogs and stored data add up as they should.
    Scenario scenario;
    /// Where latency is needed for the figures at the playhead, and for those before the last change.
    Span timed;
};

/// None if the profiles have few steps anyway.
std::optional<Draft> draftOf(const Scenario& scenario, double playheadS);

} // namespace hotlab
