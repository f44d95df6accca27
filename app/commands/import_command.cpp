#include "app/commands/command_table.h"
#include "app/commands/import_options.h"
#include "app/commands/override_notes.h"
#include "app/files/files.h"
#include "model/base/input_error.h"
#include "model/import/key_choice.h"
#include "model/import/summary.h"

#include <nlohmann/json.hpp>

namespace hotlab {
namespace {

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
