#include "tests/support/importing.h"
#include "tests/support/suites.h"

namespace hotlab::test {

/// What monitoring tools and cluster tools print, where adding it all up would be wrong.
class ImportMetricsTest : public QObject {
    Q_OBJECT

    /// One series, written with ' for ". A value below 0 is a missing point.
    static QByteArray series(const QByteArray& labels, const std::function<double(int)>& valueAt, int stepS = 15,
                             int endS = 600) {
        QByteArrayList points;
        for (int timeS = 0; timeS <= endS; timeS += stepS)
            if (valueAt(timeS) >= 0)
                points.push_back("[" + QByteArray::number(1798700400 + timeS) + ", '" +
                                 QByteArray::number(valueAt(timeS), 'f', 1) + "']");
        return "{'metric': {" + labels + "}, 'values': [" + points.join(',') + "]}";
    }

    static QByteArray steady(const QByteArray& labels, double value) {
        return series(labels, [value](int) { return value; });
    }

    static QByteArray answer(const QByteArrayList& all, const QByteArray& more = {}) {
        return QByteArray("{'status': 'success', 'data': {'resultType': 'matrix', 'result': [" + all.join(',') + "]}" +
                          more + "}")
            .replace('\'', '"');
    }

    /// Ten minutes of each label at so much a second.
    static QByteArray metrics(const QList<std::pair<QByteArray, double>>& perS) {
        QByteArrayList results;
        for (const auto& [label, value] : perS) {
            QByteArrayList times;
            for (int minute = 0; minute < 10; ++minute)
                times.push_back("'2026-03-14T09:0" + QByteArray::number(minute) + ":00Z'");
            results.push_back("{'Id': 'm" + QByteArray::number(results.size()) + "', 'Label': '" + label +
                              "', 'Timestamps': [" + times.join(',') + "], 'Values': [" +
                              QByteArrayList(10, QByteArray::number(60 * value, 'f', 3)).join(',') + "]}");
        }
        return QByteArray("{'MetricDataResults': [" + results.join(',') + "]}").replace('\'', '"');
    }

    static void verifySteadyWrites(const QByteArray& text, double perS, const Answers& answers = answering({}, 1)) {
        const Scenario scenario = importOf(text, answers).scenario;
        VERIFY_NEAR(allRatesOf(scenario.start)[Write], perS, perS / 50);
        VERIFY_NEAR(peakOfImport(scenario), perS, perS / 50);
    }

    static constexpr const char* counter = "'__name__': 'requests_total', 'key': 'a'";

private slots:
    void aHistogramCountsOnce() {
        const QByteArrayList buckets{steady("'key': 'a', 'le': '0.1'", 70), steady("'key': 'a', 'le': '+Inf'", 100)};
        verifySteadyWrites(answer(buckets), 100);
        VERIFY_MENTIONS(importRefusal(answer({buckets.front()})), "+Inf");
        const auto raw = [](const QByteArray& labels, double perS) {
            return series(labels + ", 'key': 'a'", [perS](int timeS) { return perS * timeS; });
        };
        verifySteadyWrites(answer({raw("'__name__': 'x_bucket', 'le': '+Inf'", 100), raw("'__name__': 'x_count'", 100),
                                   raw("'__name__': 'x_sum'", 4)}),
                           100);
        verifySteadyWrites(answer({"{'metric': {'key': 'a'}, 'values': [[0, '5']], 'histograms': [[15, {'count': '5', "
                                   "'sum': '9'}], [30, {'count': '5'}]]}"}),
                           5);
        verifySteadyWrites(
            answer({"{'metric': {'__name__': 'x', 'key': 'a'}, 'histograms': [[0, {'count': '0'}], [15, {'count': "
                    "'75'}], [30, {'count': '150'}]]}",
                    "{'metric': {'__name__': 'x_count', 'key': 'a'}, 'values': [[0, '0'], [15, '75'], [30, '150']]}"}),
            5);
        VERIFY_MENTIONS(importRefusal(answer({steady("'key': 'a', 'quantile': '0.99'", 1)})), "latencies");
        VERIFY_MENTIONS(importRefusal("Time,\"x{key=\"\"a\"\", le=\"\"0.1\"\"}\"\n0,5\n60,5\n"), "bucket");
    }

    void aSteadyCounterHasNoSpikes_data() {
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char* name, const std::function<double(int)>& valueAt, int stepS = 15) {
            QTest::newRow(name) << answer({series(counter, valueAt, stepS, 1200)});
        };
        row("a gap", [](int timeS) { return timeS > 100 && timeS < 500 ? -1 : 100 * timeS; });
        row("a stale value before a gap",
            [](int timeS) { return timeS > 390 && timeS < 500 ? -1 : 100 * (timeS > 90 && timeS < 500 ? 90 : timeS); });
        row("scraped each minute", [](int timeS) { return 6000 * ((timeS + 20) / 60); });
        row("scraped every 20 s", [](int timeS) { return 2000 * (timeS / 20); });
        row(
            "scraped every 30 s, steps of 1 s", [](int timeS) { return 3000 * (timeS / 30); }, 1);
        row("a restart", [](int timeS) { return timeS < 300 ? 1e6 + 100 * timeS : 100 * (timeS - 285); });
        row("one of a sum restarts", [](int timeS) { return (timeS < 300 ? 5e6 : 3e6) + 100 * timeS; });
    }

