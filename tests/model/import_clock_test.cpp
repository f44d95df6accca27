#include "tests/support/importing.h"
#include "tests/support/suites.h"

#include <QTimeZone>

namespace hotlab::test {

/// Times that do not simply count up, and logs in several files.
class ImportClockTest : public QObject {
    Q_OBJECT

    /// 600 writes in each minute, which is 10 a second, from a time in UTC, as the zone's clocks show it.
    static QList<QByteArray> minutes(const QString& fromUtc, int count, const QString& format,
                                     const QByteArray& zone = "UTC") {
        QList<QByteArray> rows;
        for (int minute = 0; minute < count; ++minute) {
            const QDateTime time = QDateTime::fromString(fromUtc + ":00Z", Qt::ISODate)
                                       .addSecs(qint64{60} * minute)
                                       .toTimeZone(QTimeZone(zone));
            rows.push_back(QLocale::c().toString(time, format).toUtf8() + ",a,INCR,600\n");
        }
        return rows;
    }

    static QByteArray logOf(const QList<QByteArray>& rows) { return "time,key,op,requests\n" + rows.join(); }

    static void verifySteady(const Imported& imported, int minuteCount) {
        QCOMPARE(imported.measuredS, 60 * minuteCount);
        VERIFY_NEAR(allRatesOf(imported.scenario.start)[Write], 10, 1e-6);
        VERIFY_NEAR(peakOfImport(imported.scenario), 10, 1e-6);
    }

    static Imported importOfFiles(const QList<QByteArray>& texts, const Answers& answers = {}) {
        return importedWithOverrides(measurementsOf(texts, {{}, answers}).front(), answers, {});
    }

    static QString refusalOfFiles(const QList<QByteArray>& texts, const Answers& answers = {}) {
        try {
            importOfFiles(texts, answers);
            return "accepted";
        } catch (const InputError& error) {
            return error.what();
        }
    }

    static QString notesOf(const Imported& imported) {
        QString notes;
        for (const std::string& note : imported.notes)
            notes += QString::fromStdString(note);
        return notes;
    }

    static constexpr const char* local = "yyyy-MM-dd HH:mm:ss";

private slots:
    void aClockChangeNeedsAZoneAndThenChangesNothing_data() {
        QTest::addColumn<QString>("fromUtc");
        QTest::newRow("Europe/Berlin") << "2026-10-24T23:00";
        QTest::newRow("America/Los_Angeles") << "2026-11-01T07:00";
        QTest::newRow("Australia/Sydney") << "2026-04-04T14:00";
        QTest::newRow("Europe/London") << "2026-03-28T23:00"; // forward
        QTest::newRow("America/Chicago") << "2026-03-08T06:00";
    }

    void aClockChangeNeedsAZoneAndThenChangesNothing() {
        QFETCH(QString, fromUtc);
        QList<QByteArray> rows = minutes(fromUtc, 240, local, QTest::currentDataTag());
        const Answers inZone{.zone = QTest::currentDataTag()};
        for (int order = 0; order < 2; ++order, std::ranges::reverse(rows)) {
            VERIFY_MENTIONS(importRefusal(logOf(rows)), "--zone");
            verifySteady(importOf(logOf(rows), inZone), 240);
        }
    }

    void aLogInUtcOnThatNightIsNotAskedAbout() {
        verifySteady(importOf(logOf(minutes("2026-10-24T23:00", 300, local))), 300);
    }

    void rowsSortedByTheirClockTimeCannotBePlaced() {
        QList<QByteArray> rows = minutes("2026-10-24T23:00", 240, local, "Europe/Berlin");
        std::ranges::sort(rows);
        VERIFY_MENTIONS(importRefusal(logOf(rows)), "--zone");
        VERIFY_MENTIONS(importRefusal(logOf(rows), {.zone = "Europe/Berlin"}), "show twice");
    }

    void aWrongZoneIsRefused() {
        const QByteArray log = logOf(minutes("2026-03-29T01:00", 180, local));
        VERIFY_MENTIONS(importRefusal(log, {.zone = "Europe/Berlin"}),
                        R"(line 62: "2026-03-29 02:00:00" is in the hour that)");
        VERIFY_MENTIONS(importRefusal(log, {.zone = "Berlin"}), "there is no zone");
    }

