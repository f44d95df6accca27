#pragma once

#include "app/commands/command.h"
#include "model/lesson/walk.h"
#include "views/drawing.h"

#include <QSize>

// The options of the commands that draw.

namespace hotlab {

QCommandLineOption themeOption();
/// Sets the theme if `--theme` names one. Throws InputError.
void chooseTheme(const Invocation& call);

/// `--size`, or the usual one. Throws InputError.
QSize sizeOption(const Invocation& call, QSize usual, QSize smallest, QSize largest);

QCommandLineOption pinOption();
/// The run of the scenario that `--pin` names; null without the option.
DrawingPtr pinnedDrawing(const Invocation& call);

/// Throws InputError if the scenario has none.
const SharedLesson& lessonOf(const Invocation& call);

/// The lesson at the page that `--page` names; nothing without that option. Throws InputError.
std::optional<LessonWalk> pageOption(const Invocation& call);

} // namespace hotlab
