#include "model/file/scenario_file.h"
#include "model/placement/hashes.h"
#include "model/systems/planner.h"
#include "tests/support/importing.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class ImportClusterTest : public QObject {
    Q_OBJECT

    /// Ten seconds in which a hot key gets 60 requests a second, and 300 others 60 together. Half are reads.
    static QByteArray monitorCapture() {
        QByteArray text;
        for (int line = 0; line < 1200; ++line)
            text += QByteArray::number(1798728625 + line / 119.9, 'f', 6) +
                    (line % 4 < 2 ? R"( [0 a:1] "GET" ")" : R"( [0 a:1] "INCR" ")") +
                    (line % 2 == 0 ? "hot" : "{user}" + QByteArray::number(line / 2 % 300)) + "\"\n";
        return text;
    }

    static Scenario importedWithCluster(const QByteArray& text, const QByteArray& cluster,
                                        const std::vector<std::string>& overrides = {}, const Answers& answers = {}) {
        Measurement measurement = measurementOf(text);
        measurement.cluster = readCluster(piecesOf(cluster));
        return importedWithOverrides(measurement, answers, overrides).scenario;
    }

    static QString clusterRefusal(const QByteArray& text) {
        try {
            readCluster(piecesOf(text));
            return "accepted";
        } catch (const InputError& error) {
            return error.what();
        }
    }

    static constexpr const char* oneKey = "key,writes/s\na,5\n";

