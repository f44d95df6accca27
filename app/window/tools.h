#pragma once

#include <QStringList>

// What the main window is fitted with. Each has a file of its own, adds its own actions, and lasts as long as the
// window.

namespace hotlab {

class MainWindow;

void addNewScenarioTool(MainWindow* window);
/// The sweep, the advisor and the report.
void addAdviceTools(MainWindow* window);
/// The Export menu's pictures, tables, presets and lessons, and the menu on a plot.
void addExportTools(MainWindow* window);
/// The menu's two ways into the editor.
void addLessonEditor(MainWindow* window);
void addHandInTool(MainWindow* window);
void addMarkingTool(MainWindow* window);
/// Copy link in the menu, and the link for students in the Export menu.
void addLinkTools(MainWindow* window);

/// Keeps the tile of headroom true. That takes several runs, so it starts once the edits pause, and only while the tile
/// is in sight.
void keepHeadroomShown(MainWindow* window);

/// Takes files that are dropped on the window: a scenario opens, hand-ins are marked, and anything else goes to the
/// import dialog.
void takeDroppedFiles(MainWindow* window);
/// Marks against the lesson of the user's own scenario and the presets, and shows the marks.
void markHandInFiles(MainWindow* window, const QStringList& paths);

/// Checks the document's file whenever another program may have changed it. The check waits while the user is in a
/// dialog, a menu, a drag or a lesson.
void watchDocumentFile(MainWindow* window);
/// Keeps recovery copies of unsaved edits in a folder, and offers those that an earlier Hotlab left there: once as the
/// window opens, and from the menu.
void keepRecoveryCopies(MainWindow* window, const QString& folder);

} // namespace hotlab
