#pragma once

#include "app/commands/command.h"

namespace hotlab {

Command runCommand();
Command placeCommand();

} // namespace hotlab
