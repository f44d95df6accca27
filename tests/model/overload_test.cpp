#include "model/file/scenario_file.h"
#include "model/results/judge.h"
#include "model/wording/verdict_line.h"
#include "model/wording/verdict_words.h"
#include "tests/support/engines.h"
#include "tests/support/suites.h"

#include <fmt/format.h>

namespace hotlab::test {

class OverloadTest : public QObject {
    Q_OBJECT
    static constexpr std::string_view spike =
        R"({"duration_s": 80, "workload": {"hot_keys": [{"key": "k", "writes_per_s": 1000}]},
        "cluster": {"kind": "redis", "shards": 3, "shard_ops_per_s": 4000, "timeout_ms": 1000},
        "changes": [{"at_s": 5, "set": {"/workload/hot_keys/0/writes_per_s": 8000}}, {"at_s": 15, "set": {"/workload/hot_keys/0/writes_per_s": 1000}}]})";

private slots:
    // Of three shards, the last has a's slot, 15495, and the first has b's, 3300: (5,000 + 2,000) / 4,000 = 175%.
    void theVerdictNamesTheHottestShardThoughAnotherHasTheBusiestKey() {
        const Report report = reportOf(R"({"workload": {"hot_keys": [{"key": "a", "writes_per_s": 6000},
            {"key": "b", "writes_per_s": 5000}, {"key": "{b}x", "writes_per_s": 2000}]},
            "cluster": {"kind": "redis", "shards": 3, "shard_ops_per_s": 4000}})",
                                       {10, 11});
        QCOMPARE(QString::fromStdString(verdictLine(report)),
                 "Shard 0 gets 175% of what it can serve, mostly writes to b.");
    }

    // From 5 s, 3,400 writes a second are 85% of a shard's 4,000, and 8,000 are 200%.
    void aBusyShardWithinItsLimitIsNotCalledOverloaded() {
        const auto lineAt = [](double perS) {
            Scenario scenario = readScenario(spike);
            scenario.changes.front().set.front().value = perS;
            const Judgement judgement = judge(scenario, {.engine = EngineChoice::Fluid});
            return QString::fromStdString(calmLine(scenario, judgement.incidents, {1, 2}));
        };
        VERIFY_MENTIONS(lineAt(3400), "The first period of high load begins at ");
        VERIFY_MENTIONS(lineAt(8000), "The first overload begins at ");
    }

    // From 20 s, writes ask for 120% of the table's capacity, which its bank of unused capacity covers at first.
    void aTablePastItsCapacityIsOverloaded() {
        const Scenario scenario = readScenario(R"({"workload": {"reads_per_s": 0, "writes_per_s": 500, "skew": 0},
            "cluster": {"kind": "dynamodb", "billing": "provisioned", "wcu": 1000, "partitions": 8},
            "changes": [{"at_s": 20, "set": {"/workload/writes_per_s": 1200}}]})");
        const Judgement judgement = judge(scenario, {.engine = EngineChoice::Fluid});
        VERIFY_MENTIONS(QString::fromStdString(calmLine(scenario, judgement.incidents, {1, 2})), "The first overload");
    }

    // The key asks for 85% of the shard from 10 s to 20 s, and for 200% from 30 s.
    void anOverloadDoesNotBeginWithAnEarlierSpellOfHighLoad() {
        const Scenario scenario = readScenario(R"({"workload": {"reads_per_s": 0, "writes_per_s": 0,
            "hot_keys": [{"key": "k", "writes_per_s": 1000, "profile": [[10, 3.4], [20, 1], [30, 8]]}]},
            "cluster": {"kind": "redis", "shards": 3, "shard_ops_per_s": 4000}})");
        const std::vector<Incident> incidents = incidentsIn(*simulate(scenario), {}, 20);
        QCOMPARE(incidents.size(), 2U);
        VERIFY_NEAR(incidents.back().span.fromS, 30, 1);
    }

    // For two hours, each expiry sends 30,000 reads a second to a shard of 5,000 for half a second.
    void stampedesThatNoFrameCanPartAreOneIncident() {
        const Scenario scenario = readScenario(R"({"duration_s": 86400,
            "mitigations": {"cache": {"ttl_s": 30, "refill_ms": 500}},
            "workload": {"hot_keys": [{"key": "k", "reads_per_s": 100, "profile": [[36000, 300], [43200, 1]]}]},
            "cluster": {"kind": "redis", "shards": 3, "shard_ops_per_s": 5000}})");
        const std::vector<Incident> incidents = judge(scenario, {.engine = EngineChoice::Fluid}).incidents;
        QCOMPARE(incidents.size(), 1U);
        VERIFY_NEAR(incidents.front().span.lengthS(), 7200, 70);
    }

    // The cached key is harmless, and its cycle of 300 s is longer than a frame.
    void aSlowCacheJoinsNoOtherIncidents() {
        const Scenario scenario =
            readScenario(R"({"duration_s": 86400, "mitigations": {"cache": {"ttl_s": 300, "refill_ms": 100}},
            "workload": {"reads_per_s": 0, "writes_per_s": 0, "hot_keys": [{"key": "r", "reads_per_s": 600},
                {"key": "k", "writes_per_s": 1000, "profile": [[36000, 4.3], [36010, 1], [36140, 10], [36150, 1]]}]},
            "cluster": {"kind": "redis", "shards": 3, "shard_ops_per_s": 5000}})");
        QCOMPARE(judge(scenario, {.engine = EngineChoice::Fluid}).incidents.size(), 2U);
    }

    // Each spike asks for 2.2 times a partition's 1,000 writes a second, so 55% fail. Its last retries fail after it.
    void lateFailuresAreSetAgainstTheSpikeThatTheyCameFrom() {
        for (int spikeS = 20; spikeS < 80; spikeS += 3) {
            const Scenario scenario =
                readScenario(fmt::format(R"({{"duration_s": 50000, "client": {{"max_attempts": 4, "backoff_ms": 400}},
                "workload": {{"reads_per_s": 0, "writes_per_s": 0,
                    "hot_keys": [{{"key": "k", "writes_per_s": 22, "profile": [[49200, 100], [{}, 1]]}}]}},
                "cluster": {{"kind": "dynamodb", "burst_s": 0}}}})",
                                         49200 + spikeS));
            const double worst = worstOf(*simulate(scenario, {.engine = EngineChoice::Fluid}), KeyFailing);
            const double knownMiss = 1.0 / spikeS; // pinned: about two seconds' failures are left out
            VERIFY_NEAR(worst, 1.2 / 2.2 - knownMiss, 0.002);
        }
    }

    // The key adds 70% to its shard's 50% for one minute of a frame of 144 s, so its mean in that frame is 30%.
    void aKeysPartOfAShortPeakIsNotItsMeanOverTheFrame() {
        const Scenario scenario =
            readScenario(R"({"duration_s": 86400, "workload": {"reads_per_s": 0, "writes_per_s": 1500, "skew": 0,
            "hot_keys": [{"key": "k", "writes_per_s": 10, "profile": [[14400, 70], [14460, 1]]}]},
            "cluster": {"kind": "hash", "shards": 3, "shard_ops_per_s": 1000}})");
        const Report report = reportOn(*simulate(scenario, {.engine = EngineChoice::Fluid}), {0, dayS});
        VERIFY_MENTIONS(QString::fromStdString(verdictText(report)), "k is the busiest key on it");
    }

    // 300 writes a second need a 5 ms lock 150% of the time, which one second's count cannot prove of the row.
    void aHotRowIsNamedInEverySecond_data() { addEngines(); }
    void aHotRowIsNamedInEverySecond() {
        for (const double fromS : {20, 30, 39})
            QCOMPARE(judged(R"({"workload": {"hot_keys": [{"key": "k", "writes_per_s": 300}]},
                "cluster": {"kind": "postgres", "shards": 1, "transaction_ms": 5}})",
                            {fromS, fromS + 1})
                         .verdict.kind,
                     VerdictKind::HotKey);
    }

    // ((2 - 1) x 10 s - 1 s) / (1 - 0.25) = 12 s.
    void aServerThatServesLateRecoversWhenItsBacklogIsUnderTheTimeout_data() { addEngines(); }
    void aServerThatServesLateRecoversWhenItsBacklogIsUnderTheTimeout() {
        QVERIFY(judged(spike, {25, 26.5}).writes.failedShare > 0.99);
        VERIFY_NEAR(judged(spike, {27.5, 40}).writes.failedShare, 0, 1e-3);
        VERIFY_NEAR(judged(spike, {15.5, 20}, {"/cluster/overload=shed"}).writes.failedShare, 0, 1e-3);
        VERIFY_MENTIONS(textOf(judged(spike, {20, 21})), "Writes that time out are still applied");
    }

    void itRecoversOnlyIfItsLoadTimesTheAttemptsFits_data() { addEngines(); }
    void itRecoversOnlyIfItsLoadTimesTheAttemptsFits() {
        const Report stuck = judged(spike, {70, 80}, {"/client/max_attempts=5"});
        QVERIFY(stuck.writes.failedShare > 0.99);
        VERIFY_NEAR(stuck.store.repeatedWrites, 4 * 1000 * 10, 1500);
        const Report well = judged(spike, {75, 80}, {"/client/max_attempts=2"});
        QCOMPARE(well.verdict.kind, VerdictKind::Healthy);
    }

    // The time in the system passes t with chance e^-(mu - lambda) t.
    void chanceMakesLateAnswersAsInAnMm1Queue_data() { addEngines(); }
    void chanceMakesLateAnswersAsInAnMm1Queue() {
        const Report report =
            judged(R"({"duration_s": 300, "workload": {"hot_keys": [{"key": "k", "writes_per_s": 500}]},
    "cluster": {"kind": "redis", "shard_ops_per_s": 1000, "timeout_ms": 4}})",
                   {10, 300});
        VERIFY_NEAR(report.writes.failedShare, std::exp(-2), 0.006);
    }

    void aServerThatChanceCanTipOverIsNotHealthy() {
        const std::string_view brittle = R"({"workload": {"hot_keys": [{"key": "k", "writes_per_s": 700}]},
    "cluster": {"kind": "redis", "shard_ops_per_s": 1000, "timeout_ms": 30}, "client": {"max_attempts": 3}})";
        VERIFY_MENTIONS(textOf(reportOf(brittle, {10, 60})), "can start an outage that never ends");
        QCOMPARE(reportOf(brittle, {10, 60}, {"/cluster/timeout_ms=1000"}).verdict.kind, VerdictKind::Healthy);
    }

    // Operations are at 62%, and bytes at 3,000 x 10 B + 100 x 50 kB of 10 MB: 50%.
    void aShardsLoadIsThatOfItsFullestLimit_data() { addEngines(); }
    void aShardsLoadIsThatOfItsFullestLimit() {
        const std::string_view mixed =
            R"({"workload": {"item_bytes": 10, "hot_keys": [{"key": "small", "reads_per_s": 3000}, {"key": "large", "reads_per_s": 100, "item_bytes": 50000}]},
    "cluster": {"shards": 1, "shard_mb_per_s": 10}})";
        VERIFY_NEAR(judged(mixed, {10, 60}).load.max, 0.62, 0.01);
        const Report full = judged(mixed, {10, 60}, {"/cluster/shard_mb_per_s=2.5"});
        VERIFY_NEAR(full.load.max, 2.012, 0.08);
        VERIFY_MENTIONS(textOf(full), "of its 2.5 MB a second");
    }

    // The key is always at three times the limit of some shard, and is retried for a fifth of each bucket.
    void failuresAreChargedToAKeyThatHasMovedOn_data() { addEngines(); }
    void failuresAreChargedToAKeyThatHasMovedOn() {
        const Report report = judged(
            R"({"duration_s": 100, "workload": {"hot_keys": [{"key": "k", "writes_per_s": 3000}]}, "cluster": {"shards": 1000, "shard_ops_per_s": 1000, "timeout_ms": 100},
    "client": {"max_attempts": 2, "backoff": "fixed", "backoff_ms": 1900}, "mitigations": {"bucket": {"size_s": 10}}})",
            {20, 100});
        // Of each bucket's 30,000, its shard takes 1,000 a second for 12 s, and the 100 that then wait.
        VERIFY_NEAR(report.writes.failedShare, 1 - 12100.0 / 30000, 0.02);
    }

    void aLevelThatNeedsMoreCopiesThanNodesFailsEverything_data() { addEngines(); }
    void aLevelThatNeedsMoreCopiesThanNodesFailsEverything() {
        const std::string_view ring =
            R"({"workload": {"reads_per_s": 100, "writes_per_s": 100}, "cluster": {"kind": "cassandra", "shards": 2, "replicas": 3, "consistency": "all"}})";
        const Report report = judged(ring, {1, 10});
        VERIFY_NEAR(report.reads.failedShare + report.writes.failedShare, 2, 1e-9);
        QCOMPARE(report.load.max, 0);
        QCOMPARE(report.verdict.kind, VerdictKind::Undersized);
        VERIFY_MENTIONS(textOf(report), "needs 3 copies to answer, but there are only 2 nodes");
        QCOMPARE(judged(ring, {1, 10}, {"/cluster/consistency=quorum"}).verdict.kind, VerdictKind::Healthy);
    }
};

HOTLAB_SUITE(OverloadTest);

} // namespace hotlab::test

#include "overload_test.moc"
