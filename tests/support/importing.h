#pragma once

#include "model/base/input_error.h"
#include "model/import/imported_scenario.h"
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

inline Measurement measurementOf(const QByteArray& text, const ColumnChoices& choices = {}) {
    return readMeasurement(piecesOf(text), choices);
}

inline Imported importOf(const QByteArray& text, const Answers& answers = {},
                         const std::vector<std::string>& overrides = {}, const ColumnChoices& choices = {}) {
    return importedWithOverrides(measurementOf(text, choices), answers, overrides);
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

inline Report reportOnImport(const Scenario& scenario) {
    return reportOn(*simulate(scenario, {.engine = EngineChoice::Fluid}), {0, scenario.start.durationS});
}

inline Workload importedWorkload(const QByteArray& text, const Answers& answers = {},
                                 const std::vector<std::string>& overrides = {}) {
    return importOf(text, answers, overrides).scenario.start.families[0].workload;
}

/// The hot keys on one line: "a 1/2, b 0/3", with reads before writes.
inline QString importedRates(const QByteArray& text, const Answers& answers = {}, const ColumnChoices& choices = {}) {
    QStringList keys;
    const Imported imported = importOf(text, answers, {}, choices);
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

inline Answers answering(std::optional<double> periodS, std::optional<double> writeShare = {},
                         std::optional<double> throttledPerS = {}) {
    return {periodS, writeShare, throttledPerS};
}

} // namespace hotlab::test
