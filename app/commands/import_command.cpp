#include "app/commands/command_table.h"
#include "app/commands/override_notes.h"
#include "app/files/files.h"
#include "app/import/measurement_file.h"
#include "model/base/input_error.h"
#include "model/import/imported_scenario.h"
#include "model/import/key_choice.h"
#include "model/import/summary.h"
#include "views/style/widgets.h"

#include <nlohmann/json.hpp>

namespace hotlab {
namespace {

template <typename Take>
void takeEach(const QCommandLineParser& given, std::string_view option, Take take) {
    try {
        for (const QString& value : given.values(qt(option)))
            take(value.toStdString());
    } catch (const InputError& error) {
        throw InputError("--" + std::string(option), error.what());
    }
}

/// For both commands.
QList<QCommandLineOption> importOptions() {
    QList<QCommandLineOption> options{{"explain", "Print how the file would be read, as options, and write nothing."}};
    for (const ImportTopic& topic : readingTopics())
        options.emplaceBack(qt(topic.option), "Say " + qt(topic.meaning) + ": " + qt(topic.example) + ".", "VALUE");
    for (const ColumnRoleWords& role : columnRoleWords)
        options.emplaceBack(
            qt(role.option),
            "The column with " + qt(role.meaning) + ": its name, its number from 1, or none." +
                (role.option == "key" ? " A+B joins several, and hour, day and month come from the time." : ""),
            "COLUMN");
    for (const ImportTopic& topic : importTopics())
        options.emplaceBack(qt(topic.option),
                            "If the file does not say: " + qt(topic.meaning) +
                                (topic.choices.empty() ? ", such as " : ". Give ") + qt(topic.example) + ".",
                            "VALUE");
    options.append(
        {{"data",
          "What the keys hold, where their operations do not say: counter, log, collection, item or exact. PREFIX=KIND "
          "is for one family, and KEY=KIND for one busy key. Repeatable.",
          "KIND"},
         {"all-keys", "Keep the 100 busiest keys as hot keys, however little they matter."},
         {"cluster",
          "Take the cluster from the output of describe-table, cluster nodes, nodetool ring or kafka-consumer-groups.",
          "FILE"},
         {"like",
          "The plan that the log was taken under. Its salted and bucketed names are folded back into their keys.",
          "SCENARIO"}});
    return options;
}

/// What those options say. Every function throws InputError, which names the file or the option.
struct ImportRequest {
    explicit ImportRequest(const Invocation& call) : input{QStringList{call.source} + call.keys} {
        const QCommandLineParser& given = *call.options;
        Answers& answers = options.answers;
        for (const ImportTopic& topic : allTopics())
            takeEach(given, topic.option, [&](const std::string& text) { topic.answer(answers, text); });
        for (std::size_t role = 0; role < ColumnRoleCount; ++role)
            takeEach(given, columnRoleWords[role].option,
                     [&](const std::string& text) { options.columns[role] = text; });
        takeEach(given, "data", [&](const std::string& text) { answers.addData(text); });
        takeEach(given, "set", [&](const std::string& text) { overrides.push_back(text); });
        answers.keepsAllKeys = given.isSet("all-keys");
        if (given.isSet("like"))
            answers.plan = planOf(loadScenario(call.required("like"), {}));
        if (given.isSet("cluster"))
            cluster = ImportInput{{call.required("cluster")}}.cluster();
    }

    std::vector<Measurement> read(ReadSpec& spec) const {
        std::vector<Measurement> measurements = input.read(options, spec, progressOnStderr("read"));
        for (Measurement& measurement : measurements)
            measurement.cluster = cluster ? cluster : measurement.cluster;
        return measurements;
    }

    Imported imported(const Measurement& measurement) const {
        try {
            return importedWithOverrides(measurement, options.answers, overrides);
        } catch (const InputError& error) {
            throw InputError(measurement.source, error.what());
        }
    }

    ImportInput input;
    ReadOptions options;
    std::optional<ClusterFacts> cluster;
    std::vector<std::string> overrides;
};

/// The options go to standard output, and what is still open to standard error.
void explainReading(const ImportRequest& request) {
    ReadSpec spec;
    try {
        const Measurement measurement = request.read(spec).front();
        print(explainedOptions(spec, request.options, &measurement) + "\n");
        printToStderr(rowsSentence(measurement));
        for (const ImportQuestion& open : openQuestions(measurement, request.options.answers))
            printToStderr("Still needed: --" + std::string(open.topic->option) + ", since " + open.why + ".");
    } catch (const InputError&) {
        if (spec.holdsTraffic())
            print(explainedOptions(spec, request.options, nullptr) + "\n");
        throw;
    }
}

void importKeys(const Invocation& call) {
    const QString out = call.options->isSet("explain") ? QString() : call.required("out");
    const ImportRequest request(call);
    if (call.options->isSet("explain")) {
        explainReading(request);
        return;
    }
    ReadSpec spec;
    const Measurement measurement = request.read(spec).front();
    const Imported imported = request.imported(measurement);
    noteOverriddenSettings(imported.scenario, call.options->values("set"));
    noteIdleSettings(imported.scenario, call.options->values("set"));
    saveScenario(out, imported.scenario);
    print(importSummary(measurement, imported));
}

void judgeCandidates(const Invocation& call) {
    if (call.options->isSet("key"))
        throw InputError("--key", "name each key to judge with --candidate");
    KeyQuestion question;
    for (const auto& [option, list] :
         {std::pair{"candidate", &question.candidates}, std::pair{"query", &question.queries}})
        for (const QString& value : call.options->values(option))
            list->push_back(value.toStdString());
    const Standard standard = call.standard();
    ImportRequest request(call);
    request.options.candidates = question.keysToRead();
    if (call.options->isSet("explain")) {
        explainReading(request);
        return;
    }
    ReadSpec spec;
    const std::vector<Measurement> measurements = request.read(spec);
    const auto import = [&](const Measurement& measurement) {
        Imported imported = request.imported(measurement);
        Invocation scaling = call;
        scaling.scenario = imported.scenario;
        imported.scenario = scaling.scaledScenario();
        return imported;
    };
    const std::vector<JudgedKey> keys = judgeKeys(question, measurements, import, standard, progressOnStderr("judged"));
    if (const std::string warning = measuredFailuresWarning(keys); !warning.empty())
        printToStderr(warning);
    if (call.options->isSet("out"))
        saveScenario(call.required("out"), keys.front().imported.scenario);
    if (call.options->isSet("json"))
        printJson(keysJson(keys));
    else
        print(rowsSentence(measurements.front()) + "\n\n" + keysText(keys) +
              assumptionsText(measurements.front(), keys.front().imported));
}

} // namespace

Command importCommand() {
    const QList<QCommandLineOption> own{{"out", "The scenario to write. Required.", "FILE"}};
    return {.name = "import",
            .summary = "Make a scenario from measured keys.",
            .operands = Operands::MeasuredFiles,
            .options = own + importOptions(),
            .run = importKeys};
}

Command keysCommand() {
    const QList<QCommandLineOption> own{
        {"candidate",
         "A partition key to judge: a column, or several joined by +. hour, day and month come from the time. "
         "Repeatable.",
         "A[+B]"},
        {"query", "A column by which the application must find rows. Repeatable.", "COLUMN"},
        {"json", "Print JSON."},
        {"out", "Write the best candidate's scenario.", "FILE"}};
    return {.name = "keys",
            .summary = "Judge candidate partition keys on a log.",
            .operands = Operands::MeasuredFiles,
            .options = own + standardOptions() + importOptions(),
            .run = judgeCandidates};
}

} // namespace hotlab