    void aZonesNameGivesItsOffsetUnlessItIsAmbiguous() {
        const auto named = [](const char* summer, const char* winter, int hour) {
            QList<QByteArray> rows =
                minutes(QString("2026-11-01T0%1:00").arg(hour - 1), 120, local + QString(" '%1'").arg(summer));
            return logOf(rows +
                         minutes(QString("2026-11-01T0%1:00").arg(hour), 120, local + QString(" '%1'").arg(winter)));
        };
        verifySteady(importOf(named("CEST", "CET", 2)), 240);
        verifySteady(importOf(named("PDT", "PST", 1)), 240);
        VERIFY_MENTIONS(importRefusal(named("CDT", "CST", 1)), "--zone");
        verifySteady(importOf(named("CDT", "CST", 1), {.zone = "America/Chicago"}), 240);
        VERIFY_MENTIONS(importRefusal(named("CDT", "CST", 1), {.zone = "UTC"}), "check the zone");
        verifySteady(importOf(logOf(minutes("2026-06-01T11:30", 60, local + QString(" 'America/Lima'")))), 60);
        verifySteady(importOf(logOf(minutes("2026-12-31T23:30", 60, "ddd MMM d HH:mm:ss 'IST' yyyy"))), 60);
    }

    void anHourlySeriesKeepsBothEqualHours() {
        const QByteArray text = "Time,a\n2026-10-25 01:00,1 req/s\n2026-10-25 02:00,2 req/s\n2026-10-25 02:00,9 "
                                "req/s\n2026-10-25 03:00,4 req/s\n2026-10-25 04:00,4 req/s\n";
        const Scenario scenario = importOf(text, {.writeShare = 1, .zone = "Europe/Berlin"}).scenario;
        VERIFY_NEAR(ratesAt(scenario, "a", 1.5 * 3600)[Write], 2, 0.01);
        VERIFY_NEAR(ratesAt(scenario, "a", 2.5 * 3600)[Write], 9, 0.01);
    }

    void coarseRowsOfSeveralKeysKeepBothEqualHours() {
        for (const int stepMinutes : {30, 60}) {
            const QList<QByteArray> rows = minutes("2026-10-24T21:00", 480, local, "Europe/Berlin");
            QByteArray text = logOf({});
            for (int row = 0; row < rows.size(); row += stepMinutes)
                for (const char* key : {",a,INCR,", ",b,INCR,"})
                    text += rows[row].first(19) + key + QByteArray::number(300 * stepMinutes) + "\n";
            verifySteady(importOf(text, {.zone = "Europe/Berlin"}), 480);
        }
    }

    void timesWithNoDateOrNoYearFollowTheRowBefore_data() {
        QTest::addColumn<QString>("format");
        QTest::newRow("2026-03-14T23:00") << "HH:mm:ss";
        QTest::newRow("2026-12-31T23:00") << "MMM d HH:mm:ss";
        QTest::newRow("2027-02-28T23:00") << "MMM d HH:mm:ss";
        QTest::newRow("2028-02-28T23:00") << "MMM d HH:mm:ss";
        QTest::newRow("2028-02-29T23:00") << "MMM d HH:mm:ss";
    }

    void timesWithNoDateOrNoYearFollowTheRowBefore() {
        QFETCH(QString, format);
        QList<QByteArray> rows = minutes(QTest::currentDataTag(), 120, format);
        verifySteady(importOf(logOf(rows)), 120);
        verifySteady(importOfFiles({logOf(rows.mid(60)), logOf(rows.first(60))}), 120);
        std::ranges::reverse(rows);
        verifySteady(importOf(logOf(rows)), 120);
    }

    void aSpikeAfterMidnightKeepsItsTime() {
        QList<QByteArray> rows = minutes("2026-03-14T23:00", 120, "HH:mm:ss");
        rows[90].replace("600", "6000");
        VERIFY_NEAR(ratesAt(importOf(logOf(rows)).scenario, "a", 90 * 60 + 30)[Write], 100, 0.1);
    }

