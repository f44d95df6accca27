#pragma once

#include "app/commands/command.h"

namespace hotlab {

Command importCommand();

} // namespace hotlab
