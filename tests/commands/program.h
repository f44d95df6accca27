#pragma once

#include "tests/support/files.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>
#include <filesystem>
#include <nlohmann/json.hpp>

namespace hotlab::test {

struct Finished {
    int status = -1; // stays so after a crash
    QByteArray out;
    QString error;

    nlohmann::json json() const { return nlohmann::json::parse(out.toStdString()); }
};

/// The real program, in a folder of its own and with no display.
class Program {
public:
    /// On Unix, `confine` runs in the new process before the program does.
    Finished run(const QStringList& arguments, [[maybe_unused]] const std::function<void()>& confine = {},
                 const QByteArray& input = {}) const {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
            environment.remove(name);
        for (const char* name : {"XDG_DATA_HOME", "XDG_CONFIG_HOME"})
            environment.insert(name, home_.path());
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(folder_.path());
#ifdef Q_OS_UNIX
        process.setChildProcessModifier(confine);
#endif
        process.start(HOTLAB_PROGRAM, arguments);
        process.write(input);
        process.closeWriteChannel();
        const bool ended = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
        return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
    }

    QDir folder() const {
        return folder_.path();
    }

    /// Stands in for the folders of the user's settings and recovery copies.
    QDir home() const {
        return home_.path();
    }

    void write(const QString& name, const QByteArray& contents) const {
        QFile file(folder_.filePath(name));
        if (!file.open(QIODevice::WriteOnly) || file.write(contents) != contents.size())
            qFatal("cannot write %s", qPrintable(file.fileName()));
    }

    /// Gives a file a second name. On Windows it is a hard link, as a symbolic one takes an administrator.
    void link(const char* file, const char* name) const {
        const std::filesystem::path in = folder().filesystemPath();
#ifdef Q_OS_WIN
        std::filesystem::create_hard_link(in / file, in / name);
#else
        std::filesystem::create_symlink(file, in / name);
#endif
    }

    QByteArray read(const QString& name) const {
        return contentsOf(folder_.filePath(name));
    }

private:
    QTemporaryDir folder_;
    QTemporaryDir home_;
};

} // namespace hotlab::test
