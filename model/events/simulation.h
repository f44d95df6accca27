#pragma once

#include "model/base/checkpoint.h"
#include "model/run/handover.h"
#include "model/run/recorder.h"

namespace hotlab::events {

struct Options {
    unsigned stream = 0;            // each is another sample of the same scenario
    const Handover* from = nullptr; // without one, the run starts at 0
    bool stopsAtFailures = false;   // once any are beyond chance, and leaves the later frames out
};

/// Fills a run's frames by following single requests.
void simulate(Run& run, Recorder& recorder, const Options& options, const Checkpoint& checkpoint);

} // namespace hotlab::events
