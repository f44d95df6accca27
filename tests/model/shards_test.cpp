#include "model/results/inspect.h"
#include "model/results/series.h"
#include "tests/support/runs.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class ShardsTest : public QObject {
    Q_OBJECT
private slots:
    void movesTheShareOfKeysThatItsSchemeMust_data() {
        QTest::addColumn<QString>("cluster");
        QTest::addColumn<int>("shards");
        QTest::addColumn<double>("moved");
        // A key stays only where its hash leaves the same remainder by 8 and by 9: 8 of 72.
        QTest::newRow("modulo") << R"({"kind": "hash"})" << 9 << 8.0 / 9;
        QTest::newRow("modulo, doubled") << R"({"kind": "kafka"})" << 16 << 0.5;
        QTest::newRow("slots") << R"({"kind": "redis"})" << 9 << 1.0 / 9;
        QTest::newRow("slots, leaving") << R"({"kind": "redis"})" << 6 << 0.25;
        QTest::newRow("ring") << R"({"kind": "cassandra", "vnodes": 256})" << 9 << 1.0 / 9;
        QTest::newRow("ring, three copies") << R"({"kind": "cassandra", "replicas": 3})" << 9 << 1.0 / 9;
        QTest::newRow("tablets") << R"({"kind": "bigtable"})" << 10 << 0.2;
    }

    void movesTheShareOfKeysThatItsSchemeMust() {
        QFETCH(QString, cluster);
        QFETCH(int, shards);
        QFETCH(double, moved);
        const char* scenario = R"({"workload": {"writes_per_s": 1e6, "skew": 0, "keys": 20000}})";
        const std::vector<std::string> resize{
            "/cluster=" + cluster.toStdString(), "/cluster/shards=8", "/cluster/shard_ops_per_s=1e6",
            R"(/changes=[{"at_s": 30, "set": {"/cluster/shards": )" + std::to_string(shards) + "}}]"};
        VERIFY_NEAR(reportOf(scenario, {0, 60}, resize).store.movedShare, moved, 0.015);
        VERIFY_NEAR(reportOf(scenario, {40, 60}, resize).load.mean * shards, cluster.contains("replicas") ? 3 : 1,
                    0.01);
    }

    void keysKeepTheirShardsAndTakeTheirNewSharesWhenTheSkewChanges() {
        const Scenario scenario = readScenario(R"({"workload": {"writes_per_s": 20000, "keys": 3000, "skew": 0.1},
            "changes": [{"at_s": 30, "set": {"/workload/skew": 0.5}}]})");
        std::vector<std::string> names;
        double total = 0;
        for (int rank = 1; rank <= 3000; ++rank) {
            names.push_back("key:" + std::to_string(rank));
            total += 1 / std::sqrt(rank);
        }
        std::vector<double> loads(16);
        int rank = 0;
        for (const Landing& landing : placeNames(scenario, names))
            loads[landing.shards.front()] += 20000.0 / 5000 / std::sqrt(++rank) / total;
        const Report report = reportOn(*simulate(scenario), {40, 60});
        for (std::size_t shard = 0; shard < loads.size(); ++shard)
            VERIFY_NEAR(report.shards[shard].peakLoad, loads[shard], 1e-5);
    }

    void balancedTokensEvenOutCopiesWhereRandomOnesDoNot() {
        const char* ring = R"({"workload": {"writes_per_s": 1e6, "skew": 0, "keys": 1e9},
            "cluster": {"kind": "cassandra", "shards": 48, "replicas": 3, "shard_ops_per_s": 1e6}})";
        const Report balanced = reportOf(ring, {0, 60});
        QVERIFY(balanced.load.max < 1.08 * balanced.load.mean);
        // What a node holds is the sum of 16 x 3 exponential ranges, which varies by 1 / sqrt(48).
        const Report random = reportOf(ring, {0, 60}, {"/cluster/tokens=random", "/cluster/shards=400"});
        double variance = 0;
        for (const ShardReport& node : random.shards)
            variance += std::pow(node.load / random.load.mean - 1, 2) / 400;
        VERIFY_NEAR(std::sqrt(variance), 1 / std::sqrt(48), 0.02);
    }

    void dedicatedShardsTakeAKeysSaltsInTurnAndSpareTheRest() {
        const char* loud = R"({"workload": {"writes_per_s": 16000, "skew": 0,
            "hot_keys": [{"key": "loud", "writes_per_s": 20000, "dedicated_shards": 3}]},
            "mitigations": {"salt": {"n": 4}}})";
        for (const std::string kind : {"hash", "redis", "kafka", "bigtable"}) {
            const Report report = reportOf(loud, {10, 60}, {"/cluster/kind=" + kind});
            QCOMPARE(report.shards.size(), 19U);
            VERIFY_NEAR(report.shards[16].load, 2, 0.02);
            VERIFY_NEAR(report.shards[18].load, 1, 0.02);
            QCOMPARE(report.background.writes.failedShare, 0);
        }
    }

    void oneSlowCopyFailsOnlyTheLevelsThatNeedIt() {
        // Three nodes hold every key. Each takes 10,000 writes a second and turns half away.
        const char* ring = R"({"workload": {"hot_keys": [{"key": "a", "writes_per_s": 10000}]},
            "cluster": {"kind": "cassandra", "shards": 3, "replicas": 3}})";
        // They tend to do so together: these are from a separate simulation of three queues with the same 20 million
        // arrivals. Copies that were independent would give 0.875, 0.5 and 0.125.
        for (const EngineChoice engine : {EngineChoice::Fluid, EngineChoice::Events})
            for (const auto& [level, failed] :
                 {std::pair{"all", 0.799}, std::pair{"quorum", 0.5}, std::pair{"one", 0.2}})
                VERIFY_NEAR(
                    reportOf(ring, {10, 60}, {std::string("/cluster/consistency=") + level}, engine).writes.failedShare,
                    failed, 0.005);
    }

    void aShortTimeoutLosesRequestsBelowSaturation() {
        // M/M/1 with a bounded wait, at load 0.9 and a timeout of 10 services: p e^-1 / (1 + 9 (1 - e^-1) + p e^-1).
        const Report report = reportOf(R"({"workload": {"hot_keys": [{"key": "a", "writes_per_s": 90}]},
            "cluster": {"shard_ops_per_s": 100, "timeout_ms": 100}})",
                                       {10, 60});
        VERIFY_NEAR(report.writes.failedShare, 0.04716, 0.0002);
    }

    void aDearKeyLoadsItsShardByItsCost() {
        const Report report = reportOf(
            R"({"duration_s": 600, "workload": {"hot_keys": [{"key": "a", "reads_per_s": 100, "cost_ops": 25}]}})",
            {0, 600});
        VERIFY_NEAR(report.load.max, 0.5, 0.01);
        // M/M/1 at half load with a 5 ms service: exponential with a mean of 10 ms.
        VERIFY_NEAR(report.reads.p50Ms, 1 + 10 * std::log(2), 0.2);
    }

    void tabletsSplitLateAndNeverThroughARow() {
        const char* rows =
            R"({"duration_s": 1500, "cluster": {"kind": "bigtable", "shards": 4}, "workload": {"hot_keys": [
            {"key": "t#a", "writes_per_s": 3500}, {"key": "t#b", "writes_per_s": 3500}]}})";
        VERIFY_NEAR(reportOf(rows, {30, 590}).writes.failedShare, 2.0 / 7, 0.001);
        QCOMPARE(reportOf(rows, {620, 1500}).verdict.kind, VerdictKind::Healthy);
        QCOMPARE(reportOf(rows, {0, 590}, {"/cluster/presplit_keys=t#a,t#b"}).verdict.kind, VerdictKind::Healthy);
        VERIFY_NEAR(
            reportOf(rows, {1300, 1500}, {"/workload/hot_keys/0/writes_per_s=10000"}).hotKeys[0].writes.failedShare,
            0.5, 0.001);
    }

    void onlyAPrefixSpreadsRisingKeys() {
        const char* rising = R"({"duration_s": 3000, "cluster": {"kind": "bigtable", "shards": 4},
            "workload": {"timestamp_s": 0.01, "hot_keys": [{"key": "t", "timestamp": true, "writes_per_s": 10000}]},
            "mitigations": {"salt": {"n": 4}}})";
        VERIFY_NEAR(reportOf(rising, {2000, 3000}).writes.failedShare, 0.5, 0.01);
        VERIFY_NEAR(reportOf(rising, {0, 60}, {"/mitigations/salt/position=prefix"}).load.max, 0.5, 0.01);
    }

    void aTimestampKeyHeatsOneShardAtATime() {
        const Scenario scenario = readScenario(R"({"duration_s": 7200,
            "workload": {"hot_keys": [{"key": "t", "timestamp": true, "writes_per_s": 10000}]}})");
        const auto run = simulate(scenario);
        QCOMPARE(keyMapAt(*run, 5000, "t").names.front().name, "t:0001");
        const int shard = placeNames(scenario, {"t:0001"}).front().shards.front();
        VERIFY_NEAR(reportOn(*run, {3600, 7200}).shards[shard].load, 2, 0.01);
        QCOMPARE(seriesOf(*run).hotSpells.size(), 2U);
    }
};

HOTLAB_SUITE(ShardsTest);

} // namespace hotlab::test

#include "shards_test.moc"
