#include "model/file/scenario_file.h"
#include "model/fluid/repetition.h"
#include "model/results/judge.h"
#include "model/results/preview.h"
#include "tests/support/engines.h"
#include "tests/support/suites.h"

#include <fmt/format.h>

namespace hotlab::test {

class CacheTest : public QObject {
    Q_OBJECT
    static constexpr std::string_view cached =
        R"({"duration_s": 2000, "mitigations": {"cache": {"ttl_s": 10, "refill": "single_flight"}},
        "workload": {"hot_keys": [{"key": "a", "reads_per_s": 20}]}})";

    /// Turns of a second, in which these shares of the reads fail, again and again.
    static void watch(fluid::Repetition& repetition, int turns, const std::vector<double>& failedShares) {
        Tally tally = Tally::blankFor(readScenario(cached));
        tally.traffic[0].sums(OfTraffic::Asked, Read) = 1;
        for (int turn = 0; turn < turns; ++turn) {
            tally.traffic[0].sums(OfTraffic::Failed, Read) = failedShares[turn % failedShares.size()];
            repetition.addStep(tally, {});
            repetition.pass(1);
            repetition.endTurn();
        }
    }

private slots:
    void turnsThatScatterRepeatOnlyInAnOutageAndUntilTheirMeanMoves() {
        fluid::Repetition outage(0.001);
        watch(outage, 90, {0.008, 0.012, 0.010});
        QVERIFY(outage.isSettled(1));
        watch(outage, 1, {0.03});
        QVERIFY(!outage.isSettled(1));
        fluid::Repetition allowed(0.05);
        allowed.noteMeeting();
        watch(allowed, 300, {0.008, 0.012, 0.010});
        QVERIFY(!allowed.isSettled(1));
    }

    // Each key's burst of a second takes the shard to 72%. The last fetch of a burst restarts the TTL, so their cycles
    // are 12 s and 12.04 s. From the end of b's burst to a's next is 6 s at first, so they meet after 150 turns.
    void burstsThatDriftIntoStepAreFound_data() {
        QTest::addColumn<std::vector<std::string>>("settings");
        QTest::addColumn<double>("turns");
        const auto row = [](const char* name, double turns, const std::vector<std::string>& settings) {
            QTest::newRow(name) << settings << turns;
        };
        const std::string b = "/more_families/0/workload/hot_keys/0/";
        const std::string cacheOfB = "/more_families/0/mitigations/cache/";
        row("no failures", 150, {"/cluster/timeout_ms=1000"});
        row("a trace of failures", 150, {"/cluster/timeout_ms=15"});
        row("a cap's refusals", 150, {"/workload/hot_keys/1/cap_per_s=10"});
        row("a quarter of the drift", 600, {cacheOfB + "refill_ms=1005", "/duration_s=11000"});
        row("a fortieth of the drift", 6000, {cacheOfB + "refill_ms=1000.5", "/duration_s=1d"});
        row("a hundredth of the drift", 12500,
            {cacheOfB + "refill_ms=1000.2", b + "profile=[[0,0],[6,1]]", "/duration_s=2d"});
        row("another TTL", 600, {cacheOfB + "refill_ms=1000", cacheOfB + "ttl_s=10.01", "/duration_s=11000"});
        // Jitter of 0.1% adds a random walk of 0.1 s to the 6 s.
        row("a little jitter", 600,
            {cacheOfB + "refill_ms=1005", "/duration_s=11000", "/mitigations/cache/jitter_share=0.001",
             cacheOfB + "jitter_share=0.001"});
        std::vector<std::string> crowded{cacheOfB + "refill_ms=1005", "/duration_s=11000"};
        for (const int key : {2, 3, 4, 5})
            crowded.push_back(fmt::format(
                R"(/workload/hot_keys/{0}={{"key": "heavier{0}", "reads_per_s": 3600, "dedicated_shards": 1}})", key));
        row("heavier keys on shards of their own", 600, crowded);
        // Here the gap is 11 s, less b's start.
        row("they touch at first, but part", 251, {b + "profile=[[0,0],[0.95,1]]"});
        row("they met before a ramp", 275,
            {b + "profile=[[0,1]]", b + "reads_per_s=1500", "/workload/hot_keys/0/reads_per_s=1500",
             R"(/changes=[{"at_s": 1500, "ramp_s": 10, "set": {"/workload/hot_keys/0/reads_per_s": 3500, ")" + b +
                 R"(reads_per_s": 3500}}])"});
    }
    void burstsThatDriftIntoStepAreFound() {
        QFETCH(std::vector<std::string>, settings);
        QFETCH(double, turns);
        const Scenario scenario =
            readScenario(R"({"duration_s": 5000, "mitigations": {"cache": {"ttl_s": 10, "refill_ms": 1000}},
            "workload": {"reads_per_s": 0, "writes_per_s": 0,
                "hot_keys": [{"key": "a", "reads_per_s": 3500}, {"key": "bot", "writes_per_s": 100}]},
            "more_families": [{"mitigations": {"cache": {"ttl_s": 10, "refill_ms": 1020}},
                "workload": {"key_prefix": "o", "reads_per_s": 0, "writes_per_s": 0,
                    "hot_keys": [{"key": "b", "reads_per_s": 3500, "profile": [[0, 0], [5, 1]]}]}}],
            "cluster": {"kind": "redis", "shards": 1, "shard_ops_per_s": 5000}})",
                         settings);
        const Judgement judgement = judge(scenario, {.allowLimited = true, .engine = EngineChoice::Fluid});
        QVERIFY(!judgement.passes());
        VERIFY_NEAR(judgement.incidents.front().span.fromS, turns * 12, turns * 12 / 18);
    }

    // Two bursts at once take the shard to 70%. After n minutes b is about 40 + 0.1 n seconds behind a, and c is
    // 20 - 0.07 n. Each two have met by minute 300, but all three first overlap near minute 2,000.
    void threeBurstsThatDriftIntoStepAreFound_data() {
        QTest::addColumn<std::vector<std::string>>("settings");
        QTest::newRow("alone") << std::vector<std::string>{};
        QTest::newRow("beside a key with a short TTL") << std::vector<std::string>{
            R"(/more_families/2={"mitigations": {"cache": {"ttl_s": 2, "refill_ms": 100}},
                "workload": {"key_prefix": "q", "reads_per_s": 0, "writes_per_s": 0,
                    "hot_keys": [{"key": "d", "reads_per_s": 600, "dedicated_shards": 1}]}})"};
    }
    void threeBurstsThatDriftIntoStepAreFound() {
        QFETCH(std::vector<std::string>, settings);
        const Scenario scenario = readScenario(R"({"duration_s": 144000,
            "mitigations": {"cache": {"ttl_s": 58, "refill_ms": 1000}},
            "workload": {"reads_per_s": 0, "writes_per_s": 0, "hot_keys": [{"key": "a", "reads_per_s": 1750}]},
            "more_families": [
                {"mitigations": {"cache": {"ttl_s": 58, "refill_ms": 1050}},
                 "workload": {"key_prefix": "o", "reads_per_s": 0, "writes_per_s": 0,
                    "hot_keys": [{"key": "b", "reads_per_s": 1750, "profile": [[0, 0], [40, 1]]}]}},
                {"mitigations": {"cache": {"ttl_s": 58, "refill_ms": 965}},
                 "workload": {"key_prefix": "p", "reads_per_s": 0, "writes_per_s": 0,
                    "hot_keys": [{"key": "c", "reads_per_s": 1750, "profile": [[0, 0], [20, 1]]}]}}],
            "cluster": {"kind": "redis", "shards": 1, "shard_ops_per_s": 5000}})",
                                               settings);
        const Judgement judgement = judge(scenario, {.engine = EngineChoice::Fluid});
        QVERIFY(!judgement.passes());
        VERIFY_NEAR(judgement.incidents.front().span.fromS, 2000 * 60, 10 * 60);
    }

    // Only jitter moves b against a, by 0.06 s or more a turn. After 100,000 turns that is 18 s, so a walk that must
    // stay within 5 s of its start has a chance of under 1 in a million.
    void burstsThatOnlyJitterMovesAreFoundToMeet() {
        const Scenario scenario = readScenario(R"({"duration_s": 1200000,
            "mitigations": {"cache": {"ttl_s": 10, "refill_ms": 1000, "jitter_share": 0.02}},
            "workload": {"reads_per_s": 0, "writes_per_s": 0, "hot_keys": [{"key": "a", "reads_per_s": 3500},
                {"key": "b", "reads_per_s": 3500, "profile": [[0, 0], [6, 1]]}]},
            "cluster": {"kind": "redis", "shards": 1, "shard_ops_per_s": 5000}})");
        QVERIFY(!judge(scenario, {.engine = EngineChoice::Fluid}).passes());
    }

    // The same walk, of the first key alone. b's refill is shorter by what that jitter takes from a's mean TTL.
    void theFirstKeysJitterMovesItAgainstTheOthers() {
        const Scenario scenario = readScenario(R"({"duration_s": 1200000,
            "mitigations": {"cache": {"ttl_s": 10, "refill_ms": 1000, "jitter_share": 0.02}},
            "workload": {"reads_per_s": 0, "writes_per_s": 0, "hot_keys": [{"key": "a", "reads_per_s": 3500}]},
            "more_families": [{"mitigations": {"cache": {"ttl_s": 10, "refill_ms": 950}},
                "workload": {"key_prefix": "o", "reads_per_s": 0, "writes_per_s": 0,
                    "hot_keys": [{"key": "b", "reads_per_s": 3500, "profile": [[0, 0], [6, 1]]}]}}],
            "cluster": {"kind": "redis", "shards": 1, "shard_ops_per_s": 5000}})");
        QVERIFY(!judge(scenario, {.engine = EngineChoice::Fluid}).passes());
    }

    // Each burst of 0.2 s leaves a queue of 0.1 s, and both at once would pass the timeout. One gains up to 4 ms a turn
    // on the other, until it reaches its queue. As long a wait there cancels the gain, so they come no closer.
    void aQueueHoldsDriftingBurstsApart_data() {
        QTest::addColumn<double>("refillMs");
        for (const double refillMs : {200.2, 201.0, 202.0, 198.0})
            QTest::addRow("%g ms", refillMs) << refillMs;
    }
    void aQueueHoldsDriftingBurstsApart() {
        QFETCH(double, refillMs);
        const Scenario scenario =
            readScenario(R"({"duration_s": 1000000,
            "mitigations": {"cache": {"ttl_s": 5, "refill_ms": 200}},
            "workload": {"reads_per_s": 0, "writes_per_s": 0, "hot_keys": [{"key": "a", "reads_per_s": 7500}]},
            "more_families": [{"mitigations": {"cache": {"ttl_s": 5}},
                "workload": {"key_prefix": "o", "reads_per_s": 0, "writes_per_s": 0,
                    "hot_keys": [{"key": "b", "reads_per_s": 7500, "profile": [[0, 0], [1.8, 1]]}]}}],
            "cluster": {"kind": "redis", "shards": 1, "shard_ops_per_s": 5000, "timeout_ms": 300}})",
                         std::array{fmt::format("/more_families/0/mitigations/cache/refill_ms={}", refillMs)});
        QVERIFY(judge(scenario, {.engine = EngineChoice::Fluid}).passes());
    }

    /// One shard sheds half of its writes from the start, so every turn of the cache is alike. Another is 1% over its
    /// limit: its backlog takes 1,000 s to reach the timeout, and from then on it sheds 10 of its 1,010 writes a
    /// second.
    void turnsThatRepeatHideNoBacklogThatIsStillGrowing() {
        const Report report = reportOf(R"({"duration_s": 1100,
            "workload": {"reads_per_s": 0, "writes_per_s": 0, "hot_keys": [
                {"key": "read", "reads_per_s": 3000, "dedicated_shards": 1},
                {"key": "sheds", "writes_per_s": 2000, "dedicated_shards": 1},
                {"key": "creeps", "writes_per_s": 1010, "dedicated_shards": 1}]},
            "cluster": {"shards": 8, "shard_ops_per_s": 1000, "timeout_ms": 10000},
            "mitigations": {"cache": {"ttl_s": 0.2, "refill": "naive", "refill_ms": 10}}})",
                                       {0, 1100});
        VERIFY_NEAR(report.hotKeys[1].writes.failedShare, 0.5 * 1090 / 1100, 0.001);
        // A skip of 1/128 of the elapsed time may start the failures 8 s late.
        VERIFY_NEAR(report.hotKeys[2].writes.failedShare * 1010 / 10 * 1100, 100, 8);
    }

    // Each of K keys is read r = R / K times a second, of which the share t / W reach the new cache. It is still absent
    // with chance exp(-r t^2 / 2W), so the store gets R t / W times that: R (1 - exp(-r T^2 / 2W)) / r in the first T
    // seconds.
    void aCacheThatWarmsUpMissesGradually_data() { addEngines(); }
    void aCacheThatWarmsUpMissesGradually() {
        const std::string_view warming =
            R"({"duration_s": 200, "workload": {"reads_per_s": 10000, "keys": 10000, "skew": 0},
            "mitigations": {"cache": {"ttl_s": 1000, "warm_up_s": 50}}, "changes": [{"at_s": 100, "set": {"/mitigations/cache/times_emptied": 1}}]})";
        for (const double fromS : {0, 100})
            for (const double forS : {5, 10}) {
                // The warm cache misses 1 / (1 + r TTL) of the rest, which is under 10 a second.
                const double perS = 10000 * (1 - std::exp(-forS * forS / 100)) / forS + 10 * (1 - forS / 100);
                VERIFY_NEAR(judged(warming, {fromS, fromS + forS}).store.readsPerS, perS, 0.05 * perS);
            }
    }

    // Before the spike a key was read once in 10 TTLs, so 10 in 11 of the warm cache's entries are absent.
    void aWarmUpAbsorbsNoSpike_data() { addEngines(); }
    void aWarmUpAbsorbsNoSpike() {
        const Report report = judged(
            R"({"duration_s": 110, "workload": {"reads_per_s": 100, "skew": 0}, "mitigations": {"cache": {"ttl_s": 100, "warm_up_s": 1e5}},
            "changes": [{"at_s": 100, "set": {"/mitigations/cache/times_emptied": 1, "/workload/reads_per_s": 22000}}]})",
            {100, 110});
        VERIFY_NEAR(report.store.readsPerS, 20000, 200);
    }

    void aWriteHotKeyDefeatsInvalidation() {
        // Absent for 1/r + the fetch, present for 1/w.
        const Report report =
            reportOf(cached, {100, 2000},
                     {"/mitigations/cache/invalidate_on_write=true", "/workload/hot_keys/0/writes_per_s=60"});
        VERIFY_NEAR(1 - report.cache.hitShare, 1 / (20 * (1 / 20.0 + 0.0012 + 1 / 60.0)), 0.005);
        QCOMPARE(report.cache.stalenessS, 0);
    }

    void stalenessFollowsTheWritesInALife() {
        // A hit is stale unless no write came since the fill: 1 - (1 - e^-wT) / wT, with wT = 2.
        const Report report = reportOf(
            cached, {100, 2000}, {"/workload/hot_keys/0/writes_per_s=0.2", "/mitigations/flush/interval_s=0.001"});
        VERIFY_NEAR(report.cache.staleShare, 200.0 / 201 * (1 - (1 - std::exp(-2)) / 2), 0.003);
        QCOMPARE(report.cache.stalenessS, 10.001);
    }

    void anEmptiedCacheMissesEveryKeyOnceMore() {
        const char* emptied = R"({"workload": {"reads_per_s": 10000, "keys": 10000, "skew": 0},
            "mitigations": {"cache": {"ttl_s": 300}}, "changes": [{"at_s": 30, "set": {"/mitigations/cache/times_emptied": 1}}]})";
        VERIFY_NEAR(reportOf(emptied, {20, 30}).cache.hitShare, 1, 1e-6);
        VERIFY_NEAR(reportOf(emptied, {30, 40}).cache.hitShare, 0.9, 0.001);
    }

    void aLongCycleBringsNoOldHeatToThePlayhead() {
        // The key bursts once, at the start. At 50 s only its 1,000 writes a second are left.
        const Scenario eased = readScenario(R"({"mitigations": {"cache": {"ttl_s": 600, "refill_ms": 100}},
            "workload": {"hot_keys": [{"key": "a", "reads_per_s": 4000, "writes_per_s": 9000}]},
            "changes": [{"at_s": 30, "set": {"/workload/hot_keys/0/writes_per_s": 1000}}]})");
        const auto run = simulate(eased, {.engine = EngineChoice::Fluid});
        VERIFY_NEAR(reportOn(*run, spanUpTo(*run, 50)).load.peak, 0.2, 0.001);
        VERIFY_NEAR(hottestLoadAt(eased, 50), 0.2, 0.001);
    }

    void jitterSpreadsManyCachesButNotOne() {
        const char* stampede = R"({"duration_s": 300, "workload": {"hot_keys": [{"key": "a", "reads_per_s": 100000}]},
            "cluster": {"shard_ops_per_s": 1e5}, "mitigations": {"cache": {"ttl_s": 10, "refill_ms": 100}}})";
        const auto peak = [&](const std::string& location, const std::string& jitter) {
            return reportOf(stampede, {200, 300},
                            {"/mitigations/cache/location=" + location, "/mitigations/cache/jitter_share=" + jitter})
                .load.peak;
        };
        // Every read in the 0.1 s of a refill reaches the shard, within one second or spread over the 7.7 s of a cycle.
        VERIFY_NEAR(peak("tier", "0.5"), 0.105, 0.01);
        VERIFY_NEAR(peak("app", "0"), 0.105, 0.01);
        VERIFY_NEAR(peak("app", "0.5"), 0.1 / 7.7, 0.002);
    }
};

HOTLAB_SUITE(CacheTest);

} // namespace hotlab::test

#include "cache_test.moc"
