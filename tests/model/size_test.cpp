#include "model/advice/advisor.h"
#include "tests/support/engines.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class SizeTest : public QObject {
    Q_OBJECT
    static constexpr std::string_view channel =
        R"({"duration_s": 86400, "workload": {"data": "log", "item_bytes": 1000, "hot_keys": [{"key": "k", "reads_per_s": 1, "writes_per_s": 5}]},
        "cluster": {"kind": "cassandra"}})";

private slots:
    // 5 kB a second make 100 MB in 20,000 s.
    void aNameIsTooLargeFromWhenItPassesTheLimit_data() { addEngines(); }
    void aNameIsTooLargeFromWhenItPassesTheLimit() {
        QCOMPARE(judged(channel, {0, 19000}).verdict.kind, VerdictKind::Healthy);
        QCOMPARE(judged(channel, {0, 21000}).verdict.kind, VerdictKind::TooLarge);
        QCOMPARE(judged(channel, {0, 21000}, {"/cluster/kind=hash"}).verdict.kind, VerdictKind::Healthy);
        QCOMPARE(judged(channel, {0, 3000}, {"/cluster/kind=hash", "/cluster/max_name_mb=10"}).verdict.kind,
                 VerdictKind::TooLarge);
    }

    void soIsTheTopBackgroundKeys_data() { addEngines(); }
    void soIsTheTopBackgroundKeys() {
        const Report report =
            judged(channel, {0, 42000},
                   {"/workload/hot_keys=[]", "/workload/writes_per_s=5", "/workload/keys=2", "/workload/skew=0"});
        VERIFY_MENTIONS(textOf(report), "One stored name of key:1 has grown to 10");
    }

    // Six hours make 108 MB.
    void theAdvisorTakesTheLongestBucketThatFits() {
        const Advice advice = advise(readScenario(channel));
        QVERIFY(!advice.fixes.empty());
        QCOMPARE(advice.fixes.front().title, "Start a new bucket every 1 h");
    }

    // The key stops at 1,000 s. Its last 100 items then begin at 980 s, so a read at 1,500 s asks 1 + 520 / 10 buckets.
    void aReadOfTheLatestItemsReachesBackByTheKeysPast_data() { addEngines(); }
    void aReadOfTheLatestItemsReachesBackByTheKeysPast() {
        const std::vector<std::string> latest{
            "/workload/items_per_read=100",
            R"(/mitigations/bucket={"size_s": 10, "read_window_s": 600, "read": "latest"})",
            R"(/changes=[{"at_s": 1000, "set": {"/workload/hot_keys/0/writes_per_s": 0}}])"};
        VERIFY_NEAR(judged(channel, {500, 1000}, latest).store.fanOut, 3, 0.2);
        VERIFY_NEAR(judged(channel, {1450, 1550}, latest).store.fanOut, 53, 1.5);
        VERIFY_NEAR(judged(channel, {2000, 2100}, latest).store.fanOut, 61, 0.1);
    }

    void aNewBigtableTableSpreadsOnlyBySplits_data() { addEngines(); }
    void aNewBigtableTableSpreadsOnlyBySplits() {
        const std::string_view table =
            R"({"duration_s": 200, "workload": {"hot_keys": [{"key": "k", "writes_per_s": 2400}]}, "mitigations": {"salt": {"n": 4, "position": "prefix"}},
    "cluster": {"kind": "bigtable", "shards": 4, "shard_ops_per_s": 1000, "new_table": true, "split_after_s": 30}})";
        VERIFY_NEAR(judged(table, {5, 25}).load.max, 2.4, 0.05);
        VERIFY_NEAR(judged(table, {150, 200}).load.max, 0.6, 0.03);
        VERIFY_NEAR(judged(table, {5, 25}, {R"(/cluster/presplit_keys=["1", "2", "3"])"}).load.max, 0.6, 0.03);
    }
};

HOTLAB_SUITE(SizeTest);

} // namespace hotlab::test

#include "size_test.moc"
