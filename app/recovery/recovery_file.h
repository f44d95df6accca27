#pragma once

#include "model/scenario/scenario.h"

#include <QDateTime>
#include <QJsonObject>
#include <QLockFile>
#include <memory>
#include <optional>

namespace hotlab {

/// A document with unsaved edits, as a recovery copy holds it.
struct UnsavedWork {
    QString source;
    Scenario scenario;
    std::optional<Scenario> saved; // what the source held, by which a later change to the file is noticed
    QJsonObject lessonDraft;
};

/// One recovery copy, locked for as long as this object lives, so that no other Hotlab offers or removes it. The copy
/// itself stays until it is removed.
class RecoveryFile {
public:
    /// A new one, not yet written. Throws std::runtime_error.
    static std::unique_ptr<RecoveryFile> createIn(const QString& folder);
    /// Those that no running Hotlab holds, the latest first.
    static std::vector<std::unique_ptr<RecoveryFile>> abandonedIn(const QString& folder);

    explicit RecoveryFile(const QString& path);

    QDateTime writtenAt() const;
    /// Empty if the copy is damaged.
    QString source() const;
    /// Throws InputError.
    UnsavedWork read() const;
    /// Atomically. Throws if it cannot.
    void write(const UnsavedWork& work) const;
    void remove() const;

private:
    QString path_;
    QLockFile lock_;
};

} // namespace hotlab
