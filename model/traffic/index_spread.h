#pragma once

#include "model/plan/plan.h"

namespace hotlab {

/// Where an index's entries go at one time.
struct IndexSpread {
    struct Name {
        std::string text;
        int partition = 0;
        double share = 0;
    };

    std::vector<Name> names;    // each value's salts in turn, the most used value first
    double restShare = 0;       // of the names that are so many that they even out
    std::vector<double> shares; // of each partition
    double untilS = 0;          // when its key takes the next value
};

IndexSpread spreadOf(const Tier& index, double timeS);

} // namespace hotlab
