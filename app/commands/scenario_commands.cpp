#include "app/commands/scenario_commands.h"

#include "app/files/files.h"
#include "model/scenario/scenario_file.h"

namespace hotlab {
namespace {

void listPresets(const Invocation& /*call*/) {
    for (const QString& name : presetNames())
        print(name.leftJustified(22).toStdString() + " " + loadPreset(name).start.name + "\n");
}

void exportScenario(const Invocation& call) {
    saveFile(call.required("out"), QByteArray::fromStdString(writeScenario(call.scenario)));
}

} // namespace

Command presetsCommand() {
    return {.name = "presets",
            .summary = "List the presets in teaching order.",
            .operands = Operands::None,
            .run = listPresets};
}

Command exportCommand() {
    return {.name = "export",
            .summary = "Write the complete scenario as JSON.",
            .options = {{"out", "The file to write. Required.", "FILE"}},
            .run = exportScenario};
}

} // namespace hotlab
