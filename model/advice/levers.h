#pragma once

#include "model/advice/advisor.h"
#include "model/advice/settled.h"
#include "model/systems/lever.h"

namespace hotlab {

/// What could help these states, within the bounds. Each state is given as it runs with no fix and no splits.
std::vector<Lever> leversFor(std::span<const Settled> states, const Bounds& bounds);

/// Whether reads are enough of the heat for a cache or replicas to be the cure.
bool readsAreHot(const Settled& state);
/// Whether a key that is written enough to salt is also read enough for the fan-out to weigh.
bool fanOutWouldWeigh(const Settled& state);

} // namespace hotlab
