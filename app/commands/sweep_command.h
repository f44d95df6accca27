#pragma once

#include "app/commands/command.h"

namespace hotlab {

Command sweepCommand();

} // namespace hotlab
