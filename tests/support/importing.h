#pragma once

#include "model/base/input_error.h"
#include "model/import/imported_scenario.h"
#include "tests/support/files.h"

#include <QTest>

namespace hotlab::test {

inline QString importSamplePath(const QString& name) {
    return HOTLAB_SOURCE_DIR "/tests/data/import/" + name;
}

inline QByteArray importSample(const QString& name) {
    return sourceFile("tests/data/import/" + name);
}

/// In pieces of a few bytes, so that their ends fall everywhere: inside lines, line ends and characters.
inline Measurement measurementOf(const QByteArray& text) {
    qsizetype at = 0;
    return readMeasurement([&] { return text.mid(std::exchange(at, at + 7), 7).toStdString(); });
}

inline Imported importOf(const QByteArray& text, const Answers& answers = {},
                         const std::vector<std::string>& overrides = {}) {
    return importedWithOverrides(measurementOf(text), answers, "test", overrides);
}

inline Workload importedWorkload(const QByteArray& text, const Answers& answers = {},
                                 const std::vector<std::string>& overrides = {}) {
    return importOf(text, answers, overrides).scenario.start.workload;
}

/// The hot keys on one line: "a 1/2, b 0/3", with reads before writes.
inline QString importedRates(const QByteArray& text, const Answers& answers = {}) {
    QStringList keys;
    for (const HotKey& key : importedWorkload(text, answers).hotKeys)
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

inline QString importRefusal(const QByteArray& text, const Answers& answers = {}) {
    try {
        return "accepted: " + importedRates(text, answers);
    } catch (const InputError& error) {
        return error.what();
    }
}

inline Answers answering(std::optional<double> periodS, std::optional<double> writeShare = {},
                         std::optional<double> throttledPerS = {}) {
    return {periodS, writeShare, throttledPerS};
}

} // namespace hotlab::test
