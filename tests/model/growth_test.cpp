#include "tests/support/runs.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class GrowthTest : public QObject {
    Q_OBJECT
    static constexpr std::string_view queue =
        R"({"duration_s": 4000, "cluster": {"kind": "cassandra"}, "workload": {"data": "log",
        "hot_keys": [{"key": "q", "reads_per_s": 40, "writes_per_s": 100, "delete_share": 0.5}]}})";

private slots:
    void tombstonesSlowReadsAndThenFailThem() {
        // 50 a second: 50,000 at 1,000 s, when a read costs 51; the limit at 2,000 s.
        const Report slow = reportOf(queue, {900, 1100});
        VERIFY_NEAR(slow.load.max, (100 + 40 * 51) / 5000.0, 0.015);
        VERIFY_NEAR(slow.hotKeys[0].tombstones, 55000, 100);
        QVERIFY(reportOf(queue, {0, 1950}).reads.failedShare < 0.01);
        VERIFY_NEAR(reportOf(queue, {2050, 4000}).reads.failedShare, 1, 1e-9);
    }

    void compactionDropsThemAfterTheGraceTime() {
        const Report report =
            reportOf(queue, {3000, 4000}, {"/cluster/tombstones/grace_s=300", "/cluster/tombstones/compaction_s=100"});
        VERIFY_NEAR(report.hotKeys[0].tombstones, 50 * 400, 50);
    }

    void anExpiredItemIsATombstoneUntilTheGraceTimeSinceItsWrite() {
        const std::vector<std::string> expiring{"/workload/hot_keys/0/delete_share=0",
                                                "/cluster/tombstones/expire_after_s=100",
                                                "/cluster/tombstones/grace_s=300"};
        VERIFY_NEAR(reportOf(queue, {3000, 4000}, expiring).hotKeys[0].tombstones, 100 * 200, 50);
    }

    void bucketsBoundWhatPilesUp() {
        const Report report =
            reportOf(queue, {3000, 4000}, {"/mitigations/bucket/size_s=100", "/mitigations/bucket/read_window_s=10"});
        VERIFY_NEAR(report.hotKeys[0].tombstones, 50 * 100, 50);
        VERIFY_NEAR(report.hotKeys[0].largestNameMb, 100 * 100 * 500 / 1e6, 0.05);
        QCOMPARE(report.reads.failedShare, 0);
    }

    void sizeCostsNothingUnlessAsked() {
        const std::vector<std::string> log{"/cluster/kind=hash", "/workload/item_bytes=10000"};
        VERIFY_NEAR(reportOf(queue, {1900, 2100}, log).load.max, 140 / 5000.0, 0.001);
        std::vector<std::string> slowing = log;
        slowing.emplace_back("/cluster/slow_above_mb=100");
        // 1 MB a second: 2,000 MB, so each request costs 20.
        VERIFY_NEAR(reportOf(queue, {1900, 2100}, slowing).load.max, 140 * 20 / 5000.0, 0.015);
    }
};

HOTLAB_SUITE(GrowthTest);

} // namespace hotlab::test

#include "growth_test.moc"
