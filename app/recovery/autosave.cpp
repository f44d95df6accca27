#include "app/recovery/autosave.h"

#include "app/window/document.h"

namespace hotlab {

Autosave::Autosave(Document* document, QString folder) : document_(document), folder_(std::move(folder)) {
    connect(document, &Document::changed, this, &Autosave::follow);
    connect(document, &Document::fileStateChanged, this, &Autosave::follow);
    connect(document, &Document::lessonDraftChanged, this, &Autosave::follow);
    follow();
}

void Autosave::follow() {
    if (document_->hasUnsavedWork())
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
