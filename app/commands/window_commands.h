#pragma once

#include "app/commands/command.h"

namespace hotlab {

Command windowCommand();
Command renderCommand();

} // namespace hotlab
