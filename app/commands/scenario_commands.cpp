#include "app/commands/command_table.h"
#include "app/commands/look_options.h"
#include "app/exports/export_files.h"
#include "app/files/files.h"
#include "app/links/link.h"
#include "model/base/input_error.h"
#include "model/lesson/homework.h"

namespace hotlab {
namespace {

void listPresets(const Invocation& call) {
    if (call.options->isSet("out")) {
        const QString folder = call.required("out");
        call.refuseUnlessForced(filesInTheWayOfPresets(folder), "not the same as the preset");
        savePresets(folder);
    }
    for (const QString& name : presetNames())
        print(name.leftJustified(22).toStdString() + " " + loadPreset(name).start.name + "\n");
}

void writeTemplate(const Invocation& call) {
    const QString path = call.required("out");
    const SavedScenario there = readSavedScenario(path);
    if (there != SavedScenario() && there.scenario != call.scenario)
        call.refuseUnlessForced({path}, "not the same as the template");
    saveScenario(path, call.scenario);
}

QCommandLineOption forStudentsOption() {
    return {"for-students", "Leave out the lesson's solutions, right answers and their reasons."};
}

Scenario scenarioToShare(const Invocation& call) {
    if (!call.options->isSet("for-students"))
        return call.scenario;
    if (call.options->isSet("set"))
        throw InputError("--for-students", "a lesson has its own settings, so this cannot go with --set");
    return copyForStudents(call.scenario);
}

void exportScenario(const Invocation& call) {
    const QString path = call.required("out");
    if (call.options->isSet("for-students")) // the answers would be lost
        call.refuseToReplaceInput(path);
    saveScenario(path, scenarioToShare(call));
}

void printLink(const Invocation& call) {
    const QString site = call.required("site");
    const std::optional<LessonWalk> page = pageOption(call);
    const QString address =
        addressOf(linkTo(scenarioToShare(call), page ? std::optional(page->index()) : std::nullopt), site);
    print(address.toStdString() + "\n");
    if (address.size() > longestSafeLink)
        printToStderr("hotlab: some mail and chat programs cut a link of " + std::to_string(address.size()) +
                      " characters; the scenario's file is safer");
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
            .options = {{"out", "The file to write. Required.", "FILE"}, forStudentsOption()},
            .run = exportScenario,
            .editsInPlace = true};
}

Command linkCommand() {
    return {.name = "link",
            .summary = "Print a link that opens it in a browser.",
            .options = {{"site", "Where Hotlab's site is published. Required.", "ADDRESS"},
                        {"page", "Open this page of the lesson, from 1.", "N"},
                        forStudentsOption()},
            .run = printLink};
}

} // namespace hotlab
