#include "model/file/scenario_file.h"
#include "tests/support/importing.h"
#include "tests/support/suites.h"

#include <QTimeZone>

namespace hotlab::test {

/// Logs taken after a plan's rollout. Each partition of the plan's table takes 1,000 writes or 6,000 reads a second.
class ImportRolloutTest : public QObject {
    Q_OBJECT

    static Imported importedAfter(const QByteArray& rows, const std::vector<std::string>& changesToPlan = {},
                                  Answers answers = {}) {
        answers.plan = planOf(readScenario(
            R"({"workload": {"key_prefix": "t:", "hot_keys": [{"key": "t:acme", "writes_per_s": 2000}, {"key": "t:birch"}]},
            "cluster": {"kind": "dynamodb", "partitions": 1024, "split_after_s": 0}, "mitigations": {"salt": {"n": 4}}})",
            changesToPlan));
        return importOf((rows.startsWith("time") || rows.startsWith("key") ? "" : "key,reads/s,writes/s\n") + rows,
                        answers);
    }

    static Scenario after(const QByteArray& rows, const std::vector<std::string>& changesToPlan = {},
                          const Answers& answers = {}) {
        return importedAfter(rows, changesToPlan, answers).scenario;
    }

    static QByteArray salts(const QByteArray& stem, const QList<int>& reads, const QList<int>& writes) {
        QByteArray rows;
        for (int salt = 0; salt < writes.size(); ++salt)
            rows +=
                QString("%1#%2,%3,%4\n").arg(QString(stem)).arg(salt).arg(reads.value(salt)).arg(writes[salt]).toUtf8();
        return rows;
    }

    static constexpr const char* laterTwoSalts = R"(/changes=[{"at_s": 30, "set": {"/mitigations/salt/n": 2}}])";

    static double peakLoadOf(const Scenario& scenario) { return reportOnImport(scenario).load.peak; }

