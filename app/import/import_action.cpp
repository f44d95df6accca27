#include "app/import/import_action.h"

#include "app/import/import_dialog.h"
#include "app/window/file_actions.h"
#include "app/window/lab.h"
#include "app/window/toolbar.h"

#include <QAction>
#include <QFileInfo>

namespace hotlab {

bool showImportDialog(Lab* lab, FileActions* files, QWidget* window, const QString& path) {
    ImportDialog dialog(window);
    if (!path.isEmpty())
        dialog.readFile(path);
    // Backing out of the question about unsaved edits returns to the dialog, with its answers.
    while (dialog.exec() == QDialog::Accepted) {
        const std::optional<Scenario>& scenario = dialog.scenario();
        if (!scenario || !files->mayLeave())
            continue;
        // Not a path, so Save asks for one and never overwrites the measurement.
        lab->open(*scenario, QFileInfo(dialog.sourceName()).baseName() + "-imported");
        lab->document()->markUnsaved(std::nullopt);
        return true;
    }
    return false;
}

QAction* newImportAction(Lab* lab, FileActions* files, QWidget* parent) {
    QAction* action = newAction("import", "Make a scenario from measured keys", Qt::CTRL | Qt::Key_I, parent);
    QObject::connect(action, &QAction::triggered, parent, [=] { showImportDialog(lab, files, parent->window()); });
    return action;
}

} // namespace hotlab
