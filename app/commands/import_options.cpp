#include "app/commands/import_options.h"

#include "app/files/files.h"
#include "model/base/input_error.h"
#include "views/style/widgets.h"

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

} // namespace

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

ImportRequest::ImportRequest(const Invocation& call) : input{QStringList{call.source} + call.keys} {
    const QCommandLineParser& given = *call.options;
    Answers& answers = options.answers;
    for (const ImportTopic& topic : allTopics())
        takeEach(given, topic.option, [&](const std::string& text) { topic.answer(answers, text); });
    for (std::size_t role = 0; role < ColumnRoleCount; ++role)
        takeEach(given, columnRoleWords[role].option, [&](const std::string& text) { options.columns[role] = text; });
    takeEach(given, "data", [&](const std::string& text) { answers.addData(text); });
    takeEach(given, "set", [&](const std::string& text) { overrides.push_back(text); });
    answers.keepsAllKeys = given.isSet("all-keys");
    if (given.isSet("like"))
        answers.plan = planOf(loadScenario(call.required("like"), {}));
    if (given.isSet("cluster"))
        cluster = ImportInput{{call.required("cluster")}}.cluster();
}

std::vector<Measurement> ImportRequest::read(ReadSpec& spec) const {
    std::vector<Measurement> measurements = input.read(options, spec, progressOnStderr("read"));
    for (Measurement& measurement : measurements)
        measurement.cluster = cluster ? cluster : measurement.cluster;
    return measurements;
}

Imported ImportRequest::imported(const Measurement& measurement) const {
    try {
        return importedWithOverrides(measurement, options.answers, overrides);
    } catch (const InputError& error) {
        throw InputError(measurement.source, error.what());
    }
}

} // namespace hotlab
