#pragma once

#include "model/run/run.h"

namespace hotlab {

/// What the events engine should follow of a fluid run, given so many attempts: all of it if that fits, and otherwise
/// the stretches that are nearest to a limit. In the order of time; none where one second has too many attempts.
///
/// Once a run is long enough to settle, a longer one gets the same stretches or more of the last, so it finds whatever
/// the shorter one did.
std::vector<Span> stretchesToFollow(const Run& fluid, double mostAttempts);

} // namespace hotlab
