#pragma once

#include "model/run/run.h"

namespace hotlab {

struct WorstMoment {
    double timeS = 0;
    Subscripts hotKey; // the busiest then
};

/// When a shard or a limit of the table is at its fullest.
WorstMoment worstMomentOf(const Run& run);

} // namespace hotlab
