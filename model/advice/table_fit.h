#pragma once

#include "model/scenario/scenario.h"

namespace hotlab {

/// Raises a table's limits to what the states ask of it.
void fitTableLimits(std::vector<Settings>& states);

} // namespace hotlab
