#pragma once

#include "model/results/moment.h"

namespace hotlab {

/// What the fixes that are on cost at this moment, a sentence each. Any harm to the data comes first. Empty if no fix
/// is on.
std::vector<std::string> fixCostsOf(const Moment& moment);

} // namespace hotlab
