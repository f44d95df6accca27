#pragma once

#include "app/commands/command.h"

namespace hotlab {

/// `hotlab check`: whether a scenario passes, as an exit status, and its headroom.
Command checkCommand();

} // namespace hotlab
