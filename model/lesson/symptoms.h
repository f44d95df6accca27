#pragma once

#include "model/results/series.h"

// What monitoring alone would show of a run: load, failures, traffic and latency, with no key and no setting named.

namespace hotlab {

/// Has only the run's length and its kind of cluster, and no frames.
std::shared_ptr<const Run> unlabelledRun(const Run& run);

/// All keys count as background, and the series that each belong to one mechanism are left out.
Series symptomsIn(const Series& series);

} // namespace hotlab
