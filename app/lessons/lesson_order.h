#pragma once

#include "model/scenario/lesson.h"

#include <QStringList>

namespace hotlab {

/// The name under which the class's last page stands among the lessons.
inline const QString recapName = QStringLiteral("recap");

bool isOnPath(const Scenario& scenario);

/// The lesson so many places before or after this one: in teaching order or, for a class that is on the timed path,
/// along that path and its recap. Empty past either end, and for a file.
QString lessonNextTo(const QString& name, int places, bool inClass);

/// A preset's, or the recap.
SharedLesson lessonNamed(const QString& name);

} // namespace hotlab
