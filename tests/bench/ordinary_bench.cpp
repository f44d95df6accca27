#include "tests/bench/benches.h"

#include "app/advice/previews.h"
#include "app/jobs/waiting.h"
#include "app/window/main_window.h"
#include "model/file/scenario_file.h"
#include "model/results/sweep.h"
#include "model/run/run.h"
#include "tests/bench/stopwatch.h"

#include <boost/random/exponential_distribution.hpp>
#include <boost/random/mersenne_twister.hpp>
#include <boost/random/uniform_int_distribution.hpp>
#include <fmt/format.h>

namespace hotlab {
namespace {

void printAgainst(const char* what, double ms, double baselineMs) {
    fmt::print("{:<68}{:10.0f}{:10.0f}{:8.1f}\n", what, ms, baselineMs, ms / baselineMs);
}

/// As `hotlab run` does it.
double runAndReportMs(Scenario scenario) {
    scenario.start.rings = {};
    return millisecondsOf([&] {
        reportOn(*simulate(scenario, {.engine = EngineChoice::Fluid}), {0, scenario.start.durationS});
    });
}

/// A minute of 1.2 million requests a second on 256 Redis shards, 400,000 of them for 100 hot keys.
Scenario hundredKeys(const std::vector<std::string>& settings) {
    Scenario scenario = readScenario(R"({"duration_s": 60,
        "workload": {"reads_per_s": 660000, "writes_per_s": 130000, "keys": 19900, "skew": 0.4},
        "cluster": {"kind": "redis", "shards": 256, "shard_ops_per_s": 20000}, "client": {"max_attempts": 3}})",
                                     settings);
    for (int rank = 1; rank <= 100; ++rank) {
        const double share = std::pow(rank, -0.9);
        scenario.start.families[0].workload.hotKeys.push_back(
            {fmt::format("user:{}", rank), 60000 * share, 12000 * share});
    }
    return scenario;
}

/// As the sweep dialog and `hotlab sweep` do it.
double sweepMs(Scenario scenario, const char* pointer, std::initializer_list<double> values) {
    scenario.start.rings = {};
    return millisecondsOf([&] {
        Background workers(Background::Pace::SideBySide);
        for (const double value : values) {
            fieldAt(pointer).set(scenario.start, value);
            workers.start([value, scenario](const Checkpoint& checkpoint) {
                sweepPoint(value, scenario, 0, EngineChoice::Fluid, checkpoint);
                return Background::Delivery();
            });
        }
        waitWhile([&] { return workers.isBusy(); });
    });
}

void benchLargeRing() {
    const Scenario minute = hundredKeys(
        {"/cluster/kind=cassandra", "/cluster/shards=300", "/cluster/replicas=3", "/cluster/consistency=quorum"});
    const double minuteMs = runAndReportMs(minute);

    printAgainst("300 nodes: the minute's plots, against its report",
                 millisecondsOf([&] { drawingOf(simulate(minute, {.engine = EngineChoice::Fluid})); }), minuteMs);
    printAgainst("300 nodes: a sweep of 5 timeouts, against one run",
                 sweepMs(minute, "/cluster/timeout_ms", {500, 1000, 2000, 3000, 5000}), minuteMs);
    printAgainst("300 nodes: a sweep of 1 to 16 salts, against one run",
                 sweepMs(minute, "/mitigations/salt/n", {1, 2, 4, 8, 16}), minuteMs);
}

void benchPreviewsOfManyKeys() {
    const Scenario scenario = hundredKeys({});
    MainWindow window(scenario, "", EngineChoice::Fluid);
    window.lab()->playback()->setPlaying(false);
    window.lab()->playback()->seek(45);
    window.show();
    const double ms = millisecondsOf([&] {
        window.waitUntilDrawn();
        waitWhile([previews = window.findChild<Previews*>()] { return previews->isBusy(); });
    });
    printAgainst("all previews for 100 hot keys on 256 shards, against one run", ms, runAndReportMs(scenario));
}

/// The bare loop draws as many arrivals, and serves each at a shard's queue.
void benchEventsAgainstABareLoop() {
    constexpr double perS = 1e5;
    constexpr double durationS = 60;
    constexpr int shards = 64;
    const Scenario scenario =
        readScenario(R"({"workload": {"writes_per_s": 1e5, "skew": 0}, "cluster": {"shards": 64}})");
    double waitedS = 0;
    const double bareMs = millisecondsOf([&] {
        boost::random::mt19937_64 random;
        boost::random::exponential_distribution<> unit;
        const boost::random::uniform_int_distribution<std::size_t> anyShard(0, shards - 1);
        std::array<double, shards> freeAtS{};
        for (double nowS = 0; nowS < durationS;) {
            nowS += unit(random) / perS;
            double& free = freeAtS.at(anyShard(random));
            free = std::max(free, nowS) + unit(random) / scenario.start.cluster.shardOpsPerS;
            waitedS += free - nowS;
        }
    });
    printAgainst(
        fmt::format("events, against a bare loop whose requests take {:.2f} ms", 1e3 * waitedS / (perS * durationS))
            .c_str(),
        millisecondsOf([&] { simulate(scenario, {.engine = EngineChoice::Events}); }), bareMs);
}

} // namespace

void benchOrdinaryWork() {
    fmt::print("\n{:<68}{:>10}{:>10}{:>8}\n", "Ordinary work, in ms", "it", "baseline", "times");

    benchLargeRing();
    benchPreviewsOfManyKeys();
    benchEventsAgainstABareLoop();
}

} // namespace hotlab
