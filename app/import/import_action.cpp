#include "app/import/import_action.h"

#include "app/import/import_dialog.h"
#include "app/window/dialog_parts.h"
#include "app/window/file_actions.h"
#include "app/window/lab.h"
#include "app/window/toolbar.h"
#include "model/import/summary.h"
#include "model/scenario/profile.h"

#include <QAction>
#include <QFileInfo>

namespace hotlab {
namespace {

/// Backing out of the question about unsaved edits returns to the dialog, with its answers.
void offerImport(ImportDialog* dialog, Lab* lab, FileActions* files) {
    const auto closed = [=](int result) {
        const std::optional<Scenario>& scenario = dialog->scenario();
        if (result != QDialog::Accepted || !scenario)
            return;
        // Not a path, so Save asks for one and never overwrites the measurement.
        const auto open = [lab, imported = *scenario, name = QFileInfo(dialog->sourceName()).baseName()] {
            lab->open(imported, name + "-imported");
            lab->document()->markUnsaved(std::nullopt);
        };
        files->askToLeave({open, [=] { offerImport(dialog, lab, files); }});
    };
    openDialog(dialog, closed, OnceClosed::Keep);
}

} // namespace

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

void showImportDialog(Lab* lab, FileActions* files, QWidget* window, const QStringList& paths) {
    // The dialog is kept, so that a stray Esc loses no answers, and another candidate key is one click away.
    auto* kept = dynamic_cast<ImportDialog*>(window->findChild<QDialog*>("importDialog", Qt::FindDirectChildrenOnly));
    ImportDialog* dialog = kept != nullptr ? kept : new ImportDialog(window);
    if (dialog->isVisible())
        return;
    if (!paths.isEmpty()) {
        dialog->startOver();
        dialog->readFiles(paths);
    }
    offerImport(dialog, lab, files);
}

QAction* newImportAction(Lab* lab, FileActions* files, QWidget* parent) {
    return newAction("import", "Import measured keys…", Qt::CTRL | Qt::Key_I, parent,
                     [=] { showImportDialog(lab, files, parent->window()); });
}

} // namespace hotlab
