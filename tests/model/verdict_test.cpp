#include "tests/support/engines.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class VerdictTest : public QObject {
    Q_OBJECT

    static QString kindsOf(const Report& report) {
        QStringList kinds;
        for (const Cause& cause : report.verdict.causes)
            kinds.push_back(QString::fromUtf8(nameOf(cause.kind).data()));
        return kinds.join(' ');
    }

private slots:
    // At 75% of 200 a second, one second's count passes 80% in a fifth of all seconds.
    void chanceAloneRaisesNoVerdict_data() { addEngines(); }
    void chanceAloneRaisesNoVerdict() {
        QFETCH(EngineChoice, engine);
        const auto run = simulate(
            readScenario(
                R"({"workload": {"writes_per_s": 4800, "skew": 0}, "cluster": {"shards": 32, "shard_ops_per_s": 200}})"),
            {.engine = engine});
        QCOMPARE(kindsOf(reportOn(*run, {0, 60})), "");
        for (int second = 1; second < 60; ++second)
            QCOMPARE(kindsOf(reportOn(*run, spanUpTo(*run, second))), "");
    }

    void aTablesLoadIsOfFirstAttemptsAndItsRetriesAreNamed_data() { addEngines(); }
    void aTablesLoadIsOfFirstAttemptsAndItsRetriesAreNamed() {
        const Report report =
            judged(R"({"workload": {"writes_per_s": 20800, "skew": 0}, "client": {"max_attempts": 10, "backoff_ms": 5},
            "cluster": {"kind": "dynamodb", "billing": "provisioned", "wcu": 20000, "burst_s": 0, "partitions": 256}})",
                   {35, 45});
        QCOMPARE(report.verdict.kind, VerdictKind::Undersized);
        // One second's count of 20,800 has a deviation of 0.7%.
        const LimitLoad& limitLoad =
            std::get<causes::Undersized>(report.verdict.causes.front().facts).limitLoads.front();
        QVERIFY(std::abs(limitLoad.firstLoad - 1.04) < 0.02);
        VERIFY_MENTIONS(textOf(report), "Writes ask for 10");
        VERIFY_MENTIONS(textOf(report), "% of the table's provisioned capacity (");
        VERIFY_MENTIONS(textOf(report), "% with retries)");
    }

    // The key's shard fails 1,900 requests a second, and each of the other seven 1,000.
    void theCauseOfMostFailuresLeads_data() { addEngines(); }
    void theCauseOfMostFailuresLeads() {
        QCOMPARE(
            kindsOf(judged(
                R"({"workload": {"writes_per_s": 16000, "skew": 0, "hot_keys": [{"key": "k", "writes_per_s": 900}]},
            "cluster": {"shards": 8, "shard_ops_per_s": 1000}})",
                {10, 20})),
            "undersized hot_key");
        // At 90% the other shards fail nothing, so both explain the same failures.
        QCOMPARE(
            kindsOf(judged(
                R"({"workload": {"writes_per_s": 7200, "skew": 0, "hot_keys": [{"key": "k", "writes_per_s": 2000}]},
            "cluster": {"shards": 8, "shard_ops_per_s": 1000}})",
                {10, 30})),
            "hot_key undersized");
    }

    void aCapNeverHidesAnOutage_data() { addEngines(); }
    void aCapNeverHidesAnOutage() {
        const Report report = judged(
            R"({"workload": {"hot_keys": [{"key": "a", "writes_per_s": 50000, "blocked": true}, {"key": "b", "writes_per_s": 5500}]}})",
            {25, 30});
        QCOMPARE(kindsOf(report), "hot_key limited");
        QVERIFY(!report.verdict.isWell());
    }

    // With a timeout of five services, an M/M/1 queue at 60% turns away some 3%.
    void failuresWithoutHeatAreNotHealthy_data() { addEngines(); }
    void failuresWithoutHeatAreNotHealthy() {
        const Report report = judged(
            R"({"workload": {"hot_keys": [{"key": "k", "writes_per_s": 600}]}, "cluster": {"shard_ops_per_s": 1000, "timeout_ms": 5}})",
            {5, 30});
        QCOMPARE(kindsOf(report), "hot_shard");
        VERIFY_MENTIONS(textOf(report), "overloaded for brief moments");
    }

    void theHottestShardIsNeverBelowTheMean_data() { addEngines(); }
    void theHottestShardIsNeverBelowTheMean() {
        for (const double toS : {5.0, 7.3, 11.0}) {
            const Report report =
                judged(R"({"workload": {"writes_per_s": 300, "skew": 0}, "cluster": {"shards": 1}})", {toS - 1, toS});
            QVERIFY(report.load.peak >= report.load.max && report.load.max >= report.load.mean);
        }
    }
};

HOTLAB_SUITE(VerdictTest);

} // namespace hotlab::test

#include "verdict_test.moc"
