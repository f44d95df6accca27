#include "app/files/files.h"

#include <QFileInfo>
#include <QSaveFile>
#include <filesystem>
#include <span>

namespace hotlab {
namespace {

std::runtime_error writeFailure(const QString& path, const QString& cause) {
    return std::runtime_error((path + ": cannot be written: " + cause).toStdString());
}

/// Written in full beside the old file, which it replaces once it is committed.
std::unique_ptr<QSaveFile> stagedFile(const QString& path, const QByteArray& contents) {
    // The atomic rename would replace a device or a pipe instead of writing to it.
    if (const QFileInfo target(path); target.exists() && !target.isFile())
        throw writeFailure(path, "it is not a regular file");
    auto file = std::make_unique<QSaveFile>(path);
    if (!file->open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        throw writeFailure(path, file->errorString());
    // Qt keeps no cause for a write that is cut short. The next one then fails at once, and has the cause.
    for (qint64 done = 0; done < contents.size();) {
        const qint64 written = file->write(contents.constData() + done, contents.size() - done);
        if (written <= 0)
            throw writeFailure(path, file->errorString());
        done += written;
    }
    return file;
}

void commitFile(QSaveFile& file) {
    if (!file.commit())
        throw writeFailure(file.fileName(), file.errorString());
}

} // namespace

void saveFile(const QString& path, const QByteArray& contents) {
    commitFile(*stagedFile(path, contents));
}

void saveFiles(const std::vector<std::pair<QString, QByteArray>>& files) {
    // Even a rename may fail, as on Windows while a viewer has the file open, so a copy of each old file stands ready.
    struct Replacement {
        std::unique_ptr<QSaveFile> fresh;
        std::unique_ptr<QSaveFile> old; // null where there was none
    };
    std::vector<Replacement> staged;
    for (const auto& [path, contents] : files) {
        staged.push_back({stagedFile(path, contents), nullptr});
        if (QFile old(path); old.open(QIODevice::ReadOnly))
            staged.back().old = stagedFile(path, old.readAll());
        else if (old.exists())
            throw writeFailure(path, old.errorString());
    }
    std::ranges::reverse(staged);
    std::size_t done = 0;
    try {
        for (; done < staged.size(); ++done)
            commitFile(*staged[done].fresh);
    } catch (const std::runtime_error&) {
        for (const auto& [fresh, old] : std::span(staged).first(done))
            old ? old->commit() : QFile::remove(fresh->fileName());
        throw;
    }
}

void makeFolder(const QString& path) {
    std::error_code cause;
    std::filesystem::create_directories(QFileInfo(path).filesystemFilePath(), cause);
    if (cause)
        throw std::runtime_error(path.toStdString() + ": the folder cannot be made: " + cause.message());
}

} // namespace hotlab
