#include "tests/real/server.h"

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

std::runtime_error failureOf(QProcess& process) {
    return std::runtime_error(
        (process.program() + " failed: " + process.errorString() + "\n" + process.readAll()).toStdString());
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
        throw std::runtime_error("cannot write in the scratch folder");
    return file.fileName();
}

QProcess& Scratch::launch(const QString& program, const QStringList& arguments) {
    QProcess& process = *processes_.emplace_back(std::make_unique<QProcess>());
    process.setWorkingDirectory(folder_.path());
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
        throw failureOf(process);
}

void Scratch::start(const QString& program, const QStringList& arguments, const std::function<bool()>& isReady) {
    constexpr int pauseMs = 100;
    constexpr int mostPauses = 200;
    QProcess& process = launch(program, arguments);
    for (int pauses = 0;
         !process.waitForFinished(pauseMs) && process.state() == QProcess::Running && pauses < mostPauses; ++pauses)
        if (isReady())
            return;
    throw failureOf(process);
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
