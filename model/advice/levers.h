#pragma once

#include "model/advice/trials.h"

namespace hotlab {

/// The legal moves that could help a scenario, within the bounds.
struct Levers {
    std::vector<Lever> serving; // those that still serve every request, in the order of their ranks
    /// Where some key is heavy and there are others to protect: a cap on all such keys, and one on only those whose
    /// data allows no other fix.
    std::optional<Lever> cap;
    std::optional<Lever> capOfTheRest;
    /// Some name grows further past its limit than any of these can make up for.
    bool areTooWeak = false;
    /// Sentences on moves that might have helped, and why they are not among these.
    std::vector<std::string> withheld;
    /// Where buckets would make a whole family's reads fan out for the sake of some hot keys.
    std::string ownFamilyHint;
};

Levers leversFor(Trials& trials, const Bounds& bounds);

} // namespace hotlab
