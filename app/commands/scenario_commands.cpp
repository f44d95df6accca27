#include "app/commands/command_table.h"
#include "app/commands/overwriting.h"
#include "app/exports/export_files.h"
#include "app/files/files.h"

namespace hotlab {
namespace {

void listPresets(const Invocation& call) {
    if (call.options->isSet("out")) {
        const QString folder = call.required("out");
        refuseUnlessForced(call, filesInTheWayOfPresets(folder), "not the same as the preset");
        savePresets(folder);
    }
    for (const QString& name : presetNames())
        print(name.leftJustified(22).toStdString() + " " + loadPreset(name).start.name + "\n");
}

void writeTemplate(const Invocation& call) {
    const QString path = call.required("out");
    const SavedScenario there = readSavedScenario(path);
    if (there != SavedScenario() && there.scenario != call.scenario)
        refuseUnlessForced(call, {path}, "not the same as the template");
    saveScenario(path, call.scenario);
}

void exportScenario(const Invocation& call) {
    saveScenario(call.required("out"), call.scenario);
}

} // namespace

Command presetsCommand() {
    return {.name = "presets",
            .summary = "List the presets in teaching order.",
            .operands = Operands::None,
            .options = {{"out", "Also write each preset to this folder, as NAME.json.", "FOLDER"},
                        {"force", "Replace files there that differ from the presets."}},
            .run = listPresets};
}

Command newCommand() {
    return {.name = "new",
            .summary = "Write a healthy scenario with a system's usual values.",
            .operands = Operands::Kind,
            .options = {{"out", "The file to write. Required.", "FILE"}, {"force", "Replace a file that differs."}},
            .run = writeTemplate};
}

Command exportCommand() {
    return {.name = "export",
            .summary = "Write the complete scenario as JSON.",
            .options = {{"out", "The file to write. Required.", "FILE"}},
            .run = exportScenario,
            .editsInPlace = true};
}

} // namespace hotlab
