#include "app/recovery/recovery_file.h"
#include "app/window/file_actions.h"
#include "app/window/main_window.h"
#include "app/window/messages.h"
#include "app/window/pause_timer.h"
#include "app/window/toolbar.h"
#include "app/window/tools.h"

#include <QDir>
#include <QLocale>
#include <QTimer>

namespace hotlab {
namespace {

/// Keeps a recovery copy of a document for as long as that has unsaved edits.
class Autosave : public QObject {
public:
    Autosave(Lab* lab, Document* document, QString folder)
        : lab_(lab), document_(document), folder_(std::move(folder)) {
        connect(document, &Document::changed, this, &Autosave::follow);
        connect(document, &Document::fileStateChanged, this, &Autosave::follow);
        connect(document, &Document::lessonDraftChanged, this, &Autosave::follow);
        connect(lab, &Lab::closing, this, &Autosave::discard);
        follow();
    }

    /// Returns whether the copy is now on the disk. A failure is told once, until a write works again.
    bool writeNow() {
        delay_.stop();
        try {
            if (!file_)
                file_ = RecoveryFile::createIn(folder_);
            file_->write(unsavedWorkIn(*document_));
            failing_ = false;
        } catch (const std::exception& error) {
            if (!std::exchange(failing_, true))
                emit lab_->noted("No recovery copy of your edits can be kept, so save often. " + QString(error.what()));
        }
        return !failing_;
    }

private:
    void follow() {
        if (document_->hasUnsavedWork())
            delay_.start();
        else
            discard();
    }

    void discard() {
        delay_.stop();
        if (file_)
            file_->remove();
        file_.reset();
    }

    Lab* lab_;
    Document* document_;
    QString folder_;
    std::unique_ptr<RecoveryFile> file_;
    PauseTimer delay_{pauseBeforeWriting, [this] { writeNow(); }};
    bool failing_ = false;
};

class Recovery : public QObject {
public:
    Recovery(MainWindow* window, const QString& folder)
        : QObject(window->toolbar()), window_(window), lab_(window->lab()), folder_(folder),
          ofDocument_(lab_, lab_->document(), folder), ofCopy_(lab_, lab_->copy(), folder) {
        window->toolbar()->addToMenu(newAction("recover", "Recover unsaved edits…", {}, this, [this] {
            if (!offer())
                emit lab_->noted("There are no unsaved edits to recover.");
        }));
        QTimer::singleShot(0, this, &Recovery::offer);
    }

private:
    /// Each stays locked for as long as a question holds it.
    using Copies = std::vector<std::shared_ptr<const RecoveryFile>>;

    /// Returns whether there was anything to offer.
    bool offer() {
        Copies abandoned;
        std::ranges::move(RecoveryFile::abandonedIn(folder_), std::back_inserter(abandoned));
        offerInTurn(abandoned);
        return !abandoned.empty();
    }

    /// A window holds one document, so the copies after one that is recovered wait for the next time.
    void offerInTurn(const Copies& copies) {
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

    void recover(const std::shared_ptr<const RecoveryFile>& file, const std::function<void()>& afterFailure) {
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
        window_->files()->askToLeave({[this, open, afterFailure] { attempt(window_, failure, open, afterFailure); }});
    }

    MainWindow* window_;
    Lab* lab_;
    QString folder_;
    Autosave ofDocument_;
    Autosave ofCopy_;
};

} // namespace

void keepRecoveryCopies(MainWindow* window, const QString& folder) {
    new Recovery(window, folder);
}

} // namespace hotlab
