#include "tests/bench/benches.h"

#include "model/file/scenario_file.h"
#include "model/results/report.h"
#include "tests/bench/stopwatch.h"

#include <QDeadlineTimer>
#include <algorithm>
#include <boost/random/poisson_distribution.hpp>
#include <boost/random/taus88.hpp>
#include <fmt/format.h>
#include <malloc.h>

namespace hotlab {
namespace {

constexpr std::string_view mitigated = R"({
    "workload": {"reads_per_s": 56000, "writes_per_s": 24000, "skew": 0.8,
                 "hot_keys": [{"key": "post:24", "reads_per_s": 800, "writes_per_s": 7000}]},
    "cluster": {"shards": 64},
    "mitigations": {"salt": {"n": 8}, "bucket": {"size_s": 10, "read_window_s": 10}, "cache": {"ttl_s": 2},
                    "flush": {"interval_s": 0.005}}})";

const RunOptions fluidOnly{.engine = EngineChoice::Fluid};

Scenario mitigatedWith(const std::vector<std::string>& overrides) {
    return readScenario(mitigated, overrides);
}

/// Over two seconds, since a shared machine is often slow for one.
template <typename Action>
double bestMillisecondsOf(Action action) {
    double best = millisecondsOf(action);
    for (const QDeadlineTimer end(2000); !end.hasExpired();)
        best = std::min(best, millisecondsOf(action));
    return best;
}

double runMs(const Scenario& scenario) {
    return bestMillisecondsOf([&] { simulate(scenario, fluidOnly); });
}

double runMegabytes(const Scenario& scenario) {
    const auto allocated = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd) / 1e6; };
    const double before = allocated();
    const std::shared_ptr<const Run> run = simulate(scenario, fluidOnly);
    return allocated() - before;
}

void printRatio(std::string_view what, double measured, double baseline, std::string_view target) {
    fmt::print("{:<50}{:10.1f}{:10.1f}{:9.2f}  {}\n", what, measured, baseline, measured / baseline, target);
}

/// One Poisson draw for each frame, shard and operation, each with a mean of its own.
double floorMs(double meanCount) {
    boost::random::taus88 random;
    volatile std::int64_t count = 0;
    return bestMillisecondsOf([&] {
        for (int draw = 0; draw < RunOptions().frames * 64 * 2; ++draw)
            count = boost::random::poisson_distribution<std::int64_t>(meanCount + draw % 7)(random);
    });
}

void printAgainstFloor(std::string_view state, const Scenario& scenario, std::string_view target) {
    const Report report = reportOn(*simulate(scenario, fluidOnly), {0, scenario.start.durationS});
    const double meanCount = (report.store.readsPerS + report.store.writesPerS) * 0.1 / 64 / 2;
    printRatio(fmt::format("{} ({:.0f}% of writes fail), against its draws", state, 100 * report.writes.failedShare),
               runMs(scenario), floorMs(meanCount), target);
}

Scenario atRate(double perS) {
    return readScenario(R"({"workload": {"skew": 0.8}, "cluster": {"shards": 64}})",
                        std::vector{fmt::format("/workload/reads_per_s={}", 0.7 * perS),
                                    fmt::format("/workload/writes_per_s={}", 0.3 * perS),
                                    fmt::format("/cluster/shard_ops_per_s={}", perS / 16),
                                    fmt::format("/cluster/timeout_ms={}", std::max(2000.0, 1.6e7 / perS))});
}

Scenario withHotKeys(int count) {
    Scenario scenario = mitigatedWith({});
    scenario.start.families[0].workload.hotKeys.clear();
    for (int key = 0; key < count; ++key)
        scenario.start.families[0].workload.hotKeys.push_back(
            {fmt::format("post:{}", key), 800.0 / count, 7000.0 / count});
    return scenario;
}

/// Each family takes one hot key, and an equal part of the background's keys and traffic.
Scenario inFamilies(Scenario scenario) {
    const Family whole = scenario.start.families[0];
    const auto count = static_cast<double>(whole.workload.hotKeys.size());
    scenario.start.families.clear();
    for (const HotKey& key : whole.workload.hotKeys) {
        Workload& part = scenario.start.families.emplace_back(whole).workload;
        part.keyPrefix = key.key + ":";
        part.hotKeys = {key};
        part.keys /= static_cast<int>(count);
        part.readsPerS /= count;
        part.writesPerS /= count;
    }
    return scenario;
}

void printFamilies(std::string_view state, const Scenario& scenario, EngineChoice engine) {
    const auto ms = [engine](const Scenario& timed) {
        return bestMillisecondsOf([&] { simulate(timed, {.engine = engine}); });
    };
    printRatio(fmt::format("8 families, against 1: {}", state), ms(inFamilies(scenario)), ms(scenario), "at most 1.5");
}

void benchFamilies() {
    Scenario scenario = withHotKeys(8);
    printFamilies("healthy", scenario, EngineChoice::Fluid);
    printFamilies("events", scenario, EngineChoice::Events);
    scenario.start.cluster.shardOpsPerS = 1000;
    printFamilies("overloaded", scenario, EngineChoice::Fluid);
    scenario = withHotKeys(8);
    scenario.start.families[0].mitigations = {};
    printFamilies("no mitigations", scenario, EngineChoice::Fluid);
}

void printGrowth(std::string_view what, const Scenario& larger, const Scenario& smaller) {
    printRatio(fmt::format("{}: time", what), runMs(larger), runMs(smaller), "at most 12");
    printRatio(fmt::format("{}: MB kept", what), runMegabytes(larger), runMegabytes(smaller), "at most 12");
}

} // namespace

void benchEngine() {
    fmt::print("\n{:<50}{:>10}{:>10}{:>9}  target\n", "A run, in ms: the best in 2 s", "measured", "baseline", "ratio");
    printAgainstFloor("healthy", mitigatedWith({}), "at most 3");
    printAgainstFloor("overloaded", mitigatedWith({"/cluster/shard_ops_per_s=1000"}), "at most 8");
    printRatio("10^9 requests a second, against 10^3", runMs(atRate(1e9)), runMs(atRate(1e3)), "at most 1.5");
    printRatio("10^9 keys, against 10^5", runMs(mitigatedWith({"/workload/keys=1G"})), runMs(mitigatedWith({})),
               "at most 1.5");
    printGrowth("640 shards, against 64", mitigatedWith({"/cluster/shards=640"}), mitigatedWith({}));
    printGrowth("80 salts, against 8", mitigatedWith({"/mitigations/salt/n=80"}), mitigatedWith({}));
    printGrowth("100 hot keys, against 10", withHotKeys(100), withHotKeys(10));
    benchFamilies();
    const Scenario million = atRate(1e6);
    printRatio("events, 60 s at 10^6 a second, against fluid",
               millisecondsOf([&] { simulate(million, {.engine = EngineChoice::Events}); }), runMs(million),
               "at least 100");
}

} // namespace hotlab
