#pragma once

#include "model/advice/settled.h"

namespace hotlab {

/// Advice holds only if nothing fails in this share of the placements that the real system might have.
constexpr double safeEnough = 0.95;

/// Why the model's placement is not the real one, as the end of a sentence; empty where it is.
std::string_view whyPlacementIsUnknown(const Settings& settings);

/// The share of random placements of a run's stored names on this many shards in which no shard passes its limit.
/// Gives up, with a share below `safeEnough`, once that is out of reach.
double safeShareOfPlacements(const Settled& settled, int shards);

} // namespace hotlab
