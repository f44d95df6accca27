#include "tests/support/importing.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class ImportCsvTest : public QObject {
    Q_OBJECT
private slots:
    void ratesAsPeopleSaveThem_data() {
        QTest::addColumn<QString>("text");
        const QString head = "key,reads_per_s,writes_per_s\n";
        const QString rows = "a,1200,9500.5\nb,30,0\n";
        QTest::newRow("clean") << head + rows;
        QTest::newRow("decimal commas") << "key;reads_per_s;writes_per_s\na;1200;9500,5\nb;30;0\n";
        QTest::newRow("thousands points") << "sep=;\nkey;reads_per_s;writes_per_s\na;1.200;9.500,5\nb;30;0\n";
        QTest::newRow("thousands commas") << head + "a,\"1,200\",\"9,500.5\"\nb,30,0\n";
        QTest::newRow("thousands spaces") << "key;reads/s;writes/s\na;1\u00a0200;9 500,5\nb;30;0\n";
        QTest::newRow("tabs") << "key\treads_per_s\twrites_per_s\na\t1.2e3\t9500.5\nb\t30\t\n";
        QTest::newRow("synonyms") << "Writes / sec, Partition Key, Read QPS\n9500.5, a, 1200\n0, b, 30\n";
        QTest::newRow("rps and wps") << "pk,rps,wps\n" + rows;
        QTest::newRow("a minute") << "key,reads_per_min,writes_per_min\na,72000,570030\nb,1800,0\n";
        QTest::newRow("title") << "Hot keys, \"March\n\n,,\n" + head + ",/s,/s\n" + rows + ",,\n";
        QTest::newRow("totals row") << head + rows + "Total,1230,9500.5\n";
        QTest::newRow("totals row first") << head + ",1230,9500.5\n" + rows;
        QTest::newRow("totals column") << "key,total/s,reads/s,writes/s\na,10700.5,1200,9500.5\nb,30,30,0\n";
        QTest::newRow("sum and writes") << "key,requests/s,writes/s\na,10700.5,9500.5\nb,30,0\n";
        QTest::newRow("a row an operation") << "key,op,rate\na,GET,1200\na,PUT,9500.5\nb,GET,30\n";
        QTest::newRow("joined files") << head + "a,1000,9500.5\n" + head + "a,200,0\nb,30,0\nidle,0,0\n";
        QTest::newRow("units in a row") << "key,reads,writes\n,per min,req/min\na,72000,570030\nb,1800,0\n";
        QTest::newRow("units in the cells") << "key,reads,writes\na,1.2K req/s,9500.5 ops/s\nb,1.8K req/m,0\n";
        QTest::newRow("spaces")
            << "KEY   READS/S   WRITES/S\n---   -------   --------\na        1200     9500.5\nb 30 0\n";
        QTest::newRow("names with spaces") << "Partition Key  Reads / sec  Writes / sec\na  1200  9500.5\nb  30  0\n";
        QTest::newRow("psql")
            << " key | reads/s | writes/s\n-----+---+---\n a | 1200 | 9500.5\n b | 30 |\n(2 rows)\n\ndb=#";
        QTest::newRow("drawn box")
            << "┌─┬─┬─┐\n│ key │ reads/s │ writes/s │\n├─┼─┼─┤\n│ a │ 1200 │ 9500.5 │\n│ b │ 30 │ 0 │\n└─┴─┴─┘\n";
        QTest::newRow("a JSON list")
            << R"([{"key": "a", "reads": {"per_s": 1200}, "writes/s": "9500.5"}, {"key": "b", "reads": {"per_s": 30}}])";
        QTest::newRow("row numbers") << "id,user_id,reads/s,writes/s\n1,a,1200,9500.5\n2,b,30,0\n";
        QTest::newRow("when last seen") << "key,reads/s,writes/s,time\na,1200,9500.5,09:00\nb,30,0,17:00\n";
        QTest::newRow("a series")
            << "time,key,reads/s,writes/s\n09:00,a,1000,9500.5\n09:01,a,1400,9500.5\n09:01,b,60,0\n";
        QTest::newRow("markdown") << "| key | reads/s | writes/s |\n|---|--:|--:|\n| a | 1200 | 9500.5 |\n|b|30|0|\n";
    }

    void ratesAsPeopleSaveThem() {
        QFETCH(QString, text);
        QCOMPARE(importedRates(text.toUtf8()), "a 1200/9500.5, b 30/0");
    }

    void countsAreWhole() {
        QCOMPARE(importedRates("key;reads;writes\na;54.000;600\n", answering(60)), "a 900/10");
        QCOMPARE(importedRates("key,reads,writes\na,\"54,000\",\"1,20,000\"\n", answering(60)), "a 900/2000");
    }

    void columnsTakeTheRolesThatTheyAreGiven() {
        const QByteArray table = "Who,In,Out\na,4,2\n";
        QCOMPARE(importedRates(table, answering(2),
                               choosing({{KeyColumn, "who"}, {ReadsColumn, "3"}, {WritesColumn, "In"}})),
                 "a 1/2");
        VERIFY_MENTIONS(importRefusal(table, {}, choosing({{KeyColumn, "4"}})), R"(--key: there is no column "4")");
        VERIFY_MENTIONS(importRefusal(table, {}, choosing({{KeyColumn, "1"}, {CountColumn, "Who"}})), "two roles");
        QCOMPARE(importedRates("key,type\na,big\na,big\n", answering(2, 0), choosing({{OpColumn, "none"}})), "a 1/0");
        QCOMPARE(importedRates("a\nb\na\n", answering(1, 0), choosing({{KeyColumn, "1"}})), "a 2/0, b 1/0");
        QCOMPARE(importedRates("  9 my cart\n  4 rows\n  2 c\n", answering(1, 0),
                               choosing({{CountColumn, "1"}, {KeyColumn, "2"}})),
                 "my cart 9/0, rows 4/0, c 2/0");
    }

    void aHeaderIsToldFromATitleAndFromADamagedRow() {
        QCOMPARE(importedRates("Details;Values;\nTime;a;Remarks\n09:00;5 req/s;x\n09:01;7 req/s;y\n", answering({}, 0)),
                 "a 6/0");
        QCOMPARE(importedRates("n/a,a,7,get\n0,a,7,get\n", answering(1), choosing({{KeyColumn, "2"}, {OpColumn, "4"}})),
                 "a 2/0");
    }

    void anAccessLogsColumnsAreNumberedByItsWords() {
        const QByteArray log = "10.0.0.1 - - [14/Mar/2026:09:30:00 +0100] \"GET /a HTTP/1.1\" 200 5 \"curl\"\n"
                               "10.0.0.2 - - [14/Mar/2026:09:30:10 +0100] \"GET /a HTTP/1.1\" 200 5 \"curl\"\n"
                               "10.0.0.1 - - [14/Mar/2026:09:30:20 +0100] \"POST /a HTTP/1.1\" 200 5 \"A long name\"\n";
        QCOMPARE(importedRates(log, {}, choosing({{TimeColumn, "4"}, {OpColumn, "6"}, {KeyColumn, "7"}})),
                 "/a 0.1/0.05");
    }

    void aDatedColumnWinsOverALatency() {
        QCOMPARE(importedRates("created,time_ms,key,op\n2026-03-14 09:30:00,9,a,get\n2026-03-14 09:30:20,2,a,get\n"),
                 "a 0.1/0");
    }

    void theRestLumpedTogetherIsManyKeys() {
        const Workload workload = importedWorkload("key,reads/s\na,10\nb,5\n(others),150\nTotal,165\n");
        QCOMPARE(workload.hotKeys.size(), 2U);
        QCOMPARE(workload.readsPerS, 150);
        QCOMPARE(workload.keys, 30);
    }

    void keysStayAsTheyAre() {
        QCOMPARE(importedRates("key,reads/s\n\"a,\"\"b\"\"\",9\n=1+1,5\n\" é \",3\ntotal,2\n007,1\n"),
                 "a,\"b\" 9/0, =1+1 5/0,  é  3/0, total 2/0, 007 1/0");
    }

    void overLongKeysAreCutAndStayApart() {
        const QByteArray stem = QByteArray("€").repeated(1000);
        const QByteArray text = "key,reads/s\n" + stem + "a,2\n" + stem + "b,1\n";
        const Workload workload = importedWorkload(text);
        QCOMPARE(workload.hotKeys.size(), 2U);
        QCOMPARE(workload.hotKeys[1].key, QByteArray("€").repeated(680).toStdString() + "~2");
        VERIFY_MENTIONS(importNotes(text), "renamed");
    }

    void timesInOtherSpellings_data() {
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("last"); // 12.5 s later
        const std::initializer_list<std::pair<const char*, const char*>> pairs{
            {"2026-12-31T23:59:55Z", "2027-01-01T00:00:07.5Z"},
            {"2026-03-14 09:30:00+00:00", "2026-03-14 15:00:12.500+05:30"},
            {"2026-03-14T04:30:00-0500", "2026-03-14T10:30:12.5+01"},
            {"31.03.2026 23:59:55", "01.04.2026 00:00:07,5"},
            {"3/14/26 11:59:55 AM", "3/14/26 12:00:07.5 PM"},
            {"12/03/2026 23:59:55", "13/03/2026 00:00:07.5"},
            {"28/Feb/2026:23:59:55 +0000", "01/Mar/2026:00:00:07.5 +0000"},
            {"Mar 14, 2026 @ 09:30:00.000", "Mar 14, 2026 @ 09:30:12.500"},
            {"09:30:00", "09:30:12.5"},
            {"1773480600", "1773480612,5"},
            {"1773480600000", "1773480612500"},
            {"1773480600000000000", "1773480612500000000"},
            {"0", "12.500"}};
        for (const auto& [first, last] : pairs)
            QTest::newRow(last) << first << last;
    }

    void timesInOtherSpellings() {
        QFETCH(QString, first);
        QFETCH(QString, last);
        const QString text = "Timestamp;Key;Operation\n" + last + ";a;GetItem\n" + first + ";a;INCR\n";
        QCOMPARE(importedRates(text.toUtf8()), "a 0.08/0.08");
    }

    void timesMayHaveAUnitOrADateColumn() {
        QCOMPARE(importedRates("sec;key;access\n0,000;a;r\n1,250;a;w\n"), "a 0.8/0.8");
        QCOMPARE(importedRates("time_ms,key,op\n0,a,r\n500,a,w\n"), "a 2/2");
        QCOMPARE(importedRates("date,time,key,op\n2026-03-14,23:59:50,a,r\n2026-03-15,00:00:10,a,w\n"), "a 0.05/0.05");
    }

    void aGivenPeriodSettlesTimesThatDoNot() {
        QCOMPARE(importedRates("time,key,op\nnoon,a,read\nnoon,,\nnoon,a,ping\n", answering(2)), "a 0.5/0");
    }

    void refusesWithTheLineTheValueAndTheFix_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const QString head = "key,reads_per_s,writes_per_s\n";
        const QString log = "time,key,op\n";
        const auto row = [](const QString& text, const char* message) { QTest::newRow(message) << text << message; };
        row(" \n", "it is empty");
        row(head, "no key in it has any requests");
        row("words\n", R"(line 1: "words" is not the start of a known format)");
        row("a,1,2\n", "no header to tell which column is the key: give --key");
        row("key,heat\na,1\n", R"("heat" may say how many requests a row stands for: give --count)");
        row("key;reads/s\na;5\nb;1.234\n", R"(line 3: "1.234" may be 1234 or a number with three decimals)");
        row("key;reads/s\na;1,5\nb;2.5\nc;1,234\n", R"(line 4: "1,234" may be 1234)");
        row(head + "a,1,9,500.5\n", R"(line 2: "500.5" stands past the last named column)");
        row(head + "a,1\n", R"(has no cell for "writes_per_s")");
        row(head + "\na,n/a,2\n", R"(line 3: "n/a" under "reads_per_s" is not a number)");
        row(head + "a,-1,2\n", R"("-1" under)");
        row(head + "a,inf,2\n", R"("inf" under)");
        row(head + "a,1e999,2\n", R"("1e999" under)");
        row(head + "a,2e9,2\n", "1000000000");
        row(head + "a,1,2\n,5,5\n", "line 3: this row has numbers but no key");
        row(head + "a,1,2\nTotal,5,5\n", R"(line 3: "Total" looks like a total, but has 10)");
        row(head + "\"a,1,2\nb,1,2\n", "line 2: a quote is opened and never closed");
        row(head + "caf\ufffd,1,2\n", "is not UTF-8 text");
        row("key,reads/s,writes\na,1,2\n", "one is a rate and the other a count");
        row("key,reads,write ops (1m)\na,1,2\n", "may hold the writes");
        row("time_ms;key;op\n900;a;r\n1.250;a;r\n", "thousands or decimals");
        row("key,reads,gets\na,1,2\n", "count the same thing");
        row("time,key,reads/s\nnine,a,1\nten,a,2\n", R"(line 2: "nine" is not a time)");
        row("time,key,reads/s\n0,a,1\n7,a,2\n30,a,2\n41,a,1\n", "at even intervals");
        row("key,reads,writes\n,/s,MB/s\na,1,2\n", R"(line 2: "MB/s" under "writes" is not a number, nor a unit)");
        row("time,key,value\n0,a,5\n60,a,n/a\n", R"(line 3: "n/a" under "value")");
        row("time,a,b\n0,5,5\n60,5,n/a\n120,5,5\n", R"(line 3: "n/a" under "b")");
        row("time,size,millis\n0,5,5\n7,5,1\n30,5,5\n41,5,5\n", "not evenly spaced");
        row("partition,writes/s\n0,5\n1,5\n2.0,5\nn/a,5\n", "--keys-are");
        row("key,reads/s\na,5 MB/s\n", R"("5 MB/s" under)");
        row("key,op,weight\na,get,5\na,get,5\n", R"("weight" may say how many)");
        row("tenant,item,reads/s\na,b,5\n", R"(the key may be any of "tenant", "item")");
        row("key,reads/s\n1234567890123450,1\n1234567890123460,1\n1234567890123470,1\n", "a spreadsheet has rounded");
        row("time,key,op\n1.77348E+12,a,read\n1.77349E+12,a,read\n", R"("1.77348E+12" is not a time)");
        row("{\"key\": \"a\", \"op\": \"get\"}\n{\"key\": \"a\n{\"key\": \"a\"}\n", "line 2: not valid JSON");
        row(log + "0,a,peek\n", R"(line 2: "peek" is not known as a read or a write)");
        row(log + "0,a,read\nsoon,a,read\n", R"(line 3: "soon" is not a time)");
        row(log + "30:00.1,a,read\n", R"("30:00.1" is not a time)");
        row(log + "5,a,read\n", "the same time: give --period");
        row(log + "1/2/2026 10:00,a,read\n2/2/2026 10:00,a,read\n", "the day or the month first");
        row(log + "20:00:00,a,read\n04:01:00,a,read\n", "where the times pass midnight");
        row(log + "09:30,a,read\n09:31,a,read\n", "too coarse");
        row(log + "46095.3958,a,read\n46095.3959,a,read\n", "a spreadsheet's days");
    }

    void refusesWithTheLineTheValueAndTheFix() {
        QFETCH(QString, text);
        QFETCH(QString, message);
        VERIFY_MENTIONS(importRefusal(text.toUtf8()), message);
    }

    void anEndlessLineIsRefusedAtItsLimit() {
        int megabytes = 0;
        ReadSpec spec;
        const auto endless = [&] { return (megabytes++ == 0 ? "key,op\n" : "") + std::string(1'000'000, 'x'); };
        QVERIFY_THROWS_EXCEPTION(InputError, readMeasurements({{"a", endless}}, {}, spec));
        QCOMPARE(megabytes, 17);
    }
};

HOTLAB_SUITE(ImportCsvTest);

} // namespace hotlab::test

#include "import_csv_test.moc"
