#pragma once

#include "app/commands/command.h"

namespace hotlab {

/// Every command, in the order of the help.
std::vector<Command> commandTable();

Command windowCommand();
Command presetsCommand();
Command newCommand();
Command exportCommand();
Command runCommand();
Command checkCommand();
Command placeCommand();
Command sweepCommand();
Command adviseCommand();
Command reportCommand();
Command renderCommand();
Command plotCommand();
Command handoutCommand();
Command seriesCommand();
Command importCommand();
Command keysCommand();
Command linkCommand();
Command markCommand();

} // namespace hotlab
