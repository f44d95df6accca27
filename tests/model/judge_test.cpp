#include "model/advice/advisor.h"
#include "model/results/horizon.h"
#include "model/results/stretches.h"
#include "model/run/count_watch.h"
#include "model/wording/judgement_words.h"
#include "tests/support/engines.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class JudgeTest : public QObject {
    Q_OBJECT

    /// One key at 40% of its shard.
    static constexpr std::string_view warmKey = R"({"workload": {"hot_keys": [{"key": "k", "writes_per_s": 2000}]}})";
    static constexpr Standard byFluid{.engine = EngineChoice::Fluid};

    static Scenario fault(const QString& name, const std::vector<std::string>& settings = {}) {
        return readScenario(sourceFile("tests/data/judge/" + name + ".json").toStdString(), settings);
    }
    static Scenario warm(const std::vector<std::string>& settings) { return readScenario(warmKey, settings); }
    static Report wholeReport(const Judgement& judgement) { return reportOn(*judgement.run, judgement.run->whole()); }

    /// At 75% of a shard with retries that wait a second. Rates miss that a spell of refusals outlasts those.
    static Scenario failingOnlyByCounts(const std::vector<std::string>& more = {}) {
        std::vector<std::string> settings{"/client/max_attempts=4", "/client/backoff_ms=1000", "/duration_s=20000"};
        settings.insert(settings.end(), more.begin(), more.end());
        return fault("large-items", settings);
    }

