#include "tests/bench/process_bench.h"

#include "app/advice/previews.h"
#include "app/files/files.h"
#include "app/window/main_window.h"
#include "model/scenario/scenario_file.h"
#include "tests/bench/stopwatch.h"

#include <QApplication>
#include <QProcess>
#include <QTemporaryDir>
#include <QTimer>
#include <ctime>
#include <fmt/format.h>
#include <fstream>

namespace hotlab {
namespace {

struct FirstPicture {
    double milliseconds = 0;
    double megabytes = 0;
};

FirstPicture firstPictureOf(const QString& source) {
    QProcess process;
    FirstPicture picture;
    picture.milliseconds = millisecondsOf([&] {
        process.start(QApplication::applicationFilePath(), {"first-picture", source});
        process.waitForReadyRead(-1);
    });
    process.waitForFinished(-1);
    picture.megabytes = process.readAllStandardOutput().trimmed().toDouble();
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

std::vector<std::pair<std::string_view, Scenario>> heaviestScenarios() {
    const auto large = [](const std::vector<std::string>& overrides) {
        return readScenario(R"({"cluster": {"shards": 1024}, "mitigations": {"bucket": {"read_window_s": 10}},
            "workload": {"reads_per_s": 900000, "writes_per_s": 24000, "skew": 0.6,
                         "hot_keys": [{"key": "post", "reads_per_s": 800, "writes_per_s": 7000}]}})",
                            overrides);
    };
    const auto withKeys = [](Scenario scenario, int count) {
        scenario.start.workload.hotKeys.clear();
        for (int key = 0; key < count; ++key)
            scenario.start.workload.hotKeys.push_back({fmt::format("post:{}", key), 10.0 / count, 1000.0 + key});
        return scenario;
    };
    Scenario changing = large({"/duration_s=100000"});
    for (int change = 0; change < 10000; ++change)
        changing.changes.push_back(
            {10.0 * change, 0, {{"/workload/hot_keys/0/writes_per_s", 1.0 * (change * 7919 % 20000)}}});
    return {{"a million salts in 1 s buckets",
             withKeys(large({"/mitigations/salt/n=65536", "/mitigations/bucket/size_s=1"}), 15)},
            {"1,000 hot keys with 1,000 salts each", withKeys(large({"/mitigations/salt/n=1000"}), 1000)},
            {"a year, with four mitigations",
             large({"/duration_s=366d", "/mitigations/salt/n=8", "/mitigations/bucket/size_s=5",
                    "/mitigations/cache/ttl_s=2", "/mitigations/flush/interval_s=0.02"})},
            {"10,000 changes", changing}};
}

} // namespace

void reportFirstPicture(const QString& source) {
    MainWindow window(loadScenario(source), source);
    window.resize(1600, 900);
    window.show();
    window.waitUntilDrawn();
    // getrusage would give the parent's peak, where that is higher.
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "VmHWM:") {
    }
    double kilobytes = 0;
    status >> kilobytes;
    fmt::print("{}\n", kilobytes / 1000);
    std::fflush(stdout);
}

void benchProcesses() {
    fmt::print("\n{:<50}{:>10}{:>10}  target\n", "From a process's start to its first picture", "ms", "peak MB");
    const auto print = [](std::string_view what, const FirstPicture& picture, std::string_view target) {
        fmt::print("{:<50}{:10.0f}{:10.0f}  {}\n", what, picture.milliseconds, picture.megabytes, target);
    };
    print("viral-post", firstPictureOf("viral-post"), "500 ms");
    FirstPicture worst;
    for (const QString& preset : presetNames()) {
        const FirstPicture picture = firstPictureOf(preset);
        worst = {std::max(worst.milliseconds, picture.milliseconds), std::max(worst.megabytes, picture.megabytes)};
    }
    print("the most of any preset", worst, "150 MB");
    const QTemporaryDir folder;
    for (const auto& [what, scenario] : heaviestScenarios()) {
        saveScenario(folder.filePath("heavy.json"), scenario);
        print(fmt::format("1,024 shards: {}", what), firstPictureOf(folder.filePath("heavy.json")),
              "10,000 ms, 1,000 MB");
    }
    fmt::print("\nProcessor while paused: {:.2f}%\n", 100 * idleProcessorShare());
}

} // namespace hotlab
