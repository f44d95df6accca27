#pragma once

#include "model/advice/trials.h"

namespace hotlab {

/// The legal moves that could help a scenario, within the bounds.
struct Levers {
    std::vector<Lever> serving; // those that still serve every request, in the order of their ranks
    std::optional<Lever> cap;   // where some key is heavy and there are others to protect
    /// Sentences on moves that might have helped, and why they are not among these.
    std::vector<std::string> withheld;
};

Levers leversFor(Trials& trials, const Bounds& bounds);

} // namespace hotlab
