#pragma once

#include "model/base/checkpoint.h"
#include "model/scenario/scenario.h"

namespace hotlab {

/// The tokens of nodes that joined one after another, in ring order. More nodes never move an earlier node's tokens.
std::vector<RingToken> ringTokens(const RingPlan& plan, int nodes, const Checkpoint& checkpoint);

} // namespace hotlab