private slots:
    void aMonitoredNodeKeepsItsLoadInAnyCluster() {
        for (const char* cluster : {"/seed=1", "/cluster/shards=16", "/cluster/replicas=3", "/cluster/shards=3"}) {
            const Scenario scenario = importOf(monitorCapture(), {}, {"/cluster/shard_ops_per_s=50", cluster}).scenario;
            VERIFY_NEAR(reportOnImport(scenario).load.max, 120.0 / 50, 0.01);
        }
        QCOMPARE(importOf(monitorCapture()).scenario.start.cluster.shards, 1);
        const Scenario real = importedWithCluster(monitorCapture(), importSample("tools/redis-cluster-nodes.txt"),
                                                  {"/cluster/shard_ops_per_s=50"});
        VERIFY_NEAR(reportOnImport(real).load.max, 120.0 / 50, 0.01);
    }

    void aSampledNodeKeepsItsLoadWithAnyCopies() {
        const QByteArray text = importSample("toppartitions-3.txt");
        const std::vector<std::vector<std::string>> clusters{
            {},
            {"/cluster/replicas=3"},
            {"/cluster/shards=16"},
            {"/cluster/shards=6", "/cluster/replicas=3"},
            {"/cluster/shards=12", "/cluster/replicas=3", "/cluster/consistency=one"}};
        for (const std::vector<std::string>& cluster : clusters) {
            const Imported imported = importOf(text, answering(10), cluster);
            VERIFY_NEAR(reportOnImport(imported.scenario).load.max, (4830 + 1015.9) / 5000, 0.005);
            QCOMPARE(imported.scenario.start.families[0].workload.hotKeys.front().key, "match:final-2031");
        }
    }

    void numberedPartitionsKeepTheirLoads() {
        QByteArray text = "partition,writes_per_s\n";
        const auto perS = [](int partition) { return partition == 117 ? 6000 : 500 + partition % 7; };
        for (int partition = 0; partition < 150; ++partition)
            text += QByteArray::number(partition) + "," + QByteArray::number(perS(partition)) + "\n";
        const Report report = reportOnImport(importOf(text).scenario);
        QCOMPARE(report.shards.size(), 150U);
        for (int partition = 0; partition < 150; ++partition)
            VERIFY_NEAR(report.shards[partition].load * 5000, perS(partition), 0.01 * perS(partition));

        const QByteArray sparse = "partition,writes_per_s\n41,5\n7,3\n";
        VERIFY_MENTIONS(importRefusal(sparse), "--keys-are");
        Answers answers;
        answers.keysAre = "keys";
        QCOMPARE(importedRates(sparse, answers), "41 0/5, 7 0/3");
    }

    void describeTableGivesBillingLimitsAndSizes() {
        const QByteArray described = importSample("tools/dynamodb-describe-table.json");
        const Scenario scenario = importedWithCluster(oneKey, described);
        const Cluster& cluster = scenario.start.cluster;
        QCOMPARE(cluster.kind, Kind::DynamoDb);
        QCOMPARE(cluster.billing, Billing::OnDemand);
        QCOMPARE(cluster.maxWriteUnits, 30000);
        QCOMPARE(cluster.maxReadUnits, 0);
        QCOMPARE(reportOnImport(scenario).shards.size(), 32U);        // warm for 32,000 write units
        QCOMPARE(scenario.start.families[0].workload.itemBytes, 800); // 184 GB in 230 million
        QCOMPARE(cluster.indexes[0].entryBytes, 70);
        QCOMPARE(cluster.indexes[0].partitions, 8);

        const QByteArray provisioned = R"({"Table": {"KeySchema": [], "TableSizeBytes": 95e9, "ItemCount": 0,
            "ProvisionedThroughput": {"ReadCapacityUnits": 500, "WriteCapacityUnits": 200}}})";
        const Cluster small = importedWithCluster(oneKey, provisioned).start.cluster;
        QVERIFY(small.billing == Billing::Provisioned && small.rcu == 500 && small.wcu == 200);
        QCOMPARE(small.partitions, 10); // of 10 GB
    }

    void everyIndexKeepsItsOwnLimits() {
        const QByteArray described =
            R"({"Table": {"KeySchema": [], "OnDemandThroughput": {"MaxReadRequestUnits": 100, "MaxWriteRequestUnits": -1},
            "LocalSecondaryIndexes": [{}, {}], "GlobalSecondaryIndexes": [{"IndexName": "large", "IndexSizeBytes": 9},
            {"IndexName": "capped", "OnDemandThroughput": {"MaxWriteRequestUnits": 50}, "WarmThroughput": {"WriteUnitsPerSecond": 9000}}]}})";
        const Scenario scenario =
            importedWithCluster("key,writes/s\na,200\n", described, {"/client/sdk=custom", "/duration_s=600"});
        QCOMPARE(scenario.start.cluster.localIndexes, 2);
        QCOMPARE(scenario.start.cluster.indexes.size(), 2U);
        QCOMPARE(scenario.start.cluster.indexes[1].warmWriteUnits, 9000);
        // The table's maximum for reads does not limit writes, and the index's does.
        VERIFY_NEAR(reportOnImport(scenario).writes.failedShare, 1 - 50.0 / 200, 0.02);
    }

    void aRingMustBeWholeAndOwnData() {
        const QByteArray ring = importSample("tools/nodetool-ring.txt");
        VERIFY_MENTIONS(clusterRefusal(ring.first(ring.lastIndexOf("10.0.0.3"))), "line 5: the ring is cut short");
        const QByteArray idle =
            QByteArray(ring).replace("100.00%", "0.00%").replace("10.0.0.3", "10.0.0.2").replace("dc1", "analytics");
        const Cluster cluster = importedWithCluster(oneKey, idle + ring).start.cluster;
        QVERIFY(cluster.shards == 3 && cluster.replicas == 3);
    }

    void aConsumerGroupMayHaveUnknownOffsetsSpacesAndIdleConsumers() {
        const QByteArray header =
            "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST CLIENT-ID\n";
        const auto snapshot = [&](const QByteArray& first, const QByteArray& second) {
            return header + "g t 0 1 " + first + " 0 My App-0 /192.0.2.1 My App\ng t 1 1 " + second +
                   " 0 My App-1 /192.0.2.1 My App\ng - - - - - My App-2 /192.0.2.1 My App\n";
        };
        const QByteArray text = snapshot("1000", "-") + snapshot("1600", "9000000");
        const Settings settings = importOf(text, answering(60)).scenario.start;
        QCOMPARE(allRatesOf(settings)[Write], 10);
        QCOMPARE(settings.cluster.consumers, 3);
        QCOMPARE(settings.cluster.assignment, (std::vector{0.0, 1.0}));
        VERIFY_MENTIONS(importNotes(text, answering(60)), "no offset for partition 1");
        // 60,000 records came, and 24,000 were read.
        const QByteArray lagging = header + "g t 0 0 0 0 a /h a\n" + header + "g t 0 24000 60000 36000 a /h a\n";
        VERIFY_NEAR(reportOnImport(importOf(lagging, answering(60)).scenario).load.max, 2.5, 0.01);
    }

    void clusterNodesGivesTheRealSlots() {
        const QByteArray nodes = importSample("tools/redis-cluster-nodes.txt");
        const Scenario scenario = readScenario(writeScenario(importedWithCluster(oneKey, nodes)));
        const PlanPtr plan = Planner(scenario.start).plan();
        QCOMPARE(plan->layout().shardCount(), 3);
        // The sample's second node has been given slot 100, and slot 200 has not left the first yet.
        for (int number = 0; number < 100'000; ++number) {
            const std::string key = std::to_string(number);
            const int slot = redisSlot(key);
            const int owner = slot == 100 ? 1 : static_cast<int>(slot > 5460) + static_cast<int>(slot > 10922);
            QCOMPARE(plan->layout().placement().placeOf(key), owner);
        }
        VERIFY_MENTIONS(clusterRefusal(QByteArray(nodes).replace("10923-", "10924-")), "slot 10923 has no shard");
        VERIFY_MENTIONS(clusterRefusal(oneKey), "not the start of a cluster's description");
    }

    void nodetoolRingGivesTheRealTokens() {
        const QByteArray ring = importSample("tools/nodetool-ring.txt").replace("rack1       Up", "a-long-rack1Up");
        QCOMPARE(importedWithCluster(oneKey, ring).start.cluster.replicas, 3);
        const Scenario scenario = importedWithCluster(oneKey, ring, {"/cluster/replicas=1"});
        const PlanPtr plan = Planner(scenario.start).plan();
        const std::array<std::int64_t, 6> tokens{-7301455118802230114, -4122908871230054410, -988120455190027761,
                                                 2044519920031178850,  5190233710045561207,  8233019457710023398};
        for (int number = 0; number < 1000; ++number) {
            const std::string key = std::to_string(number);
            QCOMPARE(plan->layout().placement().placeOf(key),
                     (std::ranges::lower_bound(tokens, murmur3Token(key)) - tokens.begin()) % 3);
        }
        QCOMPARE(reportOnImport(importedWithCluster(oneKey, ring, {"/cluster/shards=5"})).shards.size(), 5U);
        VERIFY_MENTIONS(
            clusterRefusal(QByteArray(ring).replace("2044519920031178850", "85070591730234615865843651857942052864")),
            "Murmur3");
    }

    void twoSnapshotsOfAConsumerGroupGiveItsConsumersLoads() {
        const QByteArray first = importSample("tools/kafka-consumer-groups-describe.txt");
        VERIFY_MENTIONS(importRefusal(first), "two snapshots");
        QCOMPARE(importedWithCluster(oneKey, first).start.cluster.consumers, 2);

        // The first consumer reads partitions 0, 1 and 3, which neither assignor would give it.
        const QByteArray before =
            QByteArray(first).replace("0               -               billing-2-88d1e7a2-1c3b-4f60-b2d4-5e6f7a8b9c0d",
                                      "0 - billing-1-3f2a9c10-6b7e-4d21-9a55-0c1d2e3f4a5b");
        const QByteArray after = QByteArray(before)
                                     .replace("2275450", "2295450")
                                     .replace("348900", "358900")
                                     .replace("298120", "303120")
                                     .replace(" 0 - ", " 10000 - ");
        const Report report = reportOnImport(importOf(before + after, answering(10)).scenario);
        VERIFY_NEAR(report.shards[3].load, (2000.0 + 1000 + 1000) / 5000, 0.002);
        VERIFY_NEAR(report.shards[2].load, 500.0 / 5000, 0.002);
        VERIFY_MENTIONS(importRefusal(after + before), "older snapshot first");
    }
};

HOTLAB_SUITE(ImportClusterTest);

} // namespace hotlab::test

#include "import_cluster_test.moc"
