#pragma once

#include "model/capacity/capacity.h"

namespace hotlab {

/// The chance that a request fails at a shard that turns away `failed` of all its work. Legs that arrive together use
/// up the room for each other: the j-th passes with chance z^j, and a lone request with z. Returns 1 - z.
double failsAlone(const Demand& demand, Op op, bool limitIsShared, double failed);

} // namespace hotlab
