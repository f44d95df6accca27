#pragma once

#include "model/wording/tiles.h"

// What sets a run apart from a pinned one. A tile's detail has both values, the pinned one first.

namespace hotlab {

/// The starting values, then the changes. A long list ends with a count of the rest.
std::vector<Tile> settingsThatDiffer(const Scenario& pinned, const Scenario& now);

/// Each figure that either run has, with the difference as its value. Its detail ends in "worse" where
/// the pinned run is better.
std::vector<Tile> figuresCompared(const Report& pinned, const Report& now);

} // namespace hotlab
