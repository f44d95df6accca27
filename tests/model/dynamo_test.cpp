#include "tests/support/runs.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class DynamoTest : public QObject {
    Q_OBJECT
    static constexpr std::string_view even =
        R"({"duration_s": 7200, "workload": {"writes_per_s": 8000, "skew": 0, "keys": 1e9}, "cluster": {"kind": "dynamodb"}})";
    static constexpr std::string_view indexed =
        R"({"duration_s": 300, "workload": {"writes_per_s": 3000, "skew": 0, "keys": 1e9},
        "cluster": {"kind": "dynamodb", "index": {"key": "status"}}})";

private slots:
    void namesTheLimitThatThrottles_data() {
        QTest::addColumn<QStringList>("settings");
        QTest::addColumn<QString>("reason");
        QTest::addColumn<double>("perS");
        QTest::newRow("partition") << QStringList() << "TableWriteKeyRangeThroughputExceeded" << 4000.0;
        QTest::newRow("quota") << QStringList{"/cluster/partitions=16", "/cluster/quota_units=5000"}
                               << "TableWriteAccountLimitExceeded" << 3000.0;
        QTest::newRow("maximum") << QStringList{"/cluster/partitions=16", "/cluster/max_on_demand_units=6000"}
                                 << "TableWriteMaxOnDemandThroughputExceeded" << 2000.0;
        QTest::newRow("provisioned reads")
            << QStringList{"/workload/writes_per_s=0", "/workload/reads_per_s=3000", "/cluster/billing=provisioned",
                           "/cluster/rcu=1000", "/cluster/burst_s=0"}
            << "TableReadProvisionedThroughputExceeded" << 1000.0;
    }

    void namesTheLimitThatThrottles() {
        QFETCH(QStringList, settings);
        QFETCH(QString, reason);
        QFETCH(double, perS);
        std::vector<std::string> overrides;
        for (const QString& setting : settings)
            overrides.push_back(setting.toStdString());
        const UnitsReport table = reportOf(even, {60, 500}, overrides).units;
        QCOMPARE(table.throttledPerS.size(), 1U);
        VERIFY_NEAR(table.throttledPerS.at(reason.toStdString()), perS, 1);
    }

    void preWarmingOrAPreviousPeakMakesRoomAtOnce() {
        QCOMPARE(reportOf(even, {0, 60}, {"/cluster/warm_write_units=12000"}).shards.size(), 12U);
        VERIFY_NEAR(reportOf(even, {0, 60}, {"/cluster/peak_write_units=5000"}).load.max, 0.8, 0.01);
        const Report raised =
            reportOf(even, {40, 60}, {R"(/changes=[{"at_s": 30, "set": {"/cluster/warm_write_units": 16000}}])"});
        VERIFY_NEAR(raised.load.max, 0.5, 0.02);
    }

    void onDemandGrowsToTwiceItsPeak() {
        const std::vector<std::string> jump{"/workload/writes_per_s=3000", "/cluster/split_after_s=0",
                                            R"(/changes=[{"at_s": 3600, "set": {"/workload/writes_per_s": 6000}}])"};
        QCOMPARE(reportOf(even, {3700, 4000}, jump).writes.failedShare, 0);
        std::vector<std::string> fixed = jump;
        fixed.emplace_back("/cluster/grow_after_s=0");
        VERIFY_NEAR(reportOf(even, {3700, 4000}, fixed).writes.failedShare, 1.0 / 3, 0.001);
    }

    void aSplitThatFallsDueWithAChangeCutsTheNamesAsTheyNowAre() {
        // At 10 s the one partition is to be halved, and the collection takes a bucket's name.
        const char* changing = R"({"workload": {"data": "collection", "hot_keys": [{"key": "a", "writes_per_s": 1500}]},
            "cluster": {"kind": "dynamodb", "partitions": 1, "split_after_s": 10},
            "changes": [{"at_s": 10, "set": {"/mitigations/bucket/size_s": 3600}}]})";
        VERIFY_NEAR(reportOf(changing, {3, 10}).writes.failedShare, 1.0 / 3, 0.001);
        VERIFY_NEAR(reportOf(changing, {11, 19}).load.peak, 0.75, 0.001);
    }

    void partitionsNeverMerge() {
        const Report report = reportOf(even, {40, 60},
                                       {"/cluster/billing=provisioned", "/cluster/wcu=20000",
                                        R"(/changes=[{"at_s": 30, "set": {"/cluster/wcu": 1000}}])"});
        QCOMPARE(report.shards.size(), 20U);
    }

    void theBankRunsDownAtTheExcess() {
        // 1,000 a second too many, from a bank of 300 x 7,000.
        const Report report =
            reportOf(even, {0, 1050}, {"/cluster/billing=provisioned", "/cluster/wcu=7000", "/cluster/partitions=16"});
        VERIFY_NEAR(report.units.burstBankShare, 0.5, 0.001);
        QCOMPARE(report.verdict.kind, VerdictKind::Undersized);
    }

    void anIndexThrottlesItsTableOnceItsBufferIsFull() {
        // 11 s of 1,000 units fill at 2,000 a second.
        QCOMPARE(reportOf(indexed, {0, 5.4}).writes.failedShare, 0);
        const Report full = reportOf(indexed, {6, 300});
        VERIFY_NEAR(full.writes.failedShare, 2.0 / 3, 0.001);
        VERIFY_NEAR(full.units.throttledPerS.at("IndexWriteKeyRangeThroughputExceeded"), 2000, 1);
        VERIFY_NEAR(full.units.indexLoad, 3, 0.001);
        QCOMPARE(full.verdict.kind, VerdictKind::HotKey);
        // The table's 1,000 units and the index's, for 730 hours at $0.625 a million.
        VERIFY_NEAR(full.units.bill.usd, 3285, 1);
        QCOMPARE(
            reportOf(indexed, {0, 300}, {"/cluster/index/salt_n=1000", "/cluster/index/partitions=8"}).verdict.kind,
            VerdictKind::Healthy);
    }

    void anIndexHasItsOwnProvisionedCapacity() {
        const Report report = reportOf(indexed, {10, 300},
                                       {"/cluster/index/values=1e6", "/cluster/billing=provisioned",
                                        "/cluster/burst_s=0", "/cluster/index/wcu=1200"});
        VERIFY_NEAR(report.units.throttledPerS.at("IndexWriteProvisionedThroughputExceeded"), 1800, 1);
        QCOMPARE(report.verdict.kind, VerdictKind::Undersized);
    }

    void aBatchSavesCallsButNoUnits() {
        const char* salted = R"({"workload": {"hot_keys": [{"key": "a", "reads_per_s": 10, "item_bytes": 4097}]},
            "cluster": {"kind": "dynamodb"}, "mitigations": {"salt": {"n": 250}}})";
        const UnitsReport items = reportOf(salted, {0, 60}).units;
        VERIFY_NEAR(items.readCallsPerS, 30, 1e-6);
        VERIFY_NEAR(items.readUnitsPerS, 2500, 1e-3);
        VERIFY_NEAR(reportOf(salted, {0, 60}, {"/workload/hot_keys/0/data=log"}).units.readCallsPerS, 2500, 1e-3);
    }

    void pricesCanBeEdited() {
        const Report report =
            reportOf(even, {0, 60}, {"/workload/writes_per_s=1000", "/cluster/prices/million_writes_usd=2"});
        VERIFY_NEAR(report.units.bill.usd, 1000.0 * 3600 * 730 * 2 / 1e6, 0.01);
    }
};

HOTLAB_SUITE(DynamoTest);

} // namespace hotlab::test

#include "dynamo_test.moc"
