#pragma once

#include "model/review/review.h"

namespace hotlab {

// What it takes to go from one design to another while the system runs. Each entry is a sentence or two.

/// How the data that is already stored is read during the move.
std::vector<std::string> oldDataNotes(const Settings& from, const Settings& to);

/// In order.
std::vector<std::string> rolloutSteps(const Settings& from, const Settings& to);

/// What to watch once the design is in place.
std::vector<std::string> alarmsFor(const Design& design, const Settings& settings);

} // namespace hotlab
