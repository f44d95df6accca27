#pragma once

#include "app/commands/command.h"

namespace hotlab {

Command plotCommand();
Command handoutCommand();
Command seriesCommand();

} // namespace hotlab
