#include "model/base/zipf.h"
#include "model/systems/system.h"
#include "tests/support/importing.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class ImportSamplesTest : public QObject {
    Q_OBJECT

    /// 1,000 keys; the one of rank r is read 6000 / r times a second and written a third as often.
    static QByteArray zipfTable(const QByteArray& prefix) {
        QByteArray text = "key,reads_per_s,writes_per_s\n";
        for (int rank = 1000; rank >= 1; --rank)
            text += prefix + QByteArray::number(rank) + "," + QByteArray::number(6000.0 / rank, 'f', 6) + "," +
                    QByteArray::number(2000.0 / rank, 'f', 6) + "\n";
        return text;
    }

private slots:
    void eachSampleGivesItsRates_data() {
        QTest::addColumn<double>("periodS");
        QTest::addColumn<QString>("busiest");
        QTest::addColumn<QList<double>>("rates"); // its reads and writes, then all reads and writes
        QTest::addColumn<int>("kind");
        const auto row = [](const char* file, double periodS, const char* key, const QList<double>& rates, Kind kind) {
            QTest::newRow(file) << periodS << key << rates << static_cast<int>(kind);
        };
        row("key-rates.csv", 0, "post:42", {800, 9500.5, 5800.25, 9847}, Kind::Hash);
        row("key-counts.csv", 60, "tenant-0007", {900, 3300, 1310, 3509}, Kind::Hash);
        row("requests.csv", 0, "room:9", {2.6, 10, 7.5, 12.6}, Kind::Hash);
        row("redis-monitor.txt", 0, "post:42:likes", {19.05, 92.2, 96.75, 122.8}, Kind::Redis);
        row("toppartitions-3.txt", 10, "match:final-2031", {4187.2, 931.5, 4830, 1015.9}, Kind::Cassandra);
        row("toppartitions-4.txt", 10, "match:final-2031", {4187.2, 931.5, 4830, 1015.9}, Kind::Cassandra);
        row("contributor-insights.json", 300, "match:final-2031", {2163, 540.7, 2614.9, 653.7}, Kind::DynamoDb);
    }

    void eachSampleGivesItsRates() {
        QFETCH(double, periodS);
        QFETCH(QString, busiest);
        QFETCH(QList<double>, rates);
        QFETCH(int, kind);
        const QByteArray clean = importSample(QTest::currentDataTag());
        const Answers answers = answering(periodS > 0 ? std::optional(periodS) : std::nullopt, 0.2);
        const Settings settings = importOf(clean, answers).scenario.start;
        const HotKey& first = settings.families[0].workload.hotKeys.front();
        const PerOp<double> all = allRatesOf(settings);
        QCOMPARE(QString::fromStdString(first.key), busiest);
        const QList<double> found{first.readsPerS, first.writesPerS, all[Read], all[Write]};
        for (qsizetype index = 0; index < found.size(); ++index)
            VERIFY_NEAR(found[index], rates[index], rates[index] / 1000);
        QCOMPARE(static_cast<int>(settings.cluster.kind), kind);

        for (const char* lineEnd : {"\r\n", "\r", "\n\n", "  \n \n"})
            QVERIFY(importOf(QByteArray(clean).replace("\n", lineEnd), answers).scenario.start == settings);
        QVERIFY(importOf("$ the command\n```\n" + clean + "\n```\n", answers).scenario.start == settings);
        QVERIFY(importOf(clean.trimmed(), answers).scenario.start == settings);
    }

    void asksForWhatTheFileDoesNotGive() {
        VERIFY_MENTIONS(importRefusal(importSample("key-counts.csv")), "--period");
        VERIFY_MENTIONS(importRefusal(importSample("toppartitions-4.txt")), "--period");
        VERIFY_MENTIONS(importRefusal(importSample("contributor-insights.json")), "--write-share");
        VERIFY_MENTIONS(importRefusal("key,qps\na,5\n"), "--write-share");
        QCOMPARE(importedRates("key,qps\na,5\n", answering({}, 0.2)), "a 4/1");
    }

    void saysWhatWasAssumedAndSkipped() {
        // OK, 10 PING and 11 EVAL
        QCOMPARE(measurementOf(importSample("redis-monitor.txt")).skippedRows, 22);
        VERIFY_MENTIONS(importNotes(importSample("redis-monitor.txt")), "one node");
        VERIFY_MENTIONS(importNotes(importSample("toppartitions-3.txt"), answering(10)), "its share of the reads");
        VERIFY_MENTIONS(importNotes(importSample("key-rates.csv"), answering(10)), "--period is not used");
        VERIFY_MENTIONS(importNotes("key,reads/s,changes\na,5,2\n"), "no writes");
        VERIFY_MENTIONS(importNotes("key,reads/s,changes\na,5,2\n"), "not used: \"changes\"");
    }

    void keysPastTheHundredthBecomeBackgroundWithNoNewHotKey() {
        const Workload workload = importedWorkload(zipfTable("k"));
        QCOMPARE(workload.hotKeys.size(), 100U);
        QCOMPARE(workload.hotKeys.back().key, "k100");
        QCOMPARE(workload.keys, 900);
        const double harmonic1000 = 7.48547086;
        Settings settings;
        settings.families[0].workload = workload;
        VERIFY_NEAR(allRatesOf(settings)[Read], 6000 * harmonic1000, 0.01);
        VERIFY_NEAR(allRatesOf(settings)[Write], 2000 * harmonic1000, 0.01);
        VERIFY_NEAR(workload.readsPerS * Zipf(workload.keys, workload.skew).shareOf(1), 6000.0 / 101, 0.5);
    }

    void theFitRecoversAKnownSkew() {
        VERIFY_NEAR(fittedSkew(1000, 1 / 7.48547086), 1, 0.002);
        VERIFY_NEAR(fittedSkew(1'000'000, 1 / 1.644933), 2, 0.002);
        QCOMPARE(fittedSkew(50, 0.02), 0);
    }

    void noBackgroundKeyHasAHotKeysName() {
        const Workload workload = importedWorkload(zipfTable("key:"));
        QCOMPARE(workload.hotKeys.front().key, "key:1");
        QCOMPARE(backgroundRankOf(workload, "key:1"), 0);
    }

    void theClusterStartsFromItsKindsTemplate() {
        for (const char* kind : {"cassandra", "dynamodb", "redis", "kafka", "postgres", "kinesis", "bigtable"}) {
            const Settings settings =
                importOf("key,writes/s\na,5\n", {}, {std::string("/cluster/kind=") + kind}).scenario.start;
            const Settings usual = templateOf(settings.cluster.kind).start;
            QVERIFY2(settings.cluster == usual.cluster && settings.client == usual.client, kind);
            QCOMPARE(settings.families[0].workload.writesPerS, 0);
        }
    }

    void onlyKeysThatMatterAreSalted() {
        const auto salted = [](const std::vector<std::string>& overrides) {
            QString keys;
            const Settings settings = importOf(importSample("key-rates.csv"), {}, overrides).scenario.start;
            for (const Source& key : hotKeysOf(settings))
                keys += key.isSalted() ? QString::fromStdString(key.name()) + " " : "";
            return keys.trimmed();
        };
        QCOMPARE(salted({}), "post:42");
        QCOMPARE(salted({"/cluster/shard_ops_per_s=4000"}), "post:42 sku:88");
        QCOMPARE(salted({"/cluster/shard_ops_per_s=1M"}), "post:42");
        QCOMPARE(salted({"/cluster/kind=dynamodb", "/workload/item_bytes=2048"}), "post:42 post:7"); // 620 WCU
        QCOMPARE(salted({"/workload/hot_keys/0/salted=false", "/workload/hot_keys/1/salted=true"}), "sku:88");
    }
};

HOTLAB_SUITE(ImportSamplesTest);

} // namespace hotlab::test

#include "import_samples_test.moc"
