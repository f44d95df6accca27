#pragma once

#include "app/commands/command.h"

namespace hotlab {

/// hotlab(1) in roff, written from the command table so that the two cannot differ.
QString manualPage(const std::vector<Command>& table);

} // namespace hotlab
