#pragma once

#include "model/run/recorder.h"

namespace hotlab::events {

/// Fills a run's frames by following single requests. Each `stream` is another sample of the same scenario.
void simulate(Run& run, Recorder& recorder, unsigned stream, const Checkpoint& checkpoint);

} // namespace hotlab::events
