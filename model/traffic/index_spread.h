#pragma once

#include "model/plan/plan.h"

namespace hotlab {

/// Where an index's entries go at one time.
struct IndexSpread {
    std::vector<std::string> names; // all equally used; empty where there are so many that they even out
    std::vector<double> shares;     // of each partition
    double untilS = 0;              // when its key takes the next value
};

IndexSpread spreadOf(const Tier& index, double timeS);

} // namespace hotlab
