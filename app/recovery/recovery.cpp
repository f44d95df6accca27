#include "app/recovery/recovery.h"

#include "app/window/file_actions.h"
#include "app/window/lab.h"
#include "app/window/messages.h"
#include "app/window/toolbar.h"

#include <QAction>
#include <QDir>
#include <QTimer>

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

bool Recovery::offer() {
    Copies abandoned;
    std::ranges::move(RecoveryFile::abandonedIn(folder_), std::back_inserter(abandoned));
    offerInTurn(abandoned);
    return !abandoned.empty();
}

/// A window holds one document, so the copies after one that is recovered wait for the next time.
void Recovery::offerInTurn(const Copies& copies) {
    if (copies.empty())
        return;
    const std::shared_ptr<const RecoveryFile>& file = copies.front();
    const QString source = QDir::toNativeSeparators(file->source());
    const QString question = "Hotlab ended before your edits to " + (source.isEmpty() ? "a scenario" : source) +
                             " were saved. Recover them?\n\nThe last edit was on " +
                             QLocale().toString(file->writtenAt(), QLocale::ShortFormat) + ".";
    const auto offerTheRest = [this, rest = Copies(copies.begin() + 1, copies.end())] { offerInTurn(rest); };
    const auto obey = [this, file, offerTheRest](QMessageBox::StandardButton answer) {
        if (answer == QMessageBox::Discard)
            file->remove();
        if (answer == QMessageBox::Open)
            recover(file, offerTheRest);
        else
            offerTheRest();
    };
    ask(window_, question,
        {{QMessageBox::Open, "Recover"}, {QMessageBox::Discard, "Delete them"}, {QMessageBox::Cancel, "Not now"}},
        obey);
}

void Recovery::recover(const std::shared_ptr<const RecoveryFile>& file, const std::function<void()>& afterFailure) {
    constexpr const char* failure = "The edits were not recovered.";
    UnsavedWork work;
    const auto read = [&] { work = file->read(); };
    if (!attempt(window_, failure, read, afterFailure))
        return;
    const auto open = [this, file, work] {
        reopen(work, lab_);
        if (ofDocument_.writeNow()) // so that there is a copy at every moment
            file->remove();
    };
    files_->askToLeave({[this, open, afterFailure] { attempt(window_, failure, open, afterFailure); }});
}

} // namespace hotlab
