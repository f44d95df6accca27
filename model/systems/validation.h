#pragma once

#include "model/scenario/scenario.h"

namespace hotlab {

/// Throws InputError unless every value is allowed, every change has a meaning, and the limits that span several
/// settings hold throughout the run. Only a valid scenario may be run or saved.
void validate(const Scenario& scenario);

} // namespace hotlab
