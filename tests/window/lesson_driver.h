#pragma once

#include "app/lessons/lesson_controller.h"
#include "tests/window/driver.h"

namespace hotlab::test {

const LessonWalk* walkOf(Driver& user);

/// A presentation's widgets are inside its scene.
QWidget* screenOf(Driver& user);

template <typename Widget = QWidget>
Widget* onPage(Driver& user, const QString& name) {
    return screenOf(user)->findChild<Widget*>(name);
}

QString wordsIn(const QWidget* area);

/// Opens the scenario's lesson and pages on to such a page.
void startAt(Driver& user, const std::function<bool(const LessonStep&)>& wanted);

/// Stops the run where the page's figures are read, and waits for them.
void settle(Driver& user);

/// HOTLAB_PICTURES names a folder, for looking through every page.
void keepPicture(Driver& user, const QString& name, QWidget* of = nullptr);

} // namespace hotlab::test
