#include "tests/bench/benches.h"

#include "app/advice/previews.h"
#include "app/files/files.h"
#include "app/window/main_window.h"
#include "tests/bench/heavy_scenarios.h"
#include "tests/bench/stopwatch.h"

#include <QApplication>
#include <QProcess>
#include <QTemporaryDir>
#include <QTextStream>
#include <QTimer>
#include <ctime>
#include <fmt/format.h>
#include <fstream>

namespace hotlab {
namespace {

struct FirstPicture {
    double milliseconds = 0;
    double megabytes = 0;
    double frozenMs = 0; // the longest that the window's thread answered nothing
    double deafMs = 0;   // the longest for which a newer edit could not have stopped the work
};

class LongestGap {
public:
    LongestGap() { clock_.start(); }
    void tick() { longestMs_ = std::max(longestMs_, clock_.restart()); }
    qint64 milliseconds() const { return longestMs_; }

private:
    QElapsedTimer clock_;
    qint64 longestMs_ = 0;
};

FirstPicture firstPictureOf(const QString& source) {
    QProcess process;
    FirstPicture picture;
    picture.milliseconds = millisecondsOf([&] {
        process.start(QApplication::applicationFilePath(), {"first-picture", source});
        process.waitForReadyRead(-1);
    });
    process.waitForFinished(-1);
    QTextStream(&process) >> picture.megabytes >> picture.frozenMs;
    picture.deafMs = longestDeafMs(loadScenario(source));
    return picture;
}

double idleProcessorShare() {
    constexpr int waitMs = 2000;
    MainWindow window(loadPreset("viral-post"), "viral-post");
    window.lab()->playback()->setPlaying(false);
    window.show();
    window.waitUntilDrawn();
    window.findChild<Previews*>()->waitUntilFilled(QDeadlineTimer::Forever);
    const auto idle = [](int milliseconds) {
        QEventLoop loop;
        QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
        loop.exec();
    };
    idle(500);
    const std::clock_t before = std::clock();
    idle(waitMs);
    return static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / (waitMs / 1e3);
}

} // namespace

void reportFirstPicture(const QString& source) {
    MainWindow window(loadScenario(source), source);
    window.lab()->playback()->setPlaying(false); // or the wait would go on for each later time's figures
    window.resize(1600, 900);
    window.show();
    LongestGap frozen;
    QTimer heartbeat;
    QObject::connect(&heartbeat, &QTimer::timeout, &heartbeat, [&] { frozen.tick(); });
    heartbeat.start(5);
    window.waitUntilDrawn();
    frozen.tick();
    // getrusage would give the parent's peak, where that is higher.
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "VmHWM:") {
    }
    double kilobytes = 0;
    status >> kilobytes;
    fmt::print("{} {}\n", kilobytes / 1000, frozen.milliseconds());
    std::fflush(stdout);
}

void benchProcesses() {
    fmt::print("\n{:<50}{:>10}{:>10}{:>11}{:>11}  target\n", "From a process's start to its first picture", "ms",
               "peak MB", "frozen ms", "cancel ms");
    const auto print = [](std::string_view what, const FirstPicture& picture, std::string_view target) {
        fmt::print("{:<50}{:10.0f}{:10.0f}{:11.0f}{:11.0f}  {}\n", what, picture.milliseconds, picture.megabytes,
                   picture.frozenMs, picture.deafMs, target);
        std::fflush(stdout);
    };
    print("viral-post", firstPictureOf("viral-post"), "500 ms");
    FirstPicture worst;
    for (const QString& preset : presetNames()) {
        const FirstPicture picture = firstPictureOf(preset);
        worst = {std::max(worst.milliseconds, picture.milliseconds), std::max(worst.megabytes, picture.megabytes),
                 std::max(worst.frozenMs, picture.frozenMs), std::max(worst.deafMs, picture.deafMs)};
    }
    print("the most of any preset", worst, "150 MB");
    const QTemporaryDir folder;
    for (const auto& [what, scenario] : heaviestScenarios()) {
        saveScenario(folder.filePath("heavy.json"), scenario);
        print(what, firstPictureOf(folder.filePath("heavy.json")), "10,000 ms, 1,000 MB");
    }
    fmt::print("\nProcessor while paused: {:.2f}%\n", 100 * idleProcessorShare());
}

} // namespace hotlab
