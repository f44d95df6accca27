#pragma once

#include "model/results/simulate.h"

namespace hotlab {

/// What is shown of a slow scenario while a slider is dragged. It is several times quicker to run.
struct Draft {
    /// Long profiles keep their steps around the playhead and at the largest jumps in a shard's load. Between those,
    /// each has its mean, so backlogs and stored data add up as they should.
    Scenario scenario;
    /// A rough run, with short steps and latency only for the figures at the playhead and before the last change.
    RunOptions options;
};

/// Whether its profiles have so many steps that it is slow whatever its settings.
bool hasLongProfiles(const Scenario& scenario);
Draft draftOf(const Scenario& scenario, double playheadS);

} // namespace hotlab
