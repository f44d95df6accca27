#include "app/recovery/recovery.h"

#include "app/window/file_actions.h"
#include "app/window/lab.h"
#include "app/window/messages.h"
#include "app/window/toolbar.h"

#include <QAction>
#include <QDir>

namespace hotlab {

Recovery::Recovery(Lab* lab, FileActions* files, Toolbar* toolbar, const QString& folder)
    : QObject(toolbar), lab_(lab), files_(files), window_(toolbar->window()), folder_(folder),
      ofDocument_(lab->document(), folder), ofCopy_(lab->copy(), folder) {
    connect(&ofDocument_, &Autosave::failed, lab, &Lab::noted);
    connect(&ofCopy_, &Autosave::failed, lab, &Lab::noted);
    QAction* action = newAction("recover", "Recover unsaved edits…", {}, this);
    toolbar->addToMenu(action);
    connect(action, &QAction::triggered, this, [this] {
        if (!offer())
            emit lab_->noted("There are no unsaved edits to recover.");
    });
    QTimer::singleShot(0, this, &Recovery::offer);
}

void Recovery::discardOwnCopies() {
    ofDocument_.discard();
    ofCopy_.discard();
}

/// A window holds one document, so the copies after one that is recovered wait for the next time.
bool Recovery::offer() {
    const std::vector<std::unique_ptr<RecoveryFile>> abandoned = RecoveryFile::abandonedIn(folder_);
    for (const std::unique_ptr<RecoveryFile>& file : abandoned) {
        const QString source = QDir::toNativeSeparators(file->source());
        const QString question = "Hotlab ended before your edits to " + (source.isEmpty() ? "a scenario" : source) +
                                 " were saved. Recover them?\n\nThe last edit was on " +
                                 QLocale().toString(file->writtenAt(), QLocale::ShortFormat) + ".";
        const QMessageBox::StandardButton answer = ask(
            window_, question,
            {{QMessageBox::Open, "Recover"}, {QMessageBox::Discard, "Delete them"}, {QMessageBox::Cancel, "Not now"}});
        if (answer == QMessageBox::Discard)
            file->remove();
        else if (answer == QMessageBox::Open &&
                 files_->attempt("The edits were not recovered.", [&] { recover(*file); }))
            break;
    }
    return !abandoned.empty();
}

void Recovery::recover(const RecoveryFile& file) {
    const UnsavedWork work = file.read();
    if (!files_->mayLeave())
        return;
    lab_->open(work.scenario, work.source);
    lab_->document()->markUnsaved(work.saved);
    lab_->document()->setLessonDraft(work.lessonDraft);
    if (ofDocument_.writeNow()) // so that there is a copy at every moment
        file.remove();
    if (!work.lessonDraft.isEmpty())
        emit lab_->lessonDraftRecovered();
}

} // namespace hotlab
