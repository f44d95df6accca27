#pragma once

#include "model/run/pace.h"
#include "model/run/recorder.h"

namespace hotlab::fluid {

/// Fills a run's frames by moving rates. Without `keepsDerived` it works everything out again in each step.
void simulate(Run& run, Recorder& recorder, const Pace& pace, bool keepsDerived, const Checkpoint& checkpoint);

} // namespace hotlab::fluid
