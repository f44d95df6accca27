#pragma once

#include "model/fluid/options.h"
#include "model/run/handover.h"
#include "model/run/recorder.h"

namespace hotlab::fluid {

/// Fills a run's frames by moving rates. Returns the states that the options ask to hand over to the events engine.
std::vector<Handover> simulate(Run& run, Recorder& recorder, const Options& options, const Checkpoint& checkpoint);

} // namespace hotlab::fluid