    void aSteadyCounterHasNoSpikes() {
        QFETCH(QByteArray, text);
        verifySteadyWrites(text, 100);
    }

    void aCountersRealBurstKeepsItsHeight() {
        const auto valueAt = [](int timeS) { return 10 * std::min(timeS, 120) + (timeS >= 300 ? 15000 : 0); };
        VERIFY_NEAR(peakOfImport(importOf(answer({series(counter, valueAt)}), answering({}, 1)).scenario), 1000, 1);
        // Nothing for two minutes, and then all that was held back.
        const auto afterAStall = [](int timeS) { return 100 * (timeS > 120 && timeS < 240 ? 120 : timeS); };
        VERIFY_NEAR(peakOfImport(importOf(answer({series(counter, afterAStall)}), answering({}, 1)).scenario), 800, 1);
        const QByteArray late =
            series("'__name__': 'requests_total', 'key': 'b'", [](int timeS) { return timeS < 300 ? -1 : 5000; });
        VERIFY_MENTIONS(importNotes(answer({series(counter, valueAt), late}), answering({}, 1)), "already at 5,000");
    }

    void aSeriesThatOnlyRisesIsAskedAbout() {
        const QByteArray text = answer({series("'key': 'a'", [](int timeS) { return 5e6 + 100 * timeS; })});
        VERIFY_MENTIONS(importRefusal(text, answering({}, 1)), "running totals");
        verifySteadyWrites(text, 100, {.writeShare = 1, .values = "counters"});
    }

    void warningsAndResultsAreKept() {
        VERIFY_MENTIONS(
            importNotes(answer({steady("'key': 'a'", 1)}, ", 'warnings': ['store 2 is down']"), answering({}, 1)),
            "store 2 is down");
        const Imported imported =
            importOf(answer({steady("'path': 'a', 'code': '200'", 75), steady("'path': 'a', 'code': '503'", 25)}),
                     answering({}, 1));
        QCOMPARE(ratesAt(imported.scenario, "a", 0)[Write], 100);
        VERIFY_NEAR(imported.failedShare, 0.25, 1e-9);
    }

    void twoAnswersThatShareATimeCountItOnce() {
        const auto part = [](int fromS, int toS) {
            return answer({series(
                "'key': 'a'", [=](int timeS) { return timeS < fromS ? -1 : 100; }, 15, toS)});
        };
        verifySteadyWrites(part(300, 600) + "\n" + part(0, 330), 100);
    }

    void aTablesWritesAreCountedOnce() {
        const std::pair<QByteArray, double> table{"orders ConsumedWriteCapacityUnits", 900};
        verifySteadyWrites(
            metrics(
                {{"orders by-day ConsumedWriteCapacityUnits", 400}, table, {"orders by-day WriteThrottleEvents", 0}}),
            900, {});
        VERIFY_NEAR(
            importOf(metrics({table, {"orders WriteThrottleEvents", 0}, {"orders by-day WriteThrottleEvents", 300}}))
                .failedShare,
            0.25, 1e-9);
        verifySteadyWrites(
            metrics({table, {"orders by-day OnlineIndexConsumedWriteCapacity", 400}, {"OnlineIndexThrottleEvents", 5}}),
            900, {});
        verifySteadyWrites(
            metrics({{"ConsumedWriteCapacityUnits Sum", 900}, {"ConsumedWriteCapacityUnits Average", 0.02}}), 900, {});
        const QList<std::pair<QByteArray, double>> causes{table,
                                                          {"orders WriteKeyRangeThroughputThrottleEvents", 60},
                                                          {"orders WriteAccountLimitThrottleEvents", 40}};
        verifySteadyWrites(metrics(causes), 1000, {});
        verifySteadyWrites(
            metrics(causes + QList<std::pair<QByteArray, double>>{{"orders WriteThrottleEvents", 100},
                                                                  {"orders PutItem ThrottledRequests", 90}}),
            1000, {});
        VERIFY_NEAR(importOf(metrics(causes)).failedShare, 0.1, 1e-9);
    }

    void labelsThatCannotBeToldApartAreRefused() {
        VERIFY_MENTIONS(
            importRefusal(metrics({{"orders ConsumedWriteCapacityUnits", 9}, {"users ConsumedWriteCapacityUnits", 9}})),
            "two tables");
        VERIFY_MENTIONS(importRefusal(metrics({{"ConsumedWriteCapacityUnits", 9}, {"ConsumedWriteCapacityUnits", 9}})),
                        "two tables");
        VERIFY_MENTIONS(importRefusal(metrics({{"orders", 9}, {"by-day orders", 9}})), "an index");
        VERIFY_MENTIONS(importRefusal(metrics({{"ConsumedWriteCapacityUnits Average", 9}})), "ask for the Sum");
        VERIFY_MENTIONS(importRefusal(metrics({{"ConsumedWriteCapacityUnits", 1.37 / 60}})), "Average");
    }

