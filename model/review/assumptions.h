#pragma once

#include "model/scenario/scenario.h"

namespace hotlab {

/// What the model takes for granted under these settings, one to a sentence or two. Those that cannot bear on them
/// are left out.
std::vector<std::string> assumptionsUnder(const Settings& settings);

} // namespace hotlab