private slots:
    void aSoundRolloutIsThePlan() {
        const Scenario scenario = after(salts("t:acme", {90, 90, 90, 90}, {510, 490, 505, 495}) + "order#3,0,1\n");
        QCOMPARE(ratesAt(scenario, "t:acme", 0), (PerOp<double>{90, 2000}));
        QVERIFY(scenario.start.families[0].mitigations.salt == (Salt{.n = 4, .weights = {}}));
        QCOMPARE(scenario.start.cluster.partitions, 1024);
        QCOMPARE(keyNamed(scenario.start, "t:acme").source.data(), Data::Counter);
        VERIFY_NEAR(reportOnImport(scenario).hotKeys[0].storeReadsPerS, 360, 0.1);
        VERIFY_NEAR(allRatesOf(scenario.start)[Write], 2001, 1e-6);
    }

    void readsThatSkipOneOfManySaltsAreNamed() {
        const auto warns = [](const QList<int>& reads) {
            const Imported imported =
                importedAfter(salts("t:acme", reads, QList<int>(9, 200)), {"/mitigations/salt/n=9"});
            return std::ranges::any_of(imported.findings, [](const std::string& finding) {
                return finding.starts_with("The data of \"t:acme\" may be wrong");
            });
        };
        QVERIFY(!warns(QList<int>(9, 100)));
        QVERIFY(warns(QList<int>(8, 100)));
        QVERIFY(warns(QList<int>{0} + QList<int>(8, 100)));
    }

    void aYearIsNoSalt() {
        const Scenario scenario = after(salts("t:acme", {}, {500, 500, 500, 500}) + "t:acme#2026,0,1400\n");
        QCOMPARE(scenario.start.families[0].mitigations.salt.n, 4);
        QCOMPARE(ratesAt(scenario, "t:acme#2026", 0)[Write], 1400);
        QCOMPARE(after(salts("t:acme", {}, QList<int>(64, 10))).start.families[0].mitigations.salt.n, 64);
        const QByteArray strays = salts("t:acme", {}, {500, 500, 500, 500}) + "t:acme#37,0,200\nt:acme#82,0,300\n";
        QVERIFY(hasNote(importedAfter(strays), "Names such as \"t:acme#82\""));
    }

    void aNewKeyWritesInTransactionsIfAllOfThePlansDid() {
        const Scenario plan =
            importOf("key,op,rate\nt:1,TransactWriteItems,300\n", {}, {"/cluster/kind=dynamodb"}).scenario;
        const Scenario later = importOf("key,writes/s\nt:1,30\nt:2,400\n", {.plan = planOf(plan)}).scenario;
        VERIFY_NEAR(reportOnImport(later).units.writeUnitsPerS, 2 * 430, 1);
    }

    void transactionsWithoutSizesKeepThePlansFactors() {
        const auto unitsWith = [](const QByteArray& row) {
            return reportOnImport(after("key,op,rate\nt:acme,UpdateItem,300\nt:birch,GetItem,1000\n" + row,
                                        {"/workload/write_units_factor=2", "/workload/read_units_factor=1.5"}))
                .units;
        };
        for (const char* row : {"", "t:1,TransactGetItems,0.01\n", "t:1,TransactWriteItems,0.01\n"}) {
            VERIFY_NEAR(unitsWith(row).writeUnitsPerS, 2 * 300, 1);
            VERIFY_NEAR(unitsWith(row).readUnitsPerS, 1.5 * 1000 / 2, 1);
        }
    }

    void keysThatThePlanLacksGetNoneOfItsMitigations() {
        const Scenario scenario =
            after("t:acme,50000,0\nsession:9,8400,0\n",
                  {"/workload/data=item", "/mitigations/salt/n=1", "/mitigations/cache/ttl_s=5"}, {.loggedAt = "app"});
        QCOMPARE(keyNamed(scenario.start, "session:9").source.mitigations().cache.ttlS, 0);
        VERIFY_NEAR(peakLoadOf(scenario), 1.4, 0.02);
    }

    void theHottestSaltKeepsItsLoad_data() {
        QTest::addColumn<QByteArray>("rows");
        QTest::newRow("one salt") << salts("t:acme", {}, {200, 200, 1400, 200});
        QTest::newRow("the bare name is salt 0") << salts("t:acme", {}, {500, 200, 200, 200}) + "t:acme,0,900\n";
        QTest::newRow("not rolled out") << QByteArray("t:acme,0,1400\n");
        QTest::newRow("missing salts") << salts("t:acme", {}, {1400, 1400});
        QTest::newRow("a salt past N") << salts("t:acme", {}, {0, 200, 200, 200, 1400});
        QTest::newRow("two keys, each uneven")
            << salts("t:acme", {}, {900, 900, 900, 100}) + salts("t:birch", {}, {10, 10, 10, 1400});
        QTest::newRow("reads") << salts("t:acme", {100, 8400, 100, 100}, {9, 9, 9, 9});
    }

    void theHottestSaltKeepsItsLoad() {
        QFETCH(QByteArray, rows);
        VERIFY_NEAR(peakLoadOf(after(rows)), 1.4, 0.01);
    }

    void aHotSaltThatMovesIsNotAveragedAway() {
        QByteArray rows = "time,key,op,requests\n";
        for (int second = 0; second < 40; ++second)
            rows += QString("%1,t:acme#%2,INCR,1400\n").arg(1798700400 + second).arg(second / 10).toUtf8();
        VERIFY_NEAR(peakLoadOf(after(rows)), 1.4, 0.01);
    }

    void aQuietUnevenMomentIsNotAppliedToThePeak() {
        QByteArray rows = "time,key,op,requests\n";
        for (int second = 0; second < 60; ++second)
            for (int salt = 0; salt < (second < 3 ? 1 : 4); ++salt)
                rows += QString("%1,t:acme#%2,INCR,%3\n")
                            .arg(1798700400 + second)
                            .arg(salt)
                            .arg(second < 3 ? 200 : 600)
                            .toUtf8();
        VERIFY_NEAR(peakLoadOf(after(rows)), 0.6, 0.02);
    }

    void bucketsAreAsLongAsTheLogShows() {
        const auto sizeUnder = [](const QString& format) {
            QByteArray rows = "time,key,op,requests\n";
            for (int second = 0; second < 3 * 3600; second += 20)
                rows += QString("%1,t:acme:%2,INSERT,100\n")
                            .arg(1798700400 + second)
                            .arg(QDateTime::fromSecsSinceEpoch(1798700400 + second, QTimeZone::utc()).toString(format))
                            .toUtf8();
            return after(rows, {"/mitigations/salt/n=1", "/mitigations/bucket/size_s=60", "/workload/data=log"})
                .start.families[0]
                .mitigations.bucket.sizeS;
        };
        QCOMPARE(sizeUnder("yyyy-MM-ddTHH:mm"), 60);
        VERIFY_NEAR(sizeUnder("yyyyMMddHH"), 3600, 20);
        QCOMPARE(sizeUnder("yyyy-MM-dd"), 0);
    }

    void locksStayExactWhateverThePlanSays() {
        const Scenario scenario =
            after("time,key,op\n0,t:acme#0,INCR\n10,t:acme#1,INCR\n50,t:7,SETNX\n100,t:8,SETNX\n");
        for (const Source& source : sourcesOf(scenario.start))
            if (source.allPerS() > 0)
                QCOMPARE(source.data(), source.name() == "t:acme" ? Data::Counter : Data::Exact);
    }

    void copiesPrefixesAndBucketsAreFolded() {
        const Scenario copies = after(salts("t:acme", {900, 900, 900, 900}, {5, 5, 5, 5}),
                                      {"/mitigations/salt/choice=copies", "/workload/data=item"});
        QCOMPARE(ratesAt(copies, "t:acme", 0), (PerOp<double>{3600, 5}));
        const Scenario prefixed =
            after("0_t:acme,0,7\n1_t:acme,0,7\n",
                  {"/mitigations/salt/position=prefix", "/mitigations/salt/separator=_", "/mitigations/salt/n=2"});
        QCOMPARE(ratesAt(prefixed, "t:acme", 0)[Write], 14);
        const std::vector<std::string> hourly{"/mitigations/bucket/size_s=3600",
                                              "/mitigations/bucket/read_window_s=3600", "/workload/data=log"};
        const Scenario bucketed = after(salts("t:acme:2026-03-14T09", {10, 10, 10, 10}, {0, 0, 0, 0}) +
                                            salts("t:acme:2026-03-14T10", {10, 10, 10, 10}, {5, 5, 5, 5}),
                                        hourly);
        QCOMPARE(ratesAt(bucketed, "t:acme", 0), (PerOp<double>{10, 20}));
        QCOMPARE(after(salts("t:acme", {}, {5, 5, 5, 5}), hourly).start.families[0].mitigations.bucket.sizeS, 0);
    }

    void aFlushThatDoesNotWorkIsNotSimulatedAsWorking() {
        const std::vector<std::string> flushed{"/mitigations/salt/n=1", "/mitigations/flush/interval_s=1"};
        VERIFY_NEAR(peakLoadOf(after("t:acme,0,1400\n", flushed)), 1.4, 0.01);
        VERIFY_NEAR(peakLoadOf(after("t:acme,0,1400\n", flushed, {.loggedAt = "app"})), 0.05, 0.005); // 50 app servers
    }

    void thePlanIsTakenAfterItsChanges() {
        const Scenario scenario = after(salts("t:acme", {}, {700, 700}), {"/mitigations/salt/n=1", laterTwoSalts});
        VERIFY_NEAR(peakLoadOf(scenario), 0.7, 0.01);
        QVERIFY(scenario.changes.empty());
    }
};

HOTLAB_SUITE(ImportRolloutTest);

} // namespace hotlab::test

#include "import_rollout_test.moc"
