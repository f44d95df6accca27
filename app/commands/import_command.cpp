#include "app/commands/import_command.h"

#include "app/commands/override_notes.h"
#include "app/files/files.h"
#include "app/import/measurement_file.h"
#include "model/base/input_error.h"
#include "model/import/summary.h"

#include <QElapsedTimer>
#include <QFileInfo>
#include <iostream>

namespace hotlab {
namespace {

Answers answersIn(const QCommandLineParser& options) {
    Answers answers;
    for (const ImportTopic& topic : importTopics()) {
        const std::string name(topic.option);
        try {
            if (options.isSet(name.c_str()))
                answers.*topic.answer = topic.parse(options.value(name.c_str()).toStdString());
        } catch (const InputError& error) {
            throw InputError("--" + name, error.what());
        }
    }
    return answers;
}

/// A line on standard error every few seconds, so a quick import prints none.
Measurement readShowingProgress(const QString& path) {
    QElapsedTimer sinceShown;
    sinceShown.start();
    const Checkpoint show([&](double share) {
        if (share > 0 && sinceShown.hasExpired(3000)) {
            sinceShown.restart();
            std::cerr << "hotlab: read " << qRound(share * 100) << "%\n";
        }
    });
    return readMeasurementFile(path, show);
}

void importKeys(const Invocation& call) {
    const QString out = call.required("out");
    const QFileInfo source(call.source);
    const Answers answers = answersIn(*call.options);
    std::vector<std::string> overrides;
    for (const QString& assignment : call.options->values("set"))
        overrides.push_back(assignment.toStdString());
    try {
        const Measurement measurement = readShowingProgress(call.source);
        const Imported imported =
            importedWithOverrides(measurement, answers, source.fileName().toStdString(), overrides);
        noteOverriddenSettings(imported.scenario, call.options->values("set"));
        saveScenario(out, imported.scenario);
        print(importSummary(measurement, imported));
    } catch (const InputError& error) {
        throw InputError(call.source.toStdString(), error.what());
    }
}

} // namespace

Command importCommand() {
    QList<QCommandLineOption> options{{"out", "The scenario to write. Required.", "FILE"}};
    for (const ImportTopic& topic : importTopics()) {
        const std::string help = "Where the file does not give it: " + std::string(topic.meaning) + ", such as " +
                                 std::string(topic.example) + ".";
        options.emplaceBack(QString::fromStdString(std::string(topic.option)), QString::fromStdString(help), "VALUE");
    }
    return {.name = "import",
            .summary = "Make a scenario from measured keys.",
            .operands = Operands::MeasuredFile,
            .options = options,
            .run = importKeys};
}

} // namespace hotlab
