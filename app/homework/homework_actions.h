#pragma once

#include <QStringList>

class QWidget;

namespace hotlab {

class FileActions;
class Lab;
class LessonController;
class Toolbar;

/// Hand in and Mark homework in the menu, and the students' copy in the Export menu.
void addHomeworkActions(Lab* lab, FileActions* files, Toolbar* toolbar, LessonController* lessons);

/// Marks against the lesson of the user's own scenario and the presets, and shows the marks.
void markInWindow(const QStringList& paths, Lab* lab, FileActions* files, QWidget* window);

} // namespace hotlab
