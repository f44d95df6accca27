#pragma once

#include "model/advice/settled.h"

namespace hotlab {

/// Raises the limits on a whole table to what the states ask of them.
void fitTableLimits(std::vector<Settings>& states, const Checkpoint& checkpoint);

} // namespace hotlab
