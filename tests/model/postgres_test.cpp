#include "model/advice/advisor.h"
#include "model/base/input_error.h"
#include "tests/support/engines.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class PostgresTest : public QObject {
    Q_OBJECT
    static constexpr std::string_view counter =
        R"({"duration_s": 100, "workload": {"skew": 0, "hot_keys": [{"key": "counter", "writes_per_s": 3000}]},
        "cluster": {"kind": "postgres", "shards": 1, "transaction_ms": 5.6, "timeout_ms": 1000, "base_latency_ms": 0}})";

private slots:
    // Measured on PostgreSQL 15, with a pool of 20.
    void rowsBehindAPoolCommitWhatARealServerDid_data() { addEngines(); }
    void rowsBehindAPoolCommitWhatARealServerDid() {
        for (const auto& [rows, perS] : {std::pair{1, 177}, {2, 348}, {4, 681}, {8, 1210}}) {
            const Report report = judged(counter, {10, 100}, {"/mitigations/salt/n=" + std::to_string(rows)});
            VERIFY_NEAR(report.writes.perS * (1 - report.writes.failedShare), perS, 0.04 * perS);
        }
    }

    void theVerdictNamesTheLockOrThePool_data() { addEngines(); }
    void theVerdictNamesTheLockOrThePool() {
        VERIFY_MENTIONS(textOf(judged(counter, {10, 20})), "one row takes only 179 writes a second");
        // Appends take no common lock: 6,000 x 5.6 ms need 33.6 connections.
        const Report log = judged(counter, {10, 20}, {"/workload/data=log", "/workload/hot_keys/0/writes_per_s=6000"});
        VERIFY_NEAR(log.load.max, 1.68, 0.03);
        VERIFY_MENTIONS(textOf(log), "of its 20 connections");
    }

    void readsWaitForNoLock_data() { addEngines(); }
    void readsWaitForNoLock() {
        const Report report = judged(
            counter, {10, 100}, {"/workload/hot_keys/0/writes_per_s=100", "/workload/hot_keys/0/reads_per_s=1000"});
        VERIFY_NEAR(report.load.max, 0.56, 0.02);
        VERIFY_NEAR(report.reads.p99Ms, 0.5, 0.03);
        QVERIFY(report.writes.p99Ms > 3 * 5.6);
    }

    void theAdvisorSaltsOnOneServer() {
        const Advice advice =
            advise(readScenario(counter, std::vector<std::string>{"/workload/hot_keys/0/writes_per_s=400"}),
                   {.writesAtRisk = 0});
        QVERIFY(!advice.fixes.empty());
        QCOMPARE(advice.fixes.front().title, "Salt counter with N = 3"); // 400 x 5.6 ms / 3 = 75%
    }

    void aPoolKeepsAConnectionForTheOtherKeys() {
        QVERIFY_THROWS_EXCEPTION(
            InputError,
            readScenario(counter, std::vector<std::string>{"/workload/hot_keys/0/reserved_connections=20"}));
    }
};

HOTLAB_SUITE(PostgresTest);

} // namespace hotlab::test

#include "postgres_test.moc"
