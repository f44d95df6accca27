#pragma once

#include "app/commands/command.h"

namespace hotlab {

Command plotCommand();
Command seriesCommand();

} // namespace hotlab
