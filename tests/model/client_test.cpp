#include "tests/support/runs.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class ClientTest : public QObject {
    Q_OBJECT
    // 2,000 writes a second on a partition that takes 1,000.
    static constexpr std::string_view throttled =
        R"({"duration_s": 120, "cluster": {"kind": "dynamodb"}, "client": {"max_attempts": 10},
        "workload": {"hot_keys": [{"key": "a", "writes_per_s": 2000}]}})";

private slots:
    void retriesAddLoadAndSaveNothingUnderLastingOverload() {
        // Half must fail in the end: p^10 = 1/2, and the attempts are (1 - p^10) / (1 - p).
        const Report report = reportOf(throttled, {80, 120});
        VERIFY_NEAR(report.store.retryAmplification, 0.5 / (1 - std::pow(0.5, 0.1)), 0.05);
        VERIFY_NEAR(report.writes.failedShare, 0.5, 0.005);
    }

    void aBudgetCapsTheRetries() {
        const Report report = reportOf(throttled, {80, 120}, {"/client/retry_budget_share=0.1"});
        VERIFY_NEAR(report.store.retryAmplification, 1.1, 0.001);
        VERIFY_NEAR(report.writes.failedShare, 0.5, 0.005);
    }

    void aDeadlineCutsTheAttempts() {
        // Attempts start at 0, 0.1 and 0.2 s.
        const Report report = reportOf(throttled, {80, 120},
                                       {"/client/backoff=fixed", "/client/backoff_ms=100", "/client/deadline_ms=250"});
        VERIFY_NEAR(report.store.retryAmplification, 0.5 / (1 - std::cbrt(0.5)), 0.01);
    }

    void aRetryAfterASpikeSucceeds() {
        // Of 6,000 in 3 s, the rate and its slack take 4,000. The rest come back 5 s later, at 1,000 a second.
        const std::vector<std::string> spike{
            "/client/backoff=fixed", "/client/backoff_ms=5000", "/client/max_attempts=2",
            R"(/changes=[{"at_s": 3, "set": {"/workload/hot_keys/0/writes_per_s": 0}}])"};
        const Report report = reportOf(throttled, {0, 120}, spike);
        VERIFY_NEAR(report.store.retryAmplification, 8.0 / 6, 0.005);
        VERIFY_NEAR(report.writes.failedShare, 0, 0.001);
    }

    void aCapOrABlockProtectsTheBystanders() {
        const char* shared =
            R"({"workload": {"writes_per_s": 16000, "skew": 0, "hot_keys": [{"key": "a", "writes_per_s": 10000}]}})";
        const Report capped = reportOf(shared, {10, 60}, {"/workload/hot_keys/0/cap_per_s=2500"});
        VERIFY_NEAR(capped.hotKeys[0].writes.failedShare, 0.75, 1e-9);
        QCOMPARE(capped.background.writes.failedShare, 0);
        const Report blocked = reportOf(shared, {10, 60}, {"/workload/hot_keys/0/blocked=true"});
        VERIFY_NEAR(blocked.hotKeys[0].refusedPerS, 10000, 1e-6);
        QCOMPARE(blocked.hotKeys[0].shardsReached, 0);
    }

    void aCrashLosesOneServersShareOfTheBuffers() {
        const Report report = reportOf(R"({"workload": {"hot_keys": [{"key": "a", "writes_per_s": 10000}]},
            "mitigations": {"flush": {"interval_s": 2}}, "changes": [{"at_s": 30, "set": {"/client/crashed_servers": 3}}]})",
                                       {25, 35});
        VERIFY_NEAR(report.flush.lostWrites, 10000 * 2 / 2.0 * 3 / 50, 10);
        QCOMPARE(report.writes.failedShare, 0); // they had been acknowledged
    }
};

HOTLAB_SUITE(ClientTest);

} // namespace hotlab::test

#include "client_test.moc"
