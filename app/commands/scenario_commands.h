#pragma once

#include "app/commands/command.h"

namespace hotlab {

Command presetsCommand();
Command newCommand();
Command exportCommand();

} // namespace hotlab
