#include "model/file/scenario_file.h"
#include "model/import/summary.h"
#include "tests/support/importing.h"
#include "tests/support/suites.h"

#include <cmath>
#include <random>

namespace hotlab::test {

class ImportTimeTest : public QObject {
    Q_OBJECT

    static constexpr double startS = 1777852800;

    struct Burst {
        QByteArray key;
        double fromS;
        double lengthS;
        double perS;
    };

    /// Single writes at random times, in the order of time or in none.
    static QByteArray logOf(const std::vector<Burst>& bursts, bool sorted = true) {
        std::mt19937 random(7); // NOLINT(cert-msc32-c, cert-msc51-cpp)
        std::vector<std::pair<double, QByteArray>> rows;
        for (const Burst& burst : bursts)
            for (int row = 0; row < burst.lengthS * burst.perS; ++row)
                rows.emplace_back(burst.fromS + burst.lengthS * static_cast<double>(random()) / 0x1p32, burst.key);
        if (sorted)
            std::ranges::sort(rows);
        else
            std::shuffle(rows.begin(), rows.end(), random);
        QByteArray text = "time,key,op\n";
        for (const auto& [timeS, key] : rows)
            text += QByteArray::number(startS + timeS, 'f', 3) + "," + key + ",put\n";
        return text;
    }

    static double peakOf(const Scenario& scenario, const std::string& key) {
        double peak = 0;
        for (const PreviewRow& row : previewRows(scenario))
            peak = row.name == key ? row.peakPerS : peak;
        return peak;
    }

    static Answers ofRates(double writeShare) {
        Answers answers = answering({}, writeShare);
        answers.values = "per_s";
        return answers;
    }

private slots:
    void aMinutesSpikeInADayKeepsItsHeightAndItsTime_data() {
        QTest::addColumn<double>("atS");
        QTest::addColumn<bool>("sorted");
        QTest::newRow("on a step") << 50000.0 << true;
        QTest::newRow("between steps") << 50002.5 << true;
        QTest::newRow("rows in no order") << 50004.0 << false;
    }

    void aMinutesSpikeInADayKeepsItsHeightAndItsTime() {
        QFETCH(double, atS);
        QFETCH(bool, sorted);
        const Scenario scenario =
            importOf(logOf({{"calm", 0, dayS, 0.2}, {"hot", 0, dayS, 0.1}, {"hot", atS, 60, 250}}, sorted),
                     keepingAllKeys(), {"/cluster/shard_ops_per_s=100"})
                .scenario;
        VERIFY_NEAR(scenario.start.durationS, dayS, 30);
        VERIFY_NEAR(peakOf(scenario, "hot"), 250, 25);
        VERIFY_NEAR(ratesAt(scenario, "hot", 20000)[Write], 0.1, 0.01);
        VERIFY_NEAR(scenario.start.families[0].workload.hotKeys[0].writesPerS, 0.1 + 250 * 60 / dayS, 0.001);
        QVERIFY2(!scenario.start.families[0].workload.hotKeys[1].profile, "chance alone makes no curve");

        const auto run = simulate(scenario, {.engine = EngineChoice::Fluid});
        const Report report = reportOn(*run, {0, scenario.start.durationS});
        VERIFY_NEAR(report.load.peak, 2.5, 0.25);
        QVERIFY(report.writes.failedShare > 0.1);
        VERIFY_NEAR(worstMomentOf(*run).timeS, atS + 30, 35);
    }

    // More rows than are held in memory, too.
    void aKeyIsPickedForItsPeakThoughManyHaveMoreInAll() {
        std::vector<Burst> bursts{{"brief", 1000, 20, 20}};
        for (int key = 0; key < 150; ++key)
            bursts.push_back({"steady" + QByteArray::number(key), 0, 3600, 0.5});
        const Scenario scenario = importOf(logOf(bursts, false)).scenario;
        QCOMPARE(scenario.start.families[0].workload.hotKeys.front().key, "brief");
        VERIFY_NEAR(ratesAt(scenario, "brief", 1010)[Write], 20, 2);
        VERIFY_NEAR(scenario.start.families[0].workload.writesPerS, 149 * 0.5, 0.05);
    }

    void aHundredNoisyCurvesKeepTheirSpikesInAFileThatOpens() {
        std::mt19937 random(3); // NOLINT(cert-msc32-c, cert-msc51-cpp)
        QByteArray text = "Time";
        for (int key = 0; key < 100; ++key)
            text += ",t" + QByteArray::number(key);
        for (int minute = 0; minute < 1440; ++minute) {
            text += "\n" + QByteArray::number(startS + 60 * minute, 'f', 0);
            for (int key = 0; key < 100; ++key)
                text += "," +
                        QByteArray::number(minute == 5 + 14 * key ? 1000 + key : 50 + static_cast<int>(random() % 100));
        }
        const Scenario scenario = importOf(text, ofRates(0.3)).scenario;
        for (int key = 0; key < 100; ++key)
            VERIFY_NEAR(ratesAt(scenario, "t" + std::to_string(key), 60.0 * (5 + 14 * key) + 30)[Write],
                        0.3 * (1000 + key), 1);
        QVERIFY(readScenario(writeScenario(scenario)) == scenario);
    }

    void eachSeriesKeepsItsCurve_data() {
        QTest::addColumn<QList<double>>("acme");
        QTest::newRow("grafana-formatted.csv") << QList<double>{813, 2410, 8000};
        QTest::newRow("grafana-raw-excel.csv") << QList<double>{812.5, 2410, 7995.25};
        QTest::newRow("prometheus-query-range.json") << QList<double>{812.5, 2410, 7995.25};
    }

