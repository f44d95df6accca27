#pragma once

#include "model/base/checkpoint.h"
#include "model/scenario/scenario.h"

namespace hotlab {

/// What decides a ring's tokens.
struct RingPlan {
    std::int64_t seed = 0;
    int vnodes = 1;
    Tokens tokens = Tokens::Random;
    int copies = 1; // the replication that balanced tokens are chosen for
    bool operator==(const RingPlan&) const = default;
};

struct RingToken {
    std::uint64_t offset = 0; // from -2^63
    int node = 0;
};

/// The tokens of nodes that joined one after another, in ring order. More nodes never move an earlier node's tokens.
std::vector<RingToken> ringTokens(const RingPlan& plan, int nodes, const Checkpoint& checkpoint);

} // namespace hotlab