private slots:
    void theFirstIncidentHasItsTimeAndKind_data() {
        QTest::addColumn<double>("fromS");
        QTest::addColumn<double>("withinS");
        QTest::addColumn<VerdictKind>("kind");
        QTest::newRow("short-outage-in-a-day") << 36000.0 << 0.01 << VerdictKind::Undersized;
        QTest::newRow("change-after-the-run") << 120.0 << 0.01 << VerdictKind::HotKey;
        QTest::newRow("expiry-after-the-run") << 300.5 << 1.0 << VerdictKind::HotKey;     // the TTL and a refill
        QTest::newRow("key-grows-past-the-run") << 100.0 << 0.1 << VerdictKind::TooLarge; // 1 MB a second
        // 3,500 a second pass 80% of 5,000 once the batch is at 1.55 times its average.
        QTest::newRow("peak-after-the-run") << 4500.0 << 0.01 << VerdictKind::HotKey;
        QTest::newRow("stampede-of-a-late-key") << 15.0 << 3.01 << VerdictKind::HotKey; // within a cycle of its rise
        QTest::newRow("paused-consumers") << 61.0 << 0.5 << VerdictKind::Backlog;
        QTest::newRow("capped") << 0.0 << 0.01 << VerdictKind::Limited;
        for (const char* byChance : {"large-records", "large-items", "slow-row", "headroom-in-an-outage"})
            QTest::newRow(byChance) << 0.0 << 1.0 << VerdictKind::HotShard;
    }
    void theFirstIncidentHasItsTimeAndKind() {
        QFETCH(double, fromS);
        QFETCH(double, withinS);
        QFETCH(VerdictKind, kind);
        const Judgement judgement = judge(fault(QTest::currentDataTag()), byFluid);
        QVERIFY(!judgement.passes());
        VERIFY_NEAR(judgement.incidents.front().span.fromS, fromS, withinS);
        QCOMPARE(wordsFor(judgement.incidents.front(), *judgement.run).kind, kind);
        QCOMPARE(wholeReport(judgement).verdict.kind, kind);
    }

    void everyTemplatePasses() {
        for (int kind = 0; kind <= static_cast<int>(Kind::Kinesis); ++kind)
            QVERIFY(judge(templateOf(static_cast<Kind>(kind)), {}).passes());
    }

    void eachIncidentOfAYearIsListedToTheSecond() {
        const Judgement judgement =
            judge(warm({"/duration_s=365d", "/workload/hot_keys/0/profile=[[7000,2.2],[7003,1],[7020,2.2],[7021,1]]"}),
                  byFluid);
        QCOMPARE(judgement.incidents.size(), 2U);
        VERIFY_NEAR(judgement.incidents[0].span.fromS, 7000, 0.01);
        VERIFY_NEAR(judgement.incidents[0].span.toS, 7003, 0.01);
        VERIFY_NEAR(judgement.incidents[1].span.fromS, 7020, 0.01);
    }

    // 0.4 + 0.3 s x 1.6 is 88% over the second around the burst, wherever that starts.
    void aBurstIsFoundAcrossTheEdgeOfASecond() {
        const Judgement judgement =
            judge(warm({"/duration_s=1h", "/workload/hot_keys/0/profile=[[599.85,5],[600.15,1]]"}), byFluid);
        QVERIFY(!judgement.passes());
        VERIFY_NEAR(wholeReport(judgement).load.peak, 0.88, 0.08);
        QVERIFY(judge(warm({"/workload/hot_keys/0/profile=[[9.9,5],[10.1,1]]"}), byFluid).passes());
    }

    void otherKeysDoNotDiluteOnesFailures() {
        const Scenario scenario =
            fault("large-records", {"/workload/hot_keys/0/item_bytes=500000", "/workload/item_bytes=100",
                                    "/workload/writes_per_s=2000", "/workload/skew=0", "/cluster/shards=400"});
        const Judgement judgement = judge(scenario, byFluid);
        QVERIFY(wholeReport(judgement).writes.failedShare < 0.001 && !judgement.passes());
        VERIFY_MENTIONS(textOf(wholeReport(judgement)), "of the writes to cam:1 fail");
        VERIFY_MENTIONS(textOf(wholeReport(judgement)), "requests for cam:1 are so large");
    }

    void theHorizonCoversWhatTheScenarioImplies_data() {
        QTest::addColumn<double>("leastS");
        QTest::addColumn<double>("mostS");
        QTest::newRow("/seed=2") << 60.0 << 60.0;
        QTest::newRow("/workload/daily_shape=office") << dayS << dayS;
        QTest::newRow("/mitigations/cache/ttl_s=300") << 600.0 << 610.0;
        QTest::newRow(R"(/changes=[{"at_s":500,"ramp_s":100,"set":{"/workload/skew":1}}])") << 601.0 << 660.0;
        QTest::newRow("/workload/hot_keys/0/profile=[[5000,0.5]]") << 5001.0 << 5060.0;
        QTest::newRow("/mitigations/bucket/size_s=10") << 240.0 << 240.0;
        QTest::newRow("/workload/hot_keys/0/timestamp=true") << dayS << dayS;
        QTest::newRow("/workload/data=log") << 60.0 << 60.0; // where size has no limit
        QTest::newRow("/workload/data=log /cluster/kind=cassandra") << 30 * dayS << 30 * dayS;
    }
    void theHorizonCoversWhatTheScenarioImplies() {
        QFETCH(double, leastS);
        QFETCH(double, mostS);
        std::vector<std::string> settings;
        for (const QString& setting : QString(QTest::currentDataTag()).split(' '))
            settings.push_back(setting.toStdString());
        const Report report = wholeReport(judge(warm(settings), byFluid));
        QVERIFY(report.span.toS >= leastS && report.span.toS <= mostS);
        QVERIFY(report.writes.perS >= 999 && report.writes.perS <= 2001);
        QCOMPARE(Horizon(warm(settings), 5).endS, 60);
    }

    // An hour in which the key averages a write of 1,000 bytes a second, and then silence.
    void growthCountsAProfileAtItsAverageWhateverTheRunsLength() {
        for (const char* duration : {"/duration_s=60", "/duration_s=2d", "/duration_s=40d"}) {
            const Judgement judgement =
                judge(fault("key-grows-past-the-run", {duration, "/workload/hot_keys/0/writes_per_s=1",
                                                       "/workload/hot_keys/0/profile=[[0,2],[1800,0],[3600,0]]"}),
                      byFluid);
            QCOMPARE(judgement.incidents.size(), 1U);
            VERIFY_NEAR(judgement.incidents.front().span.fromS, 1e5, 1);
        }
    }

    // For 20 s of a day the key gets 15 MB a second, so two buckets of 10 s hold 150 MB each.
    void aBucketThatFillsWithinOneFrameIsTooLarge() {
        const Judgement judgement =
            judge(fault("key-grows-past-the-run",
                        {"/duration_s=1d", "/mitigations/bucket/size_s=10", "/workload/item_bytes=15000",
                         "/workload/hot_keys/0/profile=[[0,0.01],[1020,1],[1040,0.01]]"}),
                  byFluid);
        QCOMPARE(wholeReport(judgement).verdict.kind, VerdictKind::TooLarge);
        VERIFY_NEAR(wholeReport(judgement).hotKeys[0].largestNameMb, 150, 3);
    }

    void failuresThatOnlyEventsFindStandWithItsFigures() {
        QVERIFY(judge(failingOnlyByCounts(), byFluid).passes());
        const Judgement judgement = judge(failingOnlyByCounts(), {});
        QVERIFY(!judgement.passes() && judgement.coverage.isWhole);
        QCOMPARE(wholeReport(judgement).engine, Engine::Events);
        QVERIFY(!wholeReport(judgement).verdict.isWell());
        QCOMPARE(judgedRun(failingOnlyByCounts(), {})->engine, Engine::Events);
        const Margins margins = marginsOf(failingOnlyByCounts(), {}, judgement);
        QVERIFY(margins.headroom.factor < 1 && margins.passesUpTo < 1);
    }

    // A flood of cached reads leaves no budget for the whole run.
    void failuresInAStretchStandToo() {
        const Scenario scenario =
            failingOnlyByCounts({"/workload/reads_per_s=100000", "/workload/keys=1", "/workload/item_bytes=100",
                                 "/workload/hot_keys/0/item_bytes=300000",
                                 "/workload/hot_keys/0/profile=[[0,0],[100,1]]", "/workload/profile=[[0,1],[100,0]]",
                                 "/mitigations/cache/ttl_s=1", "/mitigations/cache/refill=single_flight"});
        const Judgement judgement = judge(scenario, {});
        QVERIFY(!judgement.passes() && !judgement.coverage.isWhole);
        QCOMPARE(judgement.incidents.front().engine, Engine::Events);
        QVERIFY(wholeReport(judgement).verdict.harm);
    }

    void aConfirmationChangesNoFigure() {
        const Judgement judgement = judge(warm({}), {});
        QVERIFY(judgement.passes() && judgement.coverage.isWhole);
        QCOMPARE(wholeReport(judgement).engine, Engine::Fluid);
    }

    void eventsFollowTheStretchNearestToALimit() {
        const Judgement judgement =
            judge(warm({"/duration_s=1d", "/workload/hot_keys/0/profile=[[40000,1.9],[40060,1]]"}), {});
        QVERIFY(judgement.passes());
        QCOMPARE(judgement.coverage.stretches.size(), 1U);
        QVERIFY(judgement.coverage.stretches.front().fromS <= 40000 &&
                judgement.coverage.stretches.front().toS > 40060);
        QVERIFY(judge(warm({"/workload/scale=1e5", "/cluster/shard_ops_per_s=1e9"}), {}).coverage.stretches.empty());
    }

    void aStretchStartsFromTheFluidEnginesState() {
        const auto reportFrom = [](const Scenario& scenario, Span stretch) {
            const auto fluid = simulate(scenario, {.span = stretch, .engine = EngineChoice::Fluid});
            return reportOn(*followedStretches(fluid, std::array{stretch}, false, {}).at(0), stretch);
        };
        // A warm cache answers rT / (1 + rT) of the reads; here r is 1 and T is 20.
        VERIFY_NEAR(reportFrom(warm({"/workload/reads_per_s=2000", "/workload/keys=2000", "/workload/skew=0",
                                     "/mitigations/cache/ttl_s=20"}),
                               {1000, 1002})
                        .cache.hitShare,
                    20.0 / 21, 0.015);
        // Reads still ask every salt that was ever written.
        QCOMPARE(reportFrom(warm({"/workload/hot_keys/0/reads_per_s=100", "/mitigations/salt/n=8",
                                  R"(/changes=[{"at_s":10,"set":{"/mitigations/salt/n":2}}])"}),
                            {50, 52})
                     .hotKeys[0]
                     .fanOut,
                 8);
        // The bank is empty and the queue is full, so half fail from the first second.
        VERIFY_NEAR(reportFrom(warm({"/cluster/kind=dynamodb", "/cluster/billing=provisioned", "/cluster/wcu=400",
                                     "/workload/scale=0.4"}),
                               {1000, 1004})
                        .writes.failedShare,
                    0.5, 0.03);
        VERIFY_NEAR(reportFrom(warm({"/workload/scale=5"}), {100, 101}).writes.failedShare, 0.5, 0.03);
    }

    void countsAreAnIncidentOnlyBeyondChance() {
        // 10 of 1,000 are ten times the share; 1 in each 1,000 is the share itself.
        QVERIFY(ExcessFailures(0.001).add({0, 1}, 1000, 10));
        QVERIFY(!ExcessFailures(0.001).add({0, 1}, 10, 2));
        ExcessFailures atTheShare(0.001);
        ExcessFailures trickle(0.001);
        bool isFound = false;
        for (int second = 0; second < 1000; ++second) {
            const Span span{second + 0.0, second + 1.0};
            QVERIFY(!atTheShare.add(span, 500, 1 - second % 2));
            isFound = isFound || trickle.add(span, 500, 1);
        }
        QVERIFY(isFound);
    }

    // Where each request takes s of a second's allowance at load p, the share refused is that of an M/D/1 queue with a
    // bounded workload: (1 - p) T / (1 - p T), where 1 - T = (1 - p) sum of (-x)^k e^x / k!, x = p (room / s - k).
    void chanceRefusesWhatErlangsFormulaSays_data() { addEngines(); }
    void chanceRefusesWhatErlangsFormulaSays() {
        const auto refused = [](double load, int room) {
            double within = 0;
            for (int k = 0; k <= room; ++k)
                within +=
                    (1 - load) * std::pow(-load * (room - k), k) * std::exp(load * (room - k)) / std::tgamma(k + 1);
            return (1 - load) * (1 - within) / (1 - load * (1 - within));
        };
        QFETCH(EngineChoice, engine);
        const auto failedShare = [engine](const Scenario& scenario) {
            return reportOn(*simulate(scenario, {.engine = engine}), {0, scenario.start.durationS}).writes.failedShare;
        };
        VERIFY_NEAR(failedShare(fault("large-records", {"/duration_s=40000"})), refused(0.75, 2), 0.005);
        // Four writes can wait with a connection, and five more within the timeout.
        VERIFY_NEAR(failedShare(fault("slow-row", {"/duration_s=40000", "/workload/reads_per_s=0",
                                                   "/workload/hot_keys/0/writes_per_s=4.5"})),
                    refused(0.9, 9), 0.003);
    }

    // Forty keys of 600 reads a second expire together, and each is absent for half a second. So the one shard gets
    // 24,000 x 0.5 reads in a second, of the 5,000 that it can serve.
    void theStampedesOfManyKeysAddUp_data() { addEngines(); }
    void theStampedesOfManyKeysAddUp() {
        Scenario scenario = readScenario(R"({"cluster": {"shards": 1, "shard_ops_per_s": 5000, "timeout_ms": 1},
            "mitigations": {"cache": {"ttl_s": 5, "refill_ms": 500}}})");
        for (int key = 0; key < 40; ++key)
            scenario.start.families[0].workload.hotKeys.push_back({"k" + std::to_string(key), 600});
        QFETCH(EngineChoice, engine);
        const Span secondExpiry{10, 14};
        VERIFY_NEAR(reportOn(*simulate(scenario, {.span = secondExpiry, .engine = engine}), secondExpiry).load.peak,
                    2.4, 0.25);
    }

    // Each consumer has 600 s of 1,000 records a second to read, and reads 2,000 a second.
    void aBacklogDrainsOnceTheConsumersAreBack_data() { addEngines(); }
    void aBacklogDrainsOnceTheConsumersAreBack() {
        QFETCH(EngineChoice, engine);
        for (const char* name : {"stalled-consumers", "paused-consumers"}) {
            const auto run = simulate(fault(name, {"/workload/writes_per_s=1000", "/cluster/shards=1"}),
                                      {.span = Span{0, 1500}, .engine = engine});
            QCOMPARE(reportOn(*run, {300, 600}).store.catchUpS, never);
            VERIFY_NEAR(reportOn(*run, {660, 760}).store.catchUpS, 500, 15);
            VERIFY_NEAR(reportOn(*run, {660, 760}).store.backlog, 5e5, 1e4);
            QVERIFY(reportOn(*run, {1400, 1500}).store.backlog < 20);
            QCOMPARE(reportOn(*run, {0, 1500}).flush.lostWrites, 0);
        }
    }

    // The pause is 500 s longer than the retention.
    void aPauseLosesWhatOutlivesTheRetention_data() { addEngines(); }
    void aPauseLosesWhatOutlivesTheRetention() {
        QFETCH(EngineChoice, engine);
        const auto run = simulate(fault("paused-consumers", {"/workload/writes_per_s=200", "/cluster/retention_s=100"}),
                                  {.span = Span{0, 900}, .engine = engine});
        QCOMPARE(reportOn(*run, {0, 150}).store.expiredWrites, 0);
        VERIFY_NEAR(reportOn(*run, {0, 900}).store.expiredWrites, 200 * 500, 2000);
    }

    // With a retention of ten services, an M/M/1 queue at 70% loses 0.7 e^-3 / (1 + 0.7 (1 - e^-3) / 0.3 + 0.7 e^-3).
    void recordsThatExpireByChanceFail_data() { addEngines(); }
    void recordsThatExpireByChanceFail() {
        const std::string_view slow = R"({"duration_s": 6000, "workload": {"writes_per_s": 7},
"cluster": {"kind": "kafka", "shards": 1, "shard_ops_per_s": 10, "retention_s": 1}})";
        const Report report = judged(slow, {0, 6000});
        QCOMPARE(report.verdict.kind, VerdictKind::WritesLost);
        if (report.engine == Engine::Fluid)
            VERIFY_NEAR(report.store.expiredWrites / 42000, 0.01072, 0.0002);
        else
            QVERIFY(hasOwnIncident(*simulate(readScenario(slow), {.engine = EngineChoice::Events}), {0, 6000}));
        QVERIFY(headroomOf(readScenario(slow)).factor < 1);
    }

    void aCapThatRefusesByChanceIsTheFirstLimit() {
        const Headroom headroom =
            headroomOf(warm({"/duration_s=1h", "/workload/scale=0.005", "/workload/hot_keys/0/cap_per_s=10.1"}));
        QVERIFY(headroom.factor < 1 && headroom.limit.of == LimitUse::Of::Cap);
    }

    void aHotIndexIsNotAnUndersizedTable() {
        const Report report = wholeReport(judge(fault("index-is-the-cause"), byFluid));
        QCOMPARE(report.verdict.kind, VerdictKind::HotKey);
        // No partition of the table is ever asked for over 90% of its limit.
        QVERIFY(!report.units.throttledPerS.contains("TableWriteKeyRangeThroughputExceeded"));
    }

    void adviceSurvivesAPlaceWhereEverythingFails() {
        QVERIFY(!advise(fault("advisor-crash"), {}, {}, byFluid).judgement.passes());
    }
};

HOTLAB_SUITE(JudgeTest);

} // namespace hotlab::test

#include "judge_test.moc"
