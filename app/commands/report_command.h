#pragma once

#include "app/commands/command.h"

namespace hotlab {

Command reportCommand();

} // namespace hotlab
