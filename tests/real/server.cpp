#include "tests/real/server.h"

#include <QDeadlineTimer>
#include <QFile>
#include <arpa/inet.h>
#include <mutex>
#include <pwd.h>
#include <set>
#include <unistd.h>

namespace hotlab::real {
namespace {

std::pair<uid_t, gid_t> serversUser() {
    static const passwd* const nobody = getuid() == 0 ? getpwnam("nobody") : nullptr;
    return nobody != nullptr ? std::pair{nobody->pw_uid, nobody->pw_gid} : std::pair{getuid(), getgid()};
}

std::runtime_error failureOf(const QProcess& process, const QByteArray& output) {
    const QString cause = process.error() == QProcess::UnknownError ? QString("exit status %1").arg(process.exitCode())
                                                                    : process.errorString();
    return std::runtime_error((process.program() + " failed: " + cause + "\n" + output).toStdString());
}

} // namespace

Scratch::Scratch() {
    const auto [user, group] = serversUser();
    if (!folder_.isValid() || chown(qPrintable(folder_.path()), user, group) != 0)
        throw std::runtime_error("cannot make a scratch folder");
}

Scratch::~Scratch() {
    // A Redis with a backlog would take minutes to stop by itself.
    constexpr int patienceMs = 2000;
    for (const auto& process : processes_) {
        process->terminate();
        if (!process->waitForFinished(patienceMs)) {
            process->kill();
            process->waitForFinished();
        }
    }
}

QString Scratch::write(const QString& name, const QByteArray& contents) {
    QFile file(folder_.filePath(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(contents) != contents.size())
        throw std::runtime_error("cannot write in the scratch folder: " + file.errorString().toStdString());
    return file.fileName();
}

QProcess& Scratch::launch(const QString& program, const QStringList& arguments) {
    QProcess& process = *processes_.emplace_back(std::make_unique<QProcess>());
    process.setWorkingDirectory(folder_.path());
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("LC_ALL", "C"); // the servers' messages are read, so they must be in English
    process.setProcessEnvironment(environment);
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setChildProcessModifier([ids = serversUser()] {
        if (setgid(ids.second) != 0 || setuid(ids.first) != 0)
            _exit(1);
    });
    process.start(program, arguments);
    return process;
}

void Scratch::run(const QString& program, const QStringList& arguments) {
    if (QProcess& process = launch(program, arguments); !process.waitForFinished() || process.exitCode() != 0)
        throw failureOf(process, process.readAll());
}

// Connecting would not show that the server is ready: what answers might be the program that took its port.
void Scratch::start(const QString& program, const std::function<QStringList()>& arguments,
                    const QByteArray& readyText) {
    constexpr int mostAttempts = 10;
    constexpr int patienceMs = 20'000;
    for (int attempt = 1;; ++attempt) {
        QProcess& process = launch(program, arguments());
        const QDeadlineTimer deadline(patienceMs);
        QByteArray output;
        while (process.state() != QProcess::NotRunning && !deadline.hasExpired()) {
            process.waitForReadyRead(static_cast<int>(deadline.remainingTime()));
            output += process.readAll();
            if (output.contains(readyText))
                return;
        }
        if (attempt == mostAttempts || !output.contains("Address already in use"))
            throw failureOf(process, output);
    }
}

int freePort() {
    static std::mutex mutex;
    static std::set<int> given;
    const std::scoped_lock lock(mutex);
    for (;;) {
        sockaddr_in address{.sin_family = AF_INET, .sin_port = 0, .sin_addr = {inet_addr(loopback)}, .sin_zero = {}};
        socklen_t size = sizeof address;
        auto* any = reinterpret_cast<sockaddr*>(&address);
        const int probe = socket(AF_INET, SOCK_STREAM, 0);
        const bool found = bind(probe, any, size) == 0 && getsockname(probe, any, &size) == 0;
        close(probe);
        if (!found)
            throw std::runtime_error("there is no free port on the loopback address");
        if (given.insert(ntohs(address.sin_port)).second)
            return ntohs(address.sin_port);
    }
}

} // namespace hotlab::real
