#pragma once

#include "model/run/run.h"
#include "model/systems/system.h"

namespace hotlab {

/// All 0 where nothing is billed by the unit.
Bill billOf(const Run& run, Span span);

} // namespace hotlab
