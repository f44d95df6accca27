#pragma once

#include "app/commands/command.h"

namespace hotlab {

/// Every command, in the order of the help.
std::vector<Command> commandTable();

} // namespace hotlab
