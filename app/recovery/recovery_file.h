#pragma once

#include "app/recovery/unsaved_work.h"

#include <QDateTime>
#include <QLockFile>
#include <memory>

namespace hotlab {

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
