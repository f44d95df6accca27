#pragma once

#include "app/recovery/recovery_file.h"
#include "app/window/pause_timer.h"

namespace hotlab {

class Document;

/// Keeps a recovery copy of a document for as long as that has unsaved edits.
class Autosave : public QObject {
    Q_OBJECT
public:
    Autosave(Document* document, QString folder);

    /// Returns whether the copy is now on the disk.
    bool writeNow();
    /// For edits that are saved, or that the user chose to drop.
    void discard();

signals:
    /// Once, until a write works again.
    void failed(const QString& message);

private:
    void follow();

    Document* document_;
    QString folder_;
    std::unique_ptr<RecoveryFile> file_;
    PauseTimer delay_{pauseBeforeWriting, [this] { writeNow(); }};
    bool failing_ = false;
};

} // namespace hotlab
