#include "tests/bench/benches.h"

#include "app/advice/previews.h"
#include "app/files/files.h"
#include "app/window/main_window.h"
#include "model/advice/advisor.h"
#include "model/file/scenario_file.h"
#include "model/scenario/profile.h"
#include "model/systems/system.h"
#include "tests/bench/stopwatch.h"

#include <cmath>
#include <fmt/format.h>

namespace hotlab {
namespace {

/// With the playhead at the end, where each bar's run is longest, and an edit that outdates every bar.
double previewsMsOf(const QString& preset) {
    MainWindow window(loadPreset(preset), preset);
    Lab* lab = window.lab();
    lab->playback()->setPlaying(false);
    lab->playback()->seek(lab->scenario().start.durationS);
    window.setAttribute(Qt::WA_DontShowOnScreen);
    window.setFixedSize(1600, 900);
    window.show();
    window.waitUntilDrawn();
    return millisecondsOf([&] {
        emit lab->intents()->setValue(fieldAt("/seed"), 2718.0);
        window.findChild<Previews*>()->waitUntilFilled(QDeadlineTimer::Forever);
    });
}

Scenario withHundredKeys(Kind kind, int shards) {
    Scenario scenario = templateOf(kind);
    scenario.start.cluster.shards = shards;
    scenario.start.families[0].workload = {.readsPerS = 100000, .writesPerS = 60000, .skew = 0.7, .hotKeys = {}};
    for (int key = 0; key < 100; ++key) {
        const double share = std::pow(key + 1, -0.7);
        scenario.start.families[0].workload.hotKeys.push_back(
            {fmt::format("tenant:{}", key), 3000 * share, 12000 * share});
    }
    return scenario;
}

/// Its fixes need tens or hundreds of nodes.
constexpr std::string_view fullRing =
    R"({"workload": {"reads_per_s": 5000, "writes_per_s": 600, "keys": 1000, "skew": 0,
    "hot_keys": [{"key": "a", "reads_per_s": 600, "writes_per_s": 5400}, {"key": "b", "writes_per_s": 3000},
                 {"key": "c", "reads_per_s": 600, "writes_per_s": 5400}]},
    "cluster": {"kind": "cassandra", "shards": 8, "shard_ops_per_s": 2000, "replicas": 3, "consistency": "quorum"},
    "mitigations": {"cache": {"ttl_s": 60}}})";

/// A table with office hours, on which each key writes eight times as much for four minutes of its own.
Scenario dayOfSpikes() {
    Scenario scenario = withTrafficScaled(withHundredKeys(Kind::DynamoDb, 1), 1.0 / 30);
    scenario.start.durationS = dayS;
    scenario.start.cluster.partitions = 32;
    scenario.start.families[0].workload.dailyShape = DailyShape::Office;
    double fromS = 3600;
    for (HotKey& key : scenario.start.families[0].workload.hotKeys) {
        fromS += 780;
        key.profile = profileOf({{fromS, 3, 8}, {fromS + 240, 1, 1}});
    }
    return scenario;
}

} // namespace

void benchAdvice() {
    fmt::print("\nTargets: previews within 1,000 ms of an edit; the search for advice within 25 runs or 1,000 ms\n"
               "{:<28}{:>10}{:>10}{:>10}{:>10}{:>10}\n",
               "ms", "one run", "previews", "check", "search", "confirmed");
    const auto row = [](const std::string& name, const Scenario& scenario, const std::string& previews) {
        fmt::print("{:<28}{:10.1f}{:>10}{:10.0f}{:10.0f}{:10.0f}\n", name,
                   millisecondsOf([&] { simulate(scenario, {.engine = EngineChoice::Fluid}); }), previews,
                   millisecondsOf([&] { marginsOf(scenario, {}, judge(scenario, {})); }),
                   millisecondsOf([&] { advise(scenario, {}, {}, {.engine = EngineChoice::Fluid}); }),
                   millisecondsOf([&] { advise(scenario); }));
    };
    for (const QString& preset : presetNames())
        row(preset.toStdString(), loadPreset(preset), fmt::format("{:.0f}", previewsMsOf(preset)));
    row("3 keys on a full ring of 8", readScenario(fullRing), "");
    row("100 keys on 256 shards", withHundredKeys(Kind::Hash, 256), "");
    row("100 keys on a ring of 300", withHundredKeys(Kind::Cassandra, 300), "");
    row("a day of 100 spiking keys", dayOfSpikes(), "");
}

} // namespace hotlab
