#pragma once

#include "app/commands/command.h"

namespace hotlab {

Command adviseCommand();

} // namespace hotlab
