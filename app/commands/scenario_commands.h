#pragma once

#include "app/commands/command.h"

namespace hotlab {

Command presetsCommand();
Command exportCommand();

} // namespace hotlab
