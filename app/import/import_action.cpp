#include "app/import/import_action.h"

#include "app/import/import_dialog.h"
#include "app/window/file_actions.h"
#include "app/window/lab.h"
#include "app/window/toolbar.h"
#include "model/import/worst_moment.h"
#include "model/scenario/profile.h"

#include <QAction>
#include <QFileInfo>

namespace hotlab {

void showWorstMoment(Lab* lab) {
    if (!variesOverTime(lab->scenario().start) || lab->scenario().lesson)
        return;
    lab->playback()->setPlaying(false);
    // The run of an earlier scenario may still arrive first, and the user may have gone on before this one does.
    auto* waiting = new QObject(lab);
    QObject::connect(lab->runner(), &Runner::drawingReady, waiting,
                     [lab, waiting, opened = lab->scenario()](const DrawingPtr& drawing) {
                         const bool isLeftAlone = lab->scenario() == opened && lab->playback()->timeS() == 0;
                         if (isLeftAlone && drawing->scenario() != opened)
                             return;
                         QObject::disconnect(lab->runner(), nullptr, waiting, nullptr);
                         waiting->deleteLater();
                         if (!isLeftAlone)
                             return;
                         const WorstMoment worst = worstMomentOf(*drawing->run);
                         emit lab->intents()->follow(worst.hotKey);
                         lab->playback()->seek(worst.timeS);
                     });
}

bool showImportDialog(Lab* lab, FileActions* files, QWidget* window, const QStringList& paths) {
    // The dialog is kept, so that a stray Esc loses no answers, and another candidate key is one click away.
    auto* kept = dynamic_cast<ImportDialog*>(window->findChild<QDialog*>("importDialog", Qt::FindDirectChildrenOnly));
    ImportDialog& dialog = kept != nullptr ? *kept : *new ImportDialog(window);
    if (dialog.isVisible())
        return false;
    if (!paths.isEmpty()) {
        dialog.startOver();
        dialog.readFiles(paths);
    }
    // Backing out of the question about unsaved edits returns to the dialog, with its answers.
    while (dialog.exec() == QDialog::Accepted) {
        const std::optional<Scenario> scenario = dialog.scenario();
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
    QAction* action = newAction("import", "Import measured keys…", Qt::CTRL | Qt::Key_I, parent);
    QObject::connect(action, &QAction::triggered, parent, [=] { showImportDialog(lab, files, parent->window()); });
    return action;
}

} // namespace hotlab