    void kinesisGivesRecordsTheirSizeAndTheirShards() {
        const Settings stream = importOf(metrics({{"IncomingBytes", 1'800'000},
                                                  {"IncomingRecords", 900},
                                                  {"WriteProvisionedThroughputExceeded", 100}}))
                                    .scenario.start;
        QCOMPARE(stream.cluster.kind, Kind::Kinesis);
        QCOMPARE(allRatesOf(stream)[Write], 1000);
        QCOMPARE(stream.families[0].workload.itemBytes, 2000);
        const Report shards = reportOnImport(importOf(metrics({{"IncomingRecords", 1100},
                                                               {"IncomingRecords shardId-000000000000", 300},
                                                               {"IncomingRecords shardId-000000000001", 800}}))
                                                 .scenario);
        QCOMPARE(shards.shards.size(), 2U);
        VERIFY_NEAR(shards.shards[0].load, 0.3, 0.01);
        VERIFY_NEAR(shards.shards[1].load, 0.8, 0.01);
    }

    void grafanasUnitsAreConvertedOrRefused() {
        const auto table = [](const QByteArray& cell) {
            return "Time,a\n2026-03-14 09:00," + cell + "\n2026-03-14 09:01," + cell + "\n";
        };
        for (const char* cell :
             {"90K msgs/m", "90K evts/m", "1.5K rows/s", "0.09M rd/m", "0.0000015B io/s", "1500 c/s"})
            QCOMPARE(importedRates(table(cell), answering({}, 1)), "a 0/1500");
        for (const char* cell : {"5 MB/s", "5 B/s", "1.2K widgets/s"})
            VERIFY_MENTIONS(importRefusal(table(cell), answering({}, 1)), "unit");
    }

    void aColumnOfRatesIsNotTakenForSingleRequests() {
        const QByteArray rows = "2026-03-14 09:00:11,7,READ,900\n2026-03-14 09:00:12,8,READ,200\n2026-03-14 "
                                "09:10:11,7,READ,1100\n2026-03-14 09:10:12,8,READ,200\n";
        QCOMPARE(importedRates("time,key,type,query_rate\n" + rows), "7 1000/0, 8 200/0");
        VERIFY_MENTIONS(importRefusal("time,key,type,scan_rate\n" + rows), R"("scan_rate" may say how many)");
    }

    void theAnswersSettleAnAmbiguousNumber() {
        const QByteArray text = "key | heat\na | 90,000\n";
        const ColumnChoices heat = choosing({{CountColumn, "heat"}});
        VERIFY_MENTIONS(importRefusal(text, answering(60, 0), heat), "--decimal");
        QCOMPARE(importedRates(text, {.periodS = 60, .writeShare = 0, .values = "counts"}, heat), "a 1500/0");
        QCOMPARE(importedRates(text, {.writeShare = 0, .values = "per_s", .decimal = "comma"}, heat), "a 90/0");
    }

    void anAccessLogNeedsNoOptions() {
        const auto line = [](const char* second, const char* request, const char* rest) {
            return QByteArray("192.0.2.1 - - [14/Mar/2026:09:30:") + second + " +0100] \"" + request + "\" " + rest +
                   "\n";
        };
        const char* quoted =
            "200 5000 \"-\" \"A \\\"long\\\", odd name\""; // NOLINT(modernize-raw-string-literal): moc misreads that
        const QByteArray log = line("00", "GET /item/7?from=mail HTTP/1.1", quoted) +
                               line("05", "\\x16\\x03", "400 0") + line("10", "GET /item/7 HTTP/2.0", "503 19") +
                               line("20", "POST /item/7 HTTP/1.1", "200 2");
        const Imported imported = importOf(log + log.first(40));
        QCOMPARE(ratesAt(imported.scenario, "/item/7", 0), (PerOp<double>{0.1, 0.05}));
        QCOMPARE(imported.scenario.start.families[0].workload.itemBytes, 5000);
        VERIFY_NEAR(imported.failedShare, 1.0 / 3, 1e-9);
        VERIFY_MENTIONS(importNotes(log + log.first(40)), "The last line, 5, is cut off");
        VERIFY_MENTIONS(importRefusal(log + "oops\n" + log), "line 5");
    }

    void aLogsFieldsDoNotMakeItAnotherFormat() {
        for (const QByteArray field : {R"("workload": {"a": [1]})", R"("datapoints": [1])", R"("data": {"metric": 1})"})
            QCOMPARE(
                importedRates(QByteArray(R"({"key": "a", "op": "get", )" + field + "}\n").repeated(2), answering(1)),
                "a 2/0");
        QCOMPARE(importedRates(R"([{"key": "a", "op": "get", "contributors": []}])", {.periodS = 1, .format = "json"}),
                 "a 1/0");
    }
};

HOTLAB_SUITE(ImportMetricsTest);

} // namespace hotlab::test

#include "import_metrics_test.moc"
