#include "tests/bench/import_bench.h"

#include "app/import/measurement_file.h"
#include "app/window/main_window.h"
#include "model/file/scenario_file.h"
#include "model/import/imported_scenario.h"
#include "tests/bench/stopwatch.h"

#include <QSlider>
#include <QTest>
#include <boost/random/taus88.hpp>
#include <cmath>
#include <fmt/format.h>

namespace hotlab {
namespace {

constexpr std::int64_t benchDayS = 1777852800;

/// 100 tenants by the minute: a daily wave with 15% of noise, and each with a spike of its own, half of them too much.
QString daysSeries() {
    boost::random::taus88 random;
    std::string text = "Time";
    for (int key = 0; key < 100; ++key)
        text += fmt::format(",tenant-{}", key);
    for (int minute = 0; minute < 1440; ++minute) {
        text += fmt::format("\n{}", benchDayS + std::int64_t{60} * minute);
        for (int key = 0; key < 100; ++key) {
            const double usual = 900 / std::pow(key + 1, 0.7) * (1 + 0.6 * std::sin(minute / 229.0 + key / 40.0));
            text += fmt::format(",{:.1f}", usual * (0.85 + 0.3 * random() / 0x1p32) +
                                               (minute == 5 + 14 * key ? 2000 + 50 * key : 0));
        }
    }
    return QString::fromStdString(text);
}

QString daysLog(int keys, bool timed) {
    constexpr int rows = 2'000'000;
    boost::random::taus88 random;
    std::string text = timed ? "time,key,op\n" : "bytes,key,op\n";
    for (int row = 0; row < rows; ++row)
        text += fmt::format("{:.3f},user:{},get\n", benchDayS + row * dayS / rows,
                            static_cast<int>(std::pow(keys, random() / 0x1p32)));
    return QString::fromStdString(text);
}

/// The median from a move of N to its pixels.
double dragMs(const Scenario& scenario) {
    MainWindow window(scenario, "imported");
    window.lab()->playback()->setPlaying(false);
    window.setFixedSize(1600, 900);
    window.show();
    emit window.lab()->intents()->beginDrag();
    window.waitUntilDrawn();
    auto* slider = window.findChild<QWidget*>("/mitigations/salt/n")->findChild<QSlider*>();
    std::array<double, 21> timesMs{};
    for (std::size_t move = 0; move < timesMs.size(); ++move)
        timesMs[move] = millisecondsOf([&] {
            QTest::keyClick(slider, move / 5 % 2 == 0 ? Qt::Key_Right : Qt::Key_Left);
            window.waitUntilDrawn();
        });
    std::ranges::sort(timesMs);
    return timesMs[timesMs.size() / 2];
}

} // namespace

void benchImport() {
    fmt::print("\n{:<62}{:>10}{:>10}  target\n", "Import, in ms", "measured", "baseline");
    for (const int keys : {1000, 1'000'000}) {
        const auto readMs = [keys](bool timed) {
            const ImportInput input = ImportInput::ofText(daysLog(keys, timed));
            return millisecondsOf([&] { input.measurement({}, {}); });
        };
        fmt::print("{:<62}{:10.0f}{:10.0f}\n", fmt::format("2M requests to {} keys, against no times", keys),
                   readMs(true), readMs(false));
    }
    const Answers answers{.periodS = {}, .writeShare = 0.3, .throttledPerS = {}, .values = "per_s"};
    const Scenario curves =
        importedWithOverrides(ImportInput::ofText(daysSeries()).measurement({}, {}), answers, {}).scenario;
    Scenario steady = curves;
    for (HotKey& key : steady.start.families[0].workload.hotKeys)
        key.profile = {};
    fmt::print("{:<62}{:10.0f}{:10.0f}  at most 150\n", "slider to pixels, a day's curves for 100 keys, against none",
               dragMs(curves), dragMs(steady));
    fmt::print("{:<62}{:10}{:10}  at most 8000\n", "their file in kB, against none",
               writeScenario(curves).size() / 1000, writeScenario(steady).size() / 1000);
}

} // namespace hotlab
