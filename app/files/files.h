#pragma once

#include "model/scenario/scenario.h"

#include <QByteArray>
#include <QMap>
#include <QStringList>
#include <optional>

namespace hotlab {

/// A file no larger than a scenario may be. `kind` is what a message calls it. Throws InputError.
QString textOfFile(const QString& path, const std::string& kind);

/// The presets' names, in teaching order; the first is the one that the window opens on.
QStringList presetNames();

/// One of presetNames(), even where a file has the same name.
Scenario loadPreset(const QString& name);

/// Each preset's /name, by its own name. This is much quicker than loading them.
const QMap<QString, QString>& presetTitles();

/// The name of the preset that has this very lesson; empty if none has. Only for the main thread.
QString presetWith(const Lesson& lesson);

/// The template of a system, which is named as in `/cluster/kind`. Throws InputError.
Scenario loadTemplate(const QString& kind, const QStringList& overrides = {});

/// Reads a file or a preset, with `POINTER=VALUE` overrides. Throws InputError, which starts with the file's name.
Scenario loadScenario(const QString& fileOrPreset, const QStringList& overrides = {});

/// What a scenario's file holds now. With neither a scenario nor a problem, there is no such file.
struct SavedScenario {
    std::optional<Scenario> scenario = {};
    QString problem = {};
    bool operator==(const SavedScenario&) const = default;
};
SavedScenario readSavedScenario(const QString& path);

/// A part of a file's name, made of any text: "Zoë O'Neil" gives "Zoë-O-Neil".
QString fileNamePartOf(const std::string& text);

/// Whether both lead to one existing file, however they are spelled or linked.
bool isSameFile(const QString& path, const QString& other);

// The next three are in app/desktop. In a browser, those of app/web make a download instead.

/// Replaces a file atomically: after any failure the old one is whole. Throws std::runtime_error, which names the
/// file and the cause.
void saveFile(const QString& path, const QByteArray& contents);
/// Replaces all of the files or none: after any failure the old ones are whole. The first may link the others, so it is
/// replaced last. Throws as saveFile does.
void saveFiles(const std::vector<std::pair<QString, QByteArray>>& files);
/// With any folders above it. Throws std::runtime_error, which names the folder and the cause.
void makeFolder(const QString& path);
/// Saves the complete scenario, as saveFile does.
void saveScenario(const QString& path, const Scenario& scenario);

} // namespace hotlab
