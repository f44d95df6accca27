#include "app/commands/command_table.h"
#include "app/commands/override_notes.h"
#include "app/commands/overwriting.h"
#include "app/files/files.h"
#include "app/import/measurement_file.h"
#include "model/base/input_error.h"
#include "model/import/summary.h"
#include "views/style/widgets.h"

namespace hotlab {
namespace {

Answers answersIn(const QCommandLineParser& options) {
    Answers answers;
    for (const ImportTopic& topic : importTopics()) {
        const std::string name(topic.option);
        try {
            if (options.isSet(name.c_str()))
                topic.answer(answers, options.value(name.c_str()).toStdString());
        } catch (const InputError& error) {
            throw InputError("--" + name, error.what());
        }
    }
    return answers;
}

ColumnChoices columnChoicesIn(const QCommandLineParser& options) {
    ColumnChoices choices;
    for (std::size_t role = 0; role < ColumnRoleCount; ++role)
        if (const QString name = qt(columnRoleWords[role].option); options.isSet(name))
            choices[role] = options.value(name).toStdString();
    return choices;
}

std::optional<ClusterFacts> clusterIn(const Invocation& call) {
    if (!call.options->isSet("cluster"))
        return std::nullopt;
    Invocation reading = call;
    reading.inputs = QStringList{call.required("cluster")};
    refuseToReplaceInput(reading, call.required("out"));
    try {
        return ImportInput::ofFile(reading.inputs.front()).cluster();
    } catch (const InputError& error) {
        throw InputError(reading.inputs.front().toStdString(), error.what());
    }
}

void importKeys(const Invocation& call) {
    const QString out = call.required("out");
    const std::optional<ClusterFacts> cluster = clusterIn(call);
    const Answers answers = answersIn(*call.options);
    std::vector<std::string> overrides;
    for (const QString& assignment : call.options->values("set"))
        overrides.push_back(assignment.toStdString());
    try {
        Measurement measurement =
            ImportInput::ofFile(call.source).measurement(columnChoicesIn(*call.options), progressOnStderr("read"));
        if (cluster)
            measurement.cluster = cluster;
        const Imported imported = importedWithOverrides(measurement, answers, overrides);
        noteOverriddenSettings(imported.scenario, call.options->values("set"));
        noteIdleSettings(imported.scenario, call.options->values("set"));
        saveScenario(out, imported.scenario);
        print(importSummary(measurement, imported));
    } catch (const InputError& error) {
        throw InputError(call.source.toStdString(), error.what());
    }
}

} // namespace

Command importCommand() {
    QList<QCommandLineOption> options{{"out", "The scenario to write. Required.", "FILE"}};
    for (const ColumnRoleWords& role : columnRoleWords)
        options.emplaceBack(qt(role.option),
                            "The column with " + qt(role.meaning) + ": its name, its number from 1, or none.",
                            "COLUMN");
    for (const ImportTopic& topic : importTopics())
        options.emplaceBack(qt(topic.option),
                            "If the file does not say: " + qt(topic.meaning) +
                                (topic.choices.empty() ? ", such as " : ". Give ") + qt(topic.example) + ".",
                            "VALUE");
    options.emplaceBack(
        "cluster",
        "Take the cluster from the output of describe-table, cluster nodes, nodetool ring or kafka-consumer-groups.",
        "FILE");
    return {.name = "import",
            .summary = "Make a scenario from measured keys.",
            .operands = Operands::MeasuredFile,
            .options = options,
            .run = importKeys};
}

} // namespace hotlab
