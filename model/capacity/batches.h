#pragma once

#include "model/capacity/capacity.h"

namespace hotlab {

/// The chance that a read fails at a limit that turns away `failed` of all its work. Legs that arrive together use
/// up the room for each other: the j-th passes with chance z^j, and a lone request with z. Returns 1 - z.
double failsAlone(const Demand& demand, bool limitIsShared, double failed);

} // namespace hotlab
