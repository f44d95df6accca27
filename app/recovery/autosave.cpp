#include "app/recovery/autosave.h"

#include "app/window/document.h"

namespace hotlab {
namespace {

/// A write waits for the disk, so it is left until the edits pause, and a drag stays smooth.
constexpr std::chrono::milliseconds pauseBeforeAutosave(300);

} // namespace

Autosave::Autosave(Document* document, QString folder) : document_(document), folder_(std::move(folder)) {
    delay_.setSingleShot(true);
    delay_.setInterval(pauseBeforeAutosave);
    connect(&delay_, &QTimer::timeout, this, &Autosave::writeNow);
    connect(document, &Document::changed, this, &Autosave::follow);
    connect(document, &Document::fileStateChanged, this, &Autosave::follow);
    connect(document, &Document::lessonDraftChanged, this, &Autosave::follow);
    follow();
}

void Autosave::follow() {
    if (document_->isModified() || !document_->lessonDraft().isEmpty())
        delay_.start();
    else
        discard();
}

bool Autosave::writeNow() {
    delay_.stop();
    try {
        if (!file_)
            file_ = RecoveryFile::createIn(folder_);
        file_->write(unsavedWorkIn(*document_));
        failing_ = false;
    } catch (const std::exception& error) {
        if (!std::exchange(failing_, true))
            emit failed("No recovery copy of your edits can be kept, so save often. " + QString(error.what()));
    }
    return !failing_;
}

void Autosave::discard() {
    delay_.stop();
    if (file_)
        file_->remove();
    file_.reset();
}

} // namespace hotlab
