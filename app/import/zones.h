#pragma once

#include "model/import/parse/clock_changes.h"

namespace hotlab {

/// A ZoneLookup on the system's own database of zones, or on the browser's.
ZoneOffset systemZone(const std::string& name);

} // namespace hotlab