    void whatTheOrderCannotSettleIsAsked() {
        const QList<QByteArray> day = minutes("2026-03-14T00:00", 1440, "HH:mm:ss");
        VERIFY_MENTIONS(importRefusal(logOf(day + day)), "pass midnight");
        VERIFY_MENTIONS(refusalOfFiles({logOf(day.mid(450, 450)), logOf(day.first(450))}), "pass midnight");
        VERIFY_MENTIONS(importRefusal(logOf(minutes("2026-10-24T23:00", 240, "MMM d HH:mm:ss", "Europe/Berlin"))),
                        "put back by an hour");
    }

    void rotatedAndJoinedFilesAreOneMeasurement() {
        const QList<QByteArray> rows = minutes("2026-03-14T07:00", 180, local);
        const QByteArray reordered = "OP;Requests;Key;Time\n" + [&] {
            QByteArray text;
            for (const QByteArray& row : rows.mid(120))
                text += "INCR;600;a;" + row.first(19) + "\n";
            return text;
        }();
        verifySteady(importOfFiles({logOf(rows.mid(60, 60)), reordered, "", logOf({}), logOf(rows.first(60))}), 180);
        verifySteady(importOfFiles({logOf(rows.first(60)), rows.mid(60).join()}), 180); // as `split` leaves them
        verifySteady(importOf(logOf(rows.first(60)) + "\xef\xbb\xbf" + logOf(rows.mid(60))), 180);
        // Both exports have the row of 8:00.
        verifySteady(importOfFiles({logOf(rows.first(61)), logOf(rows.mid(60))}), 180);
        verifySteady(importOf(logOf(rows.mid(60)) + logOf(rows.first(61))), 180);
    }

    void filesThatOverlapOrLeaveAGapAreNamed() {
        const QList<QByteArray> rows = minutes("2026-03-14T07:00", 180, local);
        VERIFY_MENTIONS(notesOf(importOfFiles({logOf(rows.mid(120)), logOf(rows.first(60))})),
                        "between b.txt and a.txt");
        const Imported twoServers = importOfFiles({logOf(rows), logOf(rows).replace(",600", ",1200")});
        VERIFY_MENTIONS(notesOf(twoServers), "cover some of the same time");
        VERIFY_NEAR(allRatesOf(twoServers.scenario.start)[Write], 30, 1e-6);
        VERIFY_NEAR(allRatesOf(importOfFiles({logOf(rows), logOf(rows)}).scenario.start)[Write], 20, 1e-6);
        const QByteArray series = "Time,a\n0,5 req/s\n60,5 req/s\n";
        QCOMPARE(allRatesOf(importOfFiles({series, QByteArray(series).replace(",a", ",b")}, answering({}, 1))
                                .scenario.start)[Write],
                 10);
    }

    void aColumnThatOnlyALaterFileHasIsNotDropped() {
        const Imported sized =
            importOfFiles({"key,op\n", "key,op\na,put\n", "key,op,bytes,result\na,put,900,throttled\n"}, answering(1));
        QCOMPARE(sized.scenario.start.families[0].workload.itemBytes, 900);
        QCOMPARE(sized.failedShare, 0.5);
        VERIFY_MENTIONS(refusalOfFiles({"key,op\na,put\n", "key,op,count\na,put,100\n"}, answering(1)),
                        "a.txt has no such column");
    }

    void aBadFileAmongSeveralIsNamedWithItsLine() {
        const QByteArray good = logOf(minutes("2026-03-14T07:00", 10, local));
        VERIFY_MENTIONS(refusalOfFiles({good, good + "2026-03-14 07:10:00,a,IN"}), "b.txt: line 12");
        VERIFY_MENTIONS(refusalOfFiles({good, good + "soon,a,INCR,1\n"}), R"(line 12 of b.txt: "soon")");
        VERIFY_MENTIONS(refusalOfFiles({good, importSample("redis-monitor.txt")}), "same format as a.txt");
        VERIFY_MENTIONS(importRefusal(good + "key,time,op,requests\n"),
                        "line 12: this header has its columns in another order");
    }
};

HOTLAB_SUITE(ImportClockTest);

} // namespace hotlab::test

#include "import_clock_test.moc"
