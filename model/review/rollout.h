#pragma once

#include "model/review/review.h"

namespace hotlab {

// What it takes to go from one design to another while the system runs. Each entry is a sentence or three.

/// In order.
std::vector<std::string> rolloutSteps(const Settings& from, const Settings& to);

/// What would corrupt the data under this design, and how to avoid it.
std::vector<std::string> cautionsFor(const Settings& from, const Settings& settings);

/// What to watch once the design is in place.
std::vector<std::string> alarmsFor(const Design& design, const Settings& settings);

} // namespace hotlab
