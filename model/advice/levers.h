#pragma once

#include "model/advice/trials.h"

namespace hotlab {

/// What could help a scenario, within the bounds.
struct Levers {
    std::vector<Lever> serving; // those that still serve every request, in the order of their ranks
    /// Of those, the likeliest for each hot family; none unless several are hot.
    std::vector<std::size_t> oneForEachFamily;
    std::optional<Lever> cap; // where some key is heavy and there are others to protect
    /// A cache does nothing for write heat. Beside salts, it is there for the reads that they multiply.
    bool cacheHelpsAlone = false;
    bool cacheHelpsSalts = false;
    /// A cache or a flush might have helped, but reads must be strongly consistent.
    bool sparedStrongReads = false;
};

Levers leversFor(Trials& trials, const Bounds& bounds);

} // namespace hotlab