    void eachSeriesKeepsItsCurve() {
        QFETCH(QList<double>, acme);
        const QByteArray text = importSample(QString("tools/") + QTest::currentDataTag()).replace("\xef\xbb\xbf", "");
        const Scenario scenario = importOf(text, keepingAllKeys(ofRates(1))).scenario;
        QCOMPARE(scenario.start.durationS, 180);
        for (int minute = 0; minute < 3; ++minute)
            VERIFY_NEAR(ratesAt(scenario, "acme", 60 * minute + 30)[Write], acme[minute], acme[minute] / 1000);
        VERIFY_NEAR(ratesAt(scenario, "birch", 30)[Write], 40, 0.1);
        QCOMPARE(ratesAt(scenario, "birch", 90)[Write], 0);
    }

    void numbersWithNoUnitAreAskedAbout() {
        const QByteArray text = "Time,a\n2026-03-14 19:00,600\n2026-03-14 19:01,1200\n";
        VERIFY_MENTIONS(importRefusal(text, answering({}, 0)), "--values per_s, counts");
        Answers answers = ofRates(0);
        QCOMPARE(importedRates(text, answers), "a 900/0");
        answers.values = "counts";
        QCOMPARE(importedRates(text, answers), "a 15/0");
    }

    void samplesThatJitterOrRunBackwardsMakeNoSpike() {
        const Scenario scenario = importOf("time,key,reads/s\n241,a,5\n179,a,5\n121,a,5\n60,a,5\n1,a,5\n").scenario;
        VERIFY_NEAR(peakOf(scenario, "a"), 5, 1e-6);
        QCOMPARE(scenario.start.families[0].workload.hotKeys[0].readsPerS, 5);
    }

    void timesRoundedToTheMinuteMakeNoSpike() {
        QByteArray text = "time,key,op\n";
        for (int row = 0; row < 120 * 60; ++row)
            text += QByteArray::number(static_cast<qint64>(startS) + qint64{60} * (row / 60)) + ",a,get\n";
        VERIFY_NEAR(peakOf(importOf(text).scenario, "a"), 1, 0.01);
    }

    void aLogThroughMidnightTellsTheDayFromTheMonth() {
        QByteArray text = "time,key,op\n";
        for (int minute = 0; minute < 30; ++minute)
            text += QString("%1:%2:00,a,get\n")
                        .arg(minute < 15 ? "03/04/2026 23" : "04/04/2026 00")
                        .arg((45 + minute) % 60, 2, 10, QChar('0'))
                        .toUtf8();
        QCOMPARE(measurementOf(text).periodS, 29 * 60);
    }

    void aPrometheusCounterGivesItsRises() {
        const QByteArray text = R"({"data": {"resultType": "matrix", "result": [
            {"metric": {"__name__": "gets_total", "instance": "x", "user": "a", "method": "GET"}, "values": [[0, "100"], [10, "150"], [20, "30"]]},
            {"metric": {"__name__": "gets_total", "instance": "y", "user": "a", "method": "GET"}, "values": [[0, "0"], [10, "10"], [20, "20"]]}]}})";
        QCOMPARE(importedRates(text), "a 5/0"); // (50 + 30 after the restart + 20) / 20 s
        VERIFY_MENTIONS(importRefusal(R"({"status": "error", "errorType": "bad_data", "error": "no such thing"})"),
                        "no such thing");
    }

    void aReportsKeyIsThrottledOnlyWhileAtTheCeiling() {
        const QByteArray text = importSample("tools/cloudwatch-get-insight-rule-report.json");
        VERIFY_MENTIONS(importRefusal(text, answering({}, 1)), "--throttled");
        const Scenario scenario = importOf(text, keepingAllKeys(answering({}, 1, 500))).scenario;
        VERIFY_NEAR(ratesAt(scenario, "post:42", 30)[Write], 36000.0 / 60 / 3, 0.2);
        VERIFY_NEAR(ratesAt(scenario, "post:42", 150)[Write], 1000 + 500, 1);
        QCOMPARE(ratesAt(scenario, "post:7", 90)[Write], 0);
    }

    void aTablesCurveIsBackgroundAndItsThrottlesAreDemand() {
        const Scenario scenario = importOf(importSample("tools/cloudwatch-get-metric-data.json")).scenario;
        QVERIFY(scenario.start.families[0].workload.hotKeys.empty());
        VERIFY_NEAR(ratesAt(scenario, "", 30)[Write], 126000.0 / 60, 2);
        VERIFY_NEAR(ratesAt(scenario, "", 150)[Write], (252000.0 + 5400) / 60, 2);
        QVERIFY2(reportOnImport(scenario).load.peak > 0.8, "a table that throttled is not shown as healthy");
        const QByteArray statistics = R"({"Label": "ConsumedReadCapacityUnits", "Datapoints": [
            {"Timestamp": "2026-03-14T19:05:00Z", "Sum": 600}, {"Timestamp": "2026-03-14T19:00:00Z", "Sum": 300}]})";
        VERIFY_NEAR(ratesAt(importOf(statistics).scenario, "", 400)[Read], 4, 0.01); // half a unit each
        VERIFY_MENTIONS(importRefusal(QByteArray(statistics).replace("Sum", "Average")), "--statistics Sum");
    }
};

HOTLAB_SUITE(ImportTimeTest);

} // namespace hotlab::test

#include "import_time_test.moc"
