#pragma once

#include "model/scenario/scenario.h"

#include <QByteArray>
#include <QStringList>

namespace hotlab {

/// The presets' names, in teaching order; the first is the one that the window opens on.
QStringList presetNames();

/// One of presetNames(), even where a file has the same name.
Scenario loadPreset(const QString& name);

/// Reads a file or a preset, with `POINTER=VALUE` overrides. Throws InputError, which starts with the file's name.
Scenario loadScenario(const QString& fileOrPreset, const QStringList& overrides = {});

/// Replaces a file atomically: after any failure the old one is whole. Throws std::runtime_error, which names the
/// file and the cause.
void saveFile(const QString& path, const QByteArray& contents);
/// Saves the complete scenario, as saveFile does.
void saveScenario(const QString& path, const Scenario& scenario);

} // namespace hotlab
