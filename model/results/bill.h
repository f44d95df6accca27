#pragma once

#include "model/run/run.h"

namespace hotlab {

/// Dollars for a month that repeats a span of a run. All are 0 where nothing is billed by the unit.
struct Bill {
    double usd = 0;         // as the table is billed
    double onDemandUsd = 0; // for the units that were consumed
    /// For the capacity that it had or, if it was ever on demand, for its worst second throughout.
    double provisionedUsd = 0;
};

Bill billOf(const Run& run, Span span);

} // namespace hotlab
