#pragma once

#include "app/import/zones.h"
#include "model/base/input_error.h"
#include "model/import/imported_scenario.h"
#include "model/import/summary.h"
#include "model/results/report.h"
#include "model/scenario/timeline.h"
#include "tests/support/files.h"

#include <QFileInfo>
#include <QTest>

namespace hotlab::test {

/// With its drive under Wine, where the program under test may run on another.
inline QString importSamplePath(const QString& name) {
    return QFileInfo(HOTLAB_SOURCE_DIR "/tests/data/import/" + name).absoluteFilePath();
}

inline QByteArray importSample(const QString& name) {
    return sourceFile("tests/data/import/" + name);
}

/// In pieces of a few bytes, so that their ends fall everywhere: inside lines, line ends and characters.
inline TextSource piecesOf(const QByteArray& text) {
    return [text, at = qsizetype{0}]() mutable {
        const qsizetype bytes = text.size() > 100'000 ? 65536 : 7;
        return text.mid(std::exchange(at, at + bytes), bytes).toStdString();
    };
}

/// The texts are called a.txt, b.txt and so on.
inline std::vector<Measurement> measurementsOf(const QList<QByteArray>& texts, ReadOptions options) {
    std::vector<NamedText> named;
    for (const QByteArray& text : texts)
        named.push_back({std::string(1, static_cast<char>('a' + named.size())) + ".txt", piecesOf(text)});
    options.zones = systemZone;
    ReadSpec spec;
    return readMeasurements(named, options, spec);
}

inline Measurement measurementOf(const QByteArray& text, const ColumnChoices& choices = {},
                                 const Answers& answers = {}) {
    return measurementsOf({text}, {choices, answers}).front();
}

inline Answers keepingAllKeys(Answers answers = {}) {
    answers.keepsAllKeys = true;
    return answers;
}

inline Imported importOf(const QByteArray& text, const Answers& answers = {},
                         const std::vector<std::string>& overrides = {}, const ColumnChoices& choices = {}) {
    return importedWithOverrides(measurementOf(text, choices, answers), answers, overrides);
}

inline ColumnChoices choosing(std::initializer_list<std::pair<ColumnRole, const char*>> columns) {
    ColumnChoices choices;
    for (const auto& [role, column] : columns)
        choices[role] = column;
    return choices;
}

/// The reads and writes a second that are in effect at a time: a hot key's, or with no name the background's.
inline PerOp<double> ratesAt(const Scenario& scenario, const std::string& key, double timeS) {
    const Workload workload = settingsAt(scenario, timeS).families[0].workload;
    if (key.empty())
        return {workload.readsPerS, workload.writesPerS};
    const auto found = std::ranges::find(workload.hotKeys, key, &HotKey::key);
    return found == workload.hotKeys.end() ? PerOp<double>{-1, -1} : PerOp<double>{found->readsPerS, found->writesPerS};
}

inline PerOp<double> allRatesOf(const Settings& settings) {
    PerOp<double> all{};
    for (const Source& source : sourcesOf(settings))
        all = {all[Read] + source.perS()[Read], all[Write] + source.perS()[Write]};
    return all;
}

inline Report reportOnImport(const Scenario& scenario) {
    return reportOn(*simulate(scenario, {.engine = EngineChoice::Fluid}), {0, scenario.start.durationS});
}

/// The first family, with all its keys.
inline Workload importedWorkload(const QByteArray& text, const Answers& answers = {},
                                 const std::vector<std::string>& overrides = {}) {
    return importOf(text, keepingAllKeys(answers), overrides).scenario.start.families[0].workload;
}

/// The first family's keys on one line: "a 1/2, b 0/3", with reads before writes.
inline QString importedRates(const QByteArray& text, const Answers& answers = {}, const ColumnChoices& choices = {}) {
    QStringList keys;
    const Imported imported = importOf(text, keepingAllKeys(answers), {}, choices);
    for (const HotKey& key : imported.scenario.start.families[0].workload.hotKeys)
        keys.push_back(QString::fromStdString(key.key) + " " + QString::number(key.readsPerS, 'g', 7) + "/" +
                       QString::number(key.writesPerS, 'g', 7));
    return keys.join(", ");
}

inline QString importNotes(const QByteArray& text, const Answers& answers = {}) {
    QString notes;
    for (const std::string& note : importOf(text, answers).notes)
        notes += QString::fromStdString(note) + "\n";
    return notes;
}

inline QString importRefusal(const QByteArray& text, const Answers& answers = {}, const ColumnChoices& choices = {}) {
    try {
        return "accepted: " + importedRates(text, answers, choices);
    } catch (const InputError& error) {
        return error.what();
    }
}

/// The highest rate of all traffic together.
inline double peakOfImport(const Scenario& scenario) {
    return previewRows(scenario).front().peakPerS;
}

inline Answers answering(std::optional<double> periodS, std::optional<double> writeShare = {},
                         std::optional<double> throttledPerS = {}) {
    return {periodS, writeShare, throttledPerS};
}

inline QString dataOf(const Scenario& scenario, const std::string& key = "a") {
    return kindsOfData()[static_cast<std::size_t>(keyNamed(scenario.start, key).source.data())].name.data();
}

inline Answers saying(std::initializer_list<const char*> data) {
    Answers answers = keepingAllKeys(answering(1));
    for (const char* text : data)
        answers.addData(text);
    return answers;
}

inline QByteArray manyKeys(const QByteArray& prefix, int count, const QByteArray& rest) {
    QByteArray rows;
    for (int key = 1; key <= count; ++key)
        rows += prefix + QByteArray::number(key) + "," + rest + "\n";
    return rows;
}

inline bool hasNote(const Imported& imported, std::string_view start) {
    return std::ranges::any_of(imported.notes, [&](const std::string& note) { return note.starts_with(start); });
}

} // namespace hotlab::test
