#include "app/commands/command_table.h"

namespace hotlab {

std::vector<Command> commandTable() {
    return {windowCommand(),  presetsCommand(), newCommand(),    exportCommand(), runCommand(),    checkCommand(),
            placeCommand(),   sweepCommand(),   adviseCommand(), reportCommand(), renderCommand(), plotCommand(),
            handoutCommand(), seriesCommand(),  importCommand(), keysCommand(),   linkCommand(),   markCommand()};
}

} // namespace hotlab
