#include "app/files/files.h"
#include "app/recovery/unsaved_work.h"
#include "app/window/file_actions.h"
#include "app/window/main_window.h"
#include "app/window/messages.h"
#include "app/window/pause_timer.h"
#include "app/window/toolbar.h"
#include "app/window/tools.h"
#include "model/base/input_error.h"

#include <QDateTime>
#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLocale>
#include <QLockFile>
#include <QTimer>
#include <QUuid>
#include <memory>

namespace hotlab {
namespace {

/// One recovery copy, locked for as long as this object lives, so that no other Hotlab offers or removes it. The copy
/// itself stays until it is removed.
class RecoveryFile {
public:
    explicit RecoveryFile(const QString& path) : path_(path), lock_(path + ".lock") {
        lock_.setStaleLockTime(0); // a lock is stale only once its process has ended, however old it is
        lock_.tryLock();
    }

    /// A new one, not yet written. Throws std::runtime_error.
    static std::unique_ptr<RecoveryFile> createIn(const QString& folder) {
        makeFolder(folder);
        auto file = std::make_unique<RecoveryFile>(folder + "/" + QUuid::createUuid().toString(QUuid::Id128) + ".json");
        if (!file->lock_.isLocked()) {
            saveFile(file->path_, "{}"); // QLockFile gives no cause, and a write to the same folder does
            file->remove();
            throw std::runtime_error(folder.toStdString() + ": no file can be locked there");
        }
        return file;
    }

    /// Those that no running Hotlab holds, the latest first.
    static std::vector<std::shared_ptr<const RecoveryFile>> abandonedIn(const QString& folder) {
        std::vector<std::shared_ptr<const RecoveryFile>> files;
        for (const QFileInfo& entry : QDir(folder).entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
            auto file = std::make_shared<RecoveryFile>(entry.filePath());
            if (file->lock_.isLocked() && QFile::exists(file->path_)) // its Hotlab may have removed it meanwhile
                files.push_back(std::move(file));
        }
        return files;
    }

    QDateTime writtenAt() const { return QFileInfo(path_).lastModified(); }
    /// Empty if the copy is damaged.
    QString source() const { return fields().value("source").toString(); }
    /// Atomically. Throws if it cannot.
    void write(const UnsavedWork& work) const { saveFile(path_, QJsonDocument(unsavedWorkToJson(work)).toJson()); }
    void remove() const { QFile::remove(path_); }

    /// Throws InputError.
    UnsavedWork read() const {
        try {
            return unsavedWorkFromJson(fields());
        } catch (const InputError& error) {
            throw InputError(path_.toStdString(), error.what());
        }
    }

private:
    QJsonObject fields() const {
        QFile file(path_);
        return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
    }

    QString path_;
    QLockFile lock_;
};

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
        const Copies abandoned = RecoveryFile::abandonedIn(folder_);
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
