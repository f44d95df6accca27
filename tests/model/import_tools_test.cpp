#include "model/base/zipf.h"
#include "tests/support/importing.h"
#include "tests/support/suites.h"

namespace hotlab::test {

/// The output of Redis's, Cassandra's and DynamoDB's own tools.
class ImportToolsTest : public QObject {
    Q_OBJECT

    /// One second of MONITOR with this command in it.
    static QByteArray capture(const QString& command) {
        return "1798728625.500000 [0 [::1]:5000] \"" + command.toUtf8().replace(" ", "\" \"") +
               "\"\n1798728626.500000 [0 unix:/run/redis.sock] \"PING\"\n";
    }

    /// Written with ' for ".
    static QByteArray report(const QByteArray& contributors, const QByteArray& fields = {}) {
        return QByteArray("{" + fields + "'Contributors': [" + contributors + "]}").replace('\'', '"');
    }

    static QByteArray contributor(const QByteArray& keys, int units) {
        return "{'Keys': [" + keys + "], 'ApproximateAggregateValue': " + QByteArray::number(units) + "}";
    }

private slots:
    void redisCommandsCountOnceForEachKey_data() {
        QTest::addColumn<QString>("rates");
        QTest::newRow("mSeT a 1 b 2") << "a 0/1, b 0/1";
        QTest::newRow("DEL a b") << "a 0/1, b 0/1";
        QTest::newRow("BLPOP a b 0") << "a 0/1, b 0/1";
        QTest::newRow("GETEX a EX 5") << "a 0/1";
        QTest::newRow("COPY a b") << "a 1/0, b 0/1";
        QTest::newRow("BITOP AND a b c") << "a 0/1, b 1/0, c 1/0";
        QTest::newRow("ZUNIONSTORE a 2 b c WEIGHTS 1 2") << "a 0/1, b 1/0, c 1/0";
        QTest::newRow("BLMPOP 0 2 a b LEFT") << "a 0/1, b 0/1";
        QTest::newRow("ZUNION 99 a") << "a 1/0";
        QTest::newRow("XREAD COUNT 2 streams a b 0 0") << "a 1/0, b 1/0";
        QTest::newRow("XREADGROUP GROUP streams me STREAMS a >") << "a 0/1";
        QTest::newRow("SORT a ALPHA STORE b") << "a 1/0, b 0/1";
        QTest::newRow("SORT a") << "a 1/0";
        QTest::newRow("OBJECT FREQ a") << "a 1/0";
        QTest::newRow(R"(GET caf\xc3\xa9\"\\\t\")") << "café\"\\\t\" 1/0";
        QTest::newRow(R"(MGET \xac\xed \xac\xee )") << R"((empty key) 1/0, \xac\xed 1/0, \xac\xee 1/0)";
    }

    void redisCommandsCountOnceForEachKey() {
        QFETCH(QString, rates);
        QCOMPARE(importedRates(capture(QTest::currentDataTag())), rates);
    }

    void unknownAndCutOffCommandsAreLeftOut() {
        const QByteArray text = capture("GET a") + capture("BF.ADD b x") + capture("GET c").left(40);
        QCOMPARE(importedRates(text), "a 1/0");
        QCOMPARE(measurementOf(text).skippedRows, 4);
        VERIFY_MENTIONS(importNotes(text), "\"bf.add\"");
    }

    void partitionsMayHoldSpacesInSectionsOfAnyOrder() {
        const QByteArray text = "Max mutation size by partition:\n Table Partition Bytes\n ks.t big 9000\n\n"
                                "Frequency of writes by partition:\n Table Partition Count +/-\n ks.t a  b 7 40 0\n\n"
                                "Frequency of CAS contention by partition:\n Table Partition Count +/-\n ks.t c 5 0\n\n"
                                "Frequency of reads by partition:\n   Nothing recorded during sampling period...\n";
        QCOMPARE(importedRates(text, answering(10)), "a  b 7 0/4");
        VERIFY_MENTIONS(importRefusal("READS Sampler:\n\tPartition Count +/-\n\ta 5\n"), "line 3: \"a 5\"");
    }

    void unitsBecomeRequestsByItemSizeAndConsistency() {
        // Half writes of 5 units, counted three times, and half strong reads of 2: 8.5 a request.
        const Workload workload = importedWorkload(report(contributor("'a'", 1700)), answering(1, 0.5),
                                                   {"/workload/item_bytes=5000", "/cluster/strong_reads=true"});
        QCOMPARE(workload.hotKeys[0].readsPerS, 100);
        QCOMPARE(workload.hotKeys[0].writesPerS, 100);
    }

    void aKeyAtTheCeilingNeedsItsThrottledRate() {
        QCOMPARE(importedRates(report(contributor("'a'", 2847)), answering(1, 1)), "a 0/949");
        const QByteArray capped = report(contributor("'a'", 2850));
        VERIFY_MENTIONS(importRefusal(capped, answering(1, 1)), "--throttled");
        QCOMPARE(importedRates(capped, answering(1, 1, 0)), "a 0/950");
        QCOMPARE(importedRates(capped, answering(1, 1, 4000)), "a 0/4950");
    }

