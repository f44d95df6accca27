#pragma once

#include <QStringList>

class QAction;
class QWidget;

namespace hotlab {

class FileActions;
class Lab;

/// For a scenario that has just been opened: if its traffic varies over time and no lesson leads through it, pauses it,
/// and moves the playhead to its worst moment once it has run.
void showWorstMoment(Lab* lab);

/// Shows the import dialog over the window, reading `paths` or else as it was last left, and opens its scenario in the
/// lab once it is accepted.
void showImportDialog(Lab* lab, FileActions* files, QWidget* window, const QStringList& paths = {});

QAction* newImportAction(Lab* lab, FileActions* files, QWidget* parent);

} // namespace hotlab
