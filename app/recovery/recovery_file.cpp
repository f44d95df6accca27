#include "app/recovery/recovery_file.h"

#include "app/files/files.h"
#include "model/base/input_error.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUuid>

namespace hotlab {
namespace {

QJsonObject recoveryFieldsIn(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
}

} // namespace

RecoveryFile::RecoveryFile(const QString& path) : path_(path), lock_(path + ".lock") {
    lock_.setStaleLockTime(0); // a lock is stale only once its process has ended, however old it is
    lock_.tryLock();
}

std::unique_ptr<RecoveryFile> RecoveryFile::createIn(const QString& folder) {
    makeFolder(folder);
    auto file = std::make_unique<RecoveryFile>(folder + "/" + QUuid::createUuid().toString(QUuid::Id128) + ".json");
    if (!file->lock_.isLocked()) {
        saveFile(file->path_, "{}"); // QLockFile gives no cause, and a write to the same folder does
        file->remove();
        throw std::runtime_error(folder.toStdString() + ": no file can be locked there");
    }
    return file;
}

std::vector<std::unique_ptr<RecoveryFile>> RecoveryFile::abandonedIn(const QString& folder) {
    std::vector<std::unique_ptr<RecoveryFile>> files;
    for (const QFileInfo& entry : QDir(folder).entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        auto file = std::make_unique<RecoveryFile>(entry.filePath());
        if (file->lock_.isLocked() && QFile::exists(file->path_)) // its Hotlab may have removed it meanwhile
            files.push_back(std::move(file));
    }
    return files;
}

QDateTime RecoveryFile::writtenAt() const {
    return QFileInfo(path_).lastModified();
}

QString RecoveryFile::source() const {
    return recoveryFieldsIn(path_).value("source").toString();
}

UnsavedWork RecoveryFile::read() const {
    try {
        return unsavedWorkFromJson(recoveryFieldsIn(path_));
    } catch (const InputError& error) {
        throw InputError(path_.toStdString(), error.what());
    }
}

void RecoveryFile::write(const UnsavedWork& work) const {
    saveFile(path_, QJsonDocument(unsavedWorkToJson(work)).toJson());
}

void RecoveryFile::remove() const {
    QFile::remove(path_);
}

} // namespace hotlab
