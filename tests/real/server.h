#pragma once

#include <QProcess>
#include <QTemporaryDir>
#include <functional>

namespace hotlab::real {

/// A scratch folder with the programs that run in it, which end when it does. Under root they run as `nobody`, since
/// Postgres will not otherwise.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    /// Returns its path.
    QString write(const QString& name, const QByteArray& contents);
    /// Throws std::runtime_error, with its output, if it fails.
    void run(const QString& program, const QStringList& arguments);
    /// Returns once the server prints `readyText`, and throws likewise if it does not within some seconds. Another
    /// program may take a free port before the server binds it, so `arguments` is called for each attempt and must pick
    /// its ports anew.
    void start(const QString& program, const std::function<QStringList()>& arguments, const QByteArray& readyText);

private:
    QProcess& launch(const QString& program, const QStringList& arguments);

    QTemporaryDir folder_;
    std::vector<std::unique_ptr<QProcess>> processes_;
};

constexpr const char* loopback = "127.0.0.1";

/// One that the system says is free on the loopback address, and that has not been given out before.
int freePort();

} // namespace hotlab::real
