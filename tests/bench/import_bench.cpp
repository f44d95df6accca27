#include "tests/bench/benches.h"

#include "app/import/measurement_file.h"
#include "app/window/main_window.h"
#include "model/file/scenario_file.h"
#include "model/import/imported_scenario.h"
#include "model/import/key_choice.h"
#include "tests/bench/stopwatch.h"

#include <QTemporaryFile>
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

/// A day of requests by 1,000 tenants of falling size, and by so many users.
void writeDaysLog(QFile& file, int rows, int users) {
    boost::random::taus88 random;
    file.resize(0);
    file.seek(0);
    std::string text = "time,tenant,user,op,bytes\n";
    for (int row = 0; row < rows; ++row) {
        const auto tenant = static_cast<int>(std::pow(1000, random() / 0x1p32));
        const auto user = random() % static_cast<unsigned>(users);
        const char* op = random() % 10 < 7 ? "get" : "put";
        text += fmt::format("{:.3f},t{},u{},{},{}\n", benchDayS + row * dayS / rows, tenant, user, op,
                            100 + random() % 3000);
        if (text.size() > 1'000'000 || row + 1 == rows)
            file.write(QByteArray::fromStdString(std::exchange(text, {})));
    }
    file.flush();
}

/// Since the last call, on Linux; else 0.
double peakMegabytes() {
    QFile status("/proc/self/status");
    QFile reset("/proc/self/clear_refs");
    const QString text = status.open(QIODevice::ReadOnly) ? status.readAll() : "";
    if (reset.open(QIODevice::WriteOnly))
        reset.write("5");
    return text.section("VmHWM:", 1).section("kB", 0, 0).toDouble() / 1000;
}

} // namespace

void benchLongLogs() {
    QTemporaryFile file;
    if (!file.open())
        throw std::runtime_error("cannot write a temporary file");
    const ImportInput input{{file.fileName()}};
    const auto import = [](const Measurement& measurement) { return importedWithOverrides(measurement, {}, {}); };
    const KeyQuestion question{{"tenant", "tenant+hour", "user"}, {}};
    fmt::print("\n{:<42}{:>14}{:>10}{:>16}{:>10}\n", "A day's log", "import, s", "MB", "3 candidates, s", "MB");
    for (const auto& [rows, users] : {std::pair{2'000'000, 100'000}, {20'000'000, 100'000}, {20'000'000, 2'000'000}}) {
        writeDaysLog(file, rows, users);
        ReadSpec spec;
        peakMegabytes();
        const double importMs = millisecondsOf([&] { import(input.read({{ "user" }}, spec).front()); });
        const double importMb = peakMegabytes();
        const double keysMs = millisecondsOf(
            [&] { judgeKeys(question, input.read({.candidates = question.candidates}, spec), import, {}); });
        fmt::print("{:<42}{:14.1f}{:10.0f}{:16.1f}{:10.0f}  at most twice the import's time\n",
                   fmt::format("{} rows, {} users", formatCount(rows), formatCount(users)), importMs / 1e3, importMb,
                   keysMs / 1e3, peakMegabytes());
    }
}

void benchCurves() {

    const Answers answers{.writeShare = 0.3, .values = "per_s", .keepsAllKeys = true};
    ReadSpec spec;
    const Scenario curves =
        importedWithOverrides(ImportInput{{}, daysSeries()}.read({}, spec).front(), answers, {}).scenario;
    Scenario steady = curves;
    for (HotKey& key : steady.start.families[0].workload.hotKeys)
        key.profile = {};
    printDrag("A day's imported curves for 100 keys", dragOf(curves, 20));
    fmt::print("Their file has {} kB, against {} with no curves; the target is 8000\n",
               writeScenario(curves).size() / 1000, writeScenario(steady).size() / 1000);
}

} // namespace hotlab
