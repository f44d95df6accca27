#include "app/commands/command_table.h"

#include "app/commands/advise_command.h"
#include "app/commands/check_command.h"
#include "app/commands/export_commands.h"
#include "app/commands/import_command.h"
#include "app/commands/report_command.h"
#include "app/commands/run_commands.h"
#include "app/commands/scenario_commands.h"
#include "app/commands/sweep_command.h"
#include "app/commands/window_commands.h"

namespace hotlab {

std::vector<Command> commandTable() {
    return {windowCommand(), presetsCommand(), newCommand(),     exportCommand(), runCommand(),
            checkCommand(),  placeCommand(),   sweepCommand(),   adviseCommand(), reportCommand(),
            renderCommand(), plotCommand(),    handoutCommand(), seriesCommand(), importCommand()};
}

} // namespace hotlab
