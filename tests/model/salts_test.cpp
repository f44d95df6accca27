#include "tests/support/runs.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class SaltsTest : public QObject {
    Q_OBJECT
    // With a shard of its own for each salt, shard 16 + i shows salt i.
    static constexpr std::string_view salted = R"({"duration_s": 600, "mitigations": {"salt": {"n": 4}},
        "workload": {"hot_keys": [{"key": "a", "reads_per_s": 0, "writes_per_s": 4000, "dedicated_shards": 7}]}})";

private slots:
    void weightsShareTheWrites() {
        const Report report =
            reportOf(salted, {0, 600}, {"/mitigations/salt/choice=weights", "/mitigations/salt/weights=5,2"});
        VERIFY_NEAR(report.shards[16].load, 0.8 * 5 / 9, 0.005);
        VERIFY_NEAR(report.shards[19].load, 0.8 / 9, 0.005);
        QVERIFY(!report.store.keepsOrder);
    }

    void theDayOfTheWeekOnlyMovesTheHeat() {
        const Report report = reportOf(salted, {9 * 86400, 10 * 86400},
                                       {"/duration_s=14d", "/mitigations/salt/choice=weekday", "/mitigations/salt/n=30",
                                        "/workload/hot_keys/0/reads_per_s=50"});
        VERIFY_NEAR(report.shards[16 + 2].load, 0.81, 0.001);
        VERIFY_NEAR(report.store.fanOut, 7, 1e-9);
        QVERIFY(report.store.keepsOrder);
    }

    void aPointReadAsksOneSalt() {
        const Report report = reportOf(salted, {0, 600},
                                       {"/mitigations/salt/choice=attribute", "/workload/hot_keys/0/reads_per_s=100",
                                        "/mitigations/salt/point_read_share=0.9"});
        VERIFY_NEAR(report.store.fanOut, 0.9 + 0.1 * 4, 1e-9);
    }

    void loweringNStillReadsTheOldSalts() {
        const auto fanOut = [](int n, Span span, const std::string& bucketS) {
            return reportOf(salted, span,
                            {"/workload/hot_keys/0/reads_per_s=10", "/mitigations/bucket/size_s=" + bucketS,
                             R"(/changes=[{"at_s": 120, "set": {"/mitigations/salt/n": )" + std::to_string(n) + "}}]"})
                .store.fanOut;
        };
        VERIFY_NEAR(fanOut(2, {300, 600}, "0"), 4, 1e-9);
        // The four old names, and the plain one that writes now go to.
        VERIFY_NEAR(fanOut(1, {300, 600}, "0"), 5, 1e-9);
        // Two buckets of 60 s are in the window, and the last with four salts leaves it at 180 s.
        VERIFY_NEAR(fanOut(2, {120, 180}, "60"), 8, 1e-6);
        VERIFY_NEAR(fanOut(2, {180, 600}, "60"), 4, 1e-6);
    }

    void topKeysAreSaltedByRank() {
        // Of 100 even keys, 25 ask five names.
        const Report report = reportOf(R"({"workload": {"reads_per_s": 1000, "keys": 100, "skew": 0},
            "mitigations": {"salt": {"n": 5, "top_keys": 25}}})",
                                       {0, 60});
        VERIFY_NEAR(report.store.fanOut, 2, 1e-9);
        VERIFY_NEAR(report.store.widestFanOut, 5, 1e-9);
    }
};

HOTLAB_SUITE(SaltsTest);

} // namespace hotlab::test

#include "salts_test.moc"