    void rowsWithASortKeyAreAddedUp() {
        const QByteArray text =
            report(contributor("'a', 'x'", 30) + "," + contributor("'b', 'x'", 21) + "," + contributor("'b', 'y'", 18),
                   "'AggregateValue': 129, 'ApproximateUniqueCount': 13,");
        QCOMPARE(importedRates(text, answering(1, 1)), "b 0/13, a 0/10");
        const Workload workload = importedWorkload(text, answering(1, 1));
        QCOMPARE(workload.writesPerS, 20);
        QCOMPARE(workload.keys, 10);
        QCOMPARE(workload.data, Data::Collection);
    }

    void aLoggersWordsBeforeEachLineChangeNothing() {
        for (const char* file : {"redis-monitor.txt", "toppartitions-3.txt", "toppartitions-4.txt"}) {
            const QByteArray clean = importSample(file);
            const QByteArray logged = QByteArray("\n" + clean).replace("\n", "\n2026-03-14 09:30:00 [main] INFO ");
            QCOMPARE(importedRates(logged, answering(10)), importedRates(clean, answering(10)));
        }
    }

    void scyllasTablePrefixIsNoPartOfTheKey() {
        QCOMPARE(importedRates(importSample("tools/scylla-toppartitions.txt"), answering(1)),
                 "match:final 0/9315, match:semi 0/402");
    }

    void aCountThatIsAllErrorMakesNoHotKey() {
        const Workload workload =
            importedWorkload("READS Sampler:\nPartition Count +/-\na 3907 3906\nb 3907 3905\n", answering(1));
        QCOMPARE(workload.hotKeys[0].readsPerS, 2);
        QCOMPARE(workload.readsPerS, 3906 + 3905);
        QVERIFY(workload.readsPerS * Zipf(workload.keys, workload.skew).shareOf(1) < 2);
    }

    void oneHotItemIsNotCuredBySplits() {
        const Scenario scenario = importOf(importSample("tools/insights-one-item.json"), answering(60, 1, 1000),
                                           {"/duration_s=2h", "/client/sdk=custom"})
                                      .scenario;
        // 2,000 writes a second against one partition's 1,000, long after any split.
        const Report report = reportOn(*simulate(scenario, {.engine = EngineChoice::Fluid}), {7000, 7200});
        VERIFY_NEAR(report.hotKeys[0].writes.failedShare, 0.5, 0.02);
    }

    void aTableThatServedItsLoadDoesNotThrottle() {
        const Report large =
            reportOnImport(importOf(importSample("tools/insights-large-table.json"), answering(60, 1)).scenario);
        VERIFY_NEAR(large.writes.perS, 20000, 1);
        QCOMPARE(large.writes.failedShare, 0);
        const Report pastTheQuota =
            reportOnImport(importOf(importSample("tools/insights-large-table.json"), answering(20, 1)).scenario);
        QCOMPARE(pastTheQuota.writes.failedShare, 0);
        const QByteArray table = "key,writes/s\na,10\nOther,20000\n";
        QCOMPARE(reportOnImport(importOf(table, {}, {"/cluster/kind=dynamodb"}).scenario).writes.failedShare, 0);
        // A new table has 4 partitions of 1,000 units.
        const Scenario fresh =
            importOf(table, {}, {"/cluster/kind=dynamodb", "/cluster/partitions=4", "/client/sdk=custom"}).scenario;
        VERIFY_NEAR(reportOnImport(fresh).writes.failedShare, 0.8, 0.01);
    }

    void aReportThatMayBeOfThrottledKeysIsAskedAbout() {
        const QByteArray fewKeys =
            report(contributor("'a'", 600) + "," + contributor("'b'", 6), "'ApproximateUniqueCount': 2,");
        VERIFY_MENTIONS(importRefusal(fewKeys, answering(1, 1)), "--report accessed or throttled");
        Answers answers = answering(1, 1);
        answers.report = "accessed";
        QCOMPARE(importedRates(fewKeys, answers), "a 0/200, b 0/2");
        answers.report = "throttled";
        QCOMPARE(importedRates(fewKeys, answers), "a 0/1600, b 0/6");

        Measurement named = measurementOf(report(contributor("'a'", 600)));
        QVERIFY(openQuestions(named, answering(1, 1)).empty());
        named.source = "orders-PKT.json";
        QCOMPARE(openQuestions(named, answering(1, 1)).size(), 1U);
    }

    void refusesOtherJson() {
        const QByteArray good = report(contributor("'a'", 1));
        VERIFY_MENTIONS(importRefusal("{\"KeyLabels\": []}"), "no Contributors");
        VERIFY_MENTIONS(importRefusal("{\"version\": 1, \"workload\": {}}"), "open it instead of importing it");
        VERIFY_MENTIONS(importRefusal(importSample("tools/dynamodb-describe-table.json")), "--cluster");
        VERIFY_MENTIONS(importRefusal(good.chopped(3)), "not valid JSON");
        VERIFY_MENTIONS(importRefusal(good + good), "more than one report");
        VERIFY_MENTIONS(importRefusal(report("{'Keys': ['a']}")), "/Contributors/0: needs");
        VERIFY_MENTIONS(importRefusal(report(contributor("'a'", -1))), "/Contributors/0/ApproximateAggregateValue");
        VERIFY_MENTIONS(importRefusal(report("", "'AggregationStatistic': 'SampleCount',")), "most accessed");
        VERIFY_MENTIONS(importRefusal(report(QByteArray(100, '['))), "nested too deeply");
    }
};

HOTLAB_SUITE(ImportToolsTest);

} // namespace hotlab::test

#include "import_tools_test.moc"
