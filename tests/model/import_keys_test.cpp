#include "model/file/scenario_file.h"
#include "model/results/judge.h"
#include "model/results/series.h"
#include "model/scenario/lesson.h"
#include "tests/support/importing.h"
#include "tests/support/suites.h"

namespace hotlab::test {

/// What a log says of its keys: their data, their sizes, their families and which are hot.
class ImportKeysTest : public QObject {
    Q_OBJECT

    static QStringList hotKeysIn(const Scenario& scenario) {
        QStringList keys;
        for (const Source& key : hotKeysOf(scenario.start))
            keys.push_back(QString::fromStdString(key.name()));
        return keys;
    }

    static inline const std::vector<std::string> table{"/cluster/kind=dynamodb", "/cluster/partitions=64",
                                                       "/client/sdk=custom"};

private slots:
    void operationsTellWhatTheDataIs_data() {
        QTest::addColumn<QString>("data");
        for (const auto& [data, all] :
             {std::pair<const char*, QStringList>{"counter", {"INCR;EXPIRE;GET", "incrby;delete"}},
              {"collection", {"SADD;SREM", "HSET", "ZINCRBY;ZRANGE"}},
              {"log", {"RPUSH;LTRIM", "XADD", "INSERT INTO t", "SPUBLISH"}},
              {"item", {"GET", "SET;DEL"}},
              {"exact", {"SETNX;DEL", "SET NX", "INCR;WATCH", "INSERT INTO t IF NOT EXISTS", "SELECT n FOR UPDATE"}},
              {"unknown",
               {"PutItem", "UpdateItem", "write", "INCR;SET", "DECR", "DEL", "INSERT INTO t ON CONFLICT DO UPDATE"}}})
            for (const QString& operations : all)
                QTest::newRow(qPrintable(operations)) << data;
    }

    void operationsTellWhatTheDataIs() {
        QFETCH(QString, data);
        const QByteArray log = "key,op\na," + QByteArray(QTest::currentDataTag()).replace(";", "\na,");
        QCOMPARE(dataOf(importOf(log, answering(1)).scenario), data);
        QCOMPARE(dataOf(importOf(log, answering(1), {"/cluster/kind=kafka"}).scenario), "log");
        QCOMPARE(dataOf(importOf(log, answering(1), {"/workload/data=collection"}).scenario), "collection");
    }

    void monitorShowsConditionsAndShardChannels() {
        const auto captured = [](QByteArray command) {
            return importOf("1798728625.500000 [0 a:1] \"" + command.replace(" ", "\" \"") +
                            "\"\n1798728626.500000 [0 a:1] \"PING\"\n")
                .scenario;
        };
        QCOMPARE(dataOf(captured("SET a me PX 500 nx")), "exact");
        QCOMPARE(dataOf(captured("SET a NX")), "item"); // its value
        QCOMPARE(dataOf(captured("SET a 1 GET")), "unknown");
        QCOMPARE(dataOf(captured("INCRBY a 2")), "counter");
        QCOMPARE(dataOf(captured("INCRBY a -1")), "unknown");
        QCOMPARE(ratesAt(captured("SPUBLISH a hello"), "a", 0)[Write], 1);
    }

    void aCollectionWithOneBusyMemberCannotBeSplitByMember() {
        const auto dataWith = [](const QString& command, int members) {
            QByteArray log;
            for (int request = 0; request < 200; ++request)
                log += QString("%1.000000 [0 a:1] %2\n")
                           .arg(1798728625 + request)
                           .arg(command.arg(request % 10 == 0 ? request : request % members))
                           .toUtf8();
            return dataOf(importOf(log).scenario);
        };
        for (const char* command : {R"("HINCRBY" "a" "f%1" "1")", R"("ZINCRBY" "a" "1" "m%1")"}) {
            QCOMPARE(dataWith(command, 1), "unknown");
            QCOMPARE(dataWith(command, 7), "collection");
        }
        const QString watched = "\"WATCH\" \"a\"\n1798728625.000000 [0 a:1] "
                                R"("HSET" "a" "f%1" "1")";
        QCOMPARE(dataWith(watched, 1), "exact");
    }

    void aCounterMayBeASequence() {
        VERIFY_MENTIONS(importNotes("key,op\nnext:id,INCR\n", answering(1)), "uses the reply");
        QVERIFY(!importNotes("key,op\nnext:id,INCR\n", saying({"next=counter"})).contains("uses the reply"));

        const QByteArray bare = "key,op,requests\nhits,INCR,9000\nnextid,INCR,5\n";
        VERIFY_MENTIONS(importNotes(bare, answering(1)), "--data \"hits=exact\"");
        Answers answers = answering(1);
        answers.addData("nextid=exact");
        const Scenario scenario = importOf(bare, answers).scenario;
        QCOMPARE(dataOf(scenario, "nextid"), "exact");
        QCOMPARE(dataOf(scenario, "hits"), "counter");
        QVERIFY(!importNotes(bare, answers).contains("is not used"));
        const QByteArray both = "key,op\nviews,DECR\nviews:1,UpdateItem\n";
        QCOMPARE(dataOf(importOf(both, saying({"views=counter"})).scenario, "views"), "unknown");
    }

    void noSaltGetsAnotherKeysName() {
        const auto separatorBeside = [](const QByteArray& others) {
            const QByteArray log = "key,writes/s\nuse#acme,9000\n" + manyKeys("use#", 500, "9") + others;
            return importOf(log).scenario.start.families[0].mitigations.salt.separator;
        };
        QCOMPARE(separatorBeside("use#acme#eu,1\n"), "#");
        QCOMPARE(separatorBeside("use#acme#3,1\n"), "##"); // however small it is
        QCOMPARE(separatorBeside("3#use#acme,1\nuse#acme##0,1\n"), "###");
    }

    void moreHeavyKeysThanAreFollowedGetANote() {
        const auto hasTheNote = [](int keys) {
            return importNotes("key,writes/s\n" + manyKeys("k", keys, "6000")).contains("may be as hot");
        };
        QVERIFY(hasTheNote(300));
        QVERIFY(!hasTheNote(80));
    }

    void aScriptsWritesMayDependOnItsReads() {
        const auto dataAfter = [](const QByteArray& client, const QByteArray& command) {
            return dataOf(importOf("1798728625.500000 [0 " + client + "] \"GET\" \"a\"\n1798728626.500000 [0 " +
                                   client + "] " + command + "\n")
                              .scenario);
        };
        QCOMPARE(dataAfter("lua", R"("INCR" "a")"), "unknown");
        QCOMPARE(dataAfter("lua", R"("SET" "a" "1")"), "unknown");
        QCOMPARE(dataAfter("lua", R"("SETNX" "a" "1")"), "exact");
        QCOMPARE(dataAfter("a:1", R"("SET" "a" "[0 lua] ")"), "item");
    }

    void aPutIsAnItemOnlyWhereTheKeyNamesAllOfIt() {
        const auto dataUnder = [](const QByteArray& column, const QByteArray& schema) {
            Measurement measurement = measurementOf(column + ",op\na,PutItem\n");
            measurement.cluster =
                readCluster(piecesOf(R"({"Table": {"KeySchema": [{"AttributeName": "itemId"})" + schema + "]}}"));
            return dataOf(importedWithOverrides(measurement, answering(1), {}).scenario);
        };
        QCOMPARE(dataUnder("item_id", ""), "item");
        QCOMPARE(dataUnder("key", ""), "item");
        QCOMPARE(dataUnder("tenant", ""), "unknown");
        QCOMPARE(dataUnder("key", R"(, {"AttributeName": "sk"})"), "unknown");
        QCOMPARE(dataOf(importOf("tenant,op\na,SET\n", answering(1)).scenario), "unknown");
    }

    void weakSignsMakeNothingMergeable() {
        QCOMPARE(
            dataOf(
                importOf("a,SET\na,SET\n", answering(1), {}, choosing({{KeyColumn, "1"}, {OpColumn, "2"}})).scenario),
            "unknown");
        QCOMPARE(dataOf(importOf("key,settlements\na,5\n", {.periodS = 1, .values = "counts"}, {},
                                 choosing({{WritesColumn, "2"}}))
                            .scenario),
                 "unknown");
        QCOMPARE(dataOf(importOf("key,op\ns:1,GET\ns:1,GET\ns:2,SETNX\n", answering(1)).scenario, "s:1"), "exact");
        const QByteArray series =
            R"({"data": {"resultType": "vector", "result": [{"metric": {"key": "a", "result": "ConditionalCheckFailed"}, "value": [0, "5"]}]}})";
        QCOMPARE(dataOf(importOf(series, {.writeShare = 1, .data = Data::Counter}).scenario), "exact");
    }

    void anAnswerNeverMakesALockMergeable() {
        const QByteArray log = "key,op,result\nv:1,UpdateItem,OK\nv:2,UpdateItem,ConditionalCheckFailed\nw:1,"
                               "UpdateItem,OK\nn:1,INCR,OK\nr:1,GET,OK\n";
        const auto all = [&](const Answers& answers) {
            const Scenario scenario = importOf(log, answers).scenario;
            QStringList data;
            for (const char* key : {"v:2", "w:1", "n:1", "r:1"})
                data.push_back(dataOf(scenario, key));
            return data.join(' ');
        };
        QCOMPARE(all(saying({})), "exact unknown counter item");
        QCOMPARE(all(saying({"log"})), "exact log counter item");
        QCOMPARE(all(saying({"exact"})), "exact exact counter exact");
        QCOMPARE(all(saying({"v=counter", "w:=Counter", "n:=exact"})), "exact counter exact item");
        VERIFY_MENTIONS(importNotes(log, saying({"x:=log"})), "no key has that prefix");
        QVERIFY_THROWS_EXCEPTION(InputError, saying({"v:=list"}));
    }

    void familiesSplitByDataAndByTwofoldSizes() {
        const QByteArray log = "key,op,bytes,requests\n" + manyKeys("views:", 50, "INCR,150,2") +
                               manyKeys("likes:", 50, "INCR,100,4") + manyKeys("big:", 50, "INCR,250,1") +
                               manyKeys("feed#", 50, "XADD,100,10") + manyKeys("plain", 5, "GET,100,1");
        const Scenario scenario = importOf(log, answering(1)).scenario;
        const Report report = reportOnImport(scenario);
        QStringList families;
        for (const FamilyReport& family : report.families)
            families.push_back(QString("%1 %2")
                                   .arg(QString::fromStdString(family.keyPrefix))
                                   .arg(qRound(family.reads.perS + family.writes.perS)));
        QCOMPARE(families.join(", "), "feed#~ 500, likes: 300, big: 50, key: 5");
        QCOMPARE(scenario.start.families[1].workload.itemBytes, 117); // (200 x 100 + 100 x 150) / 300
    }

    void thousandsOfPrefixesStayFewFamilies() {
        QByteArray log = "key,op,bytes\n";
        for (int tenant = 0; tenant < 3000; ++tenant)
            log += QString("t%1/x,%2,%3\n")
                       .arg(tenant)
                       .arg(QStringList{"GET", "INCR", "SADD", "XADD", "SETNX"}[tenant % 5])
                       .arg(1 << tenant % 12)
                       .toUtf8();
        const Settings settings = importOf(log, answering(1)).scenario.start;
        QVERIFY(settings.families.size() <= 16);
        VERIFY_NEAR(allRatesOf(settings)[Read] + allRatesOf(settings)[Write], 3000, 0.1);
    }

    void dynamoDbChargesEachWriteItsOwnSize() {
        // 300 x 1 + 100 x 4 units for the key, whose mean size alone would make 2 each. 50 x (1 + 2) for the
        // background.
        const QByteArray log = "key,op,size,requests\na,PutItem,300,300\na,PutItem,4000,100\n" +
                               manyKeys("b", 50, "PutItem,1000,1") + manyKeys("b", 50, "PutItem,1030,1");
        VERIFY_NEAR(reportOnImport(importOf(log, answering(1), table).scenario).units.writeUnitsPerS, 700 + 150, 1);
        const QByteArray feed = "key,op,size,requests\na,INSERT,500,10\na,Query,40000,10\n"; // 10 units, halved
        VERIFY_NEAR(reportOnImport(importOf(feed, answering(1), table).scenario).units.readUnitsPerS, 50, 0.1);
        QCOMPARE(importOf(log, answering(1), {"/workload/item_bytes=7"})
                     .scenario.start.families[0]
                     .workload.hotKeys[0]
                     .itemBytes,
                 0);
        VERIFY_MENTIONS(importRefusal("key,op,size\na,get,5\na,get,big\n", answering(1)), "line 3");
        for (const char* text : {"key,op,size\na,get,2 KB\n", "key;op;size\na;get;2.048\n",
                                 "key,op,avg_bytes\na,get,2048.125\n", "key,op,size_kb\na,get,2.000\n"})
            QCOMPARE(importedWorkload(text, answering(1)).itemBytes, 2048);
    }

    void sizesAreWeightedByCountsWithThousandsSeparators() {
        for (const char* text : {"key;op;size;requests\na;get;100;3.000\na;get;500;1000\n",
                                 "key;op;size;requests\na;get;100;3,000\na;get;500;1000\n"})
            QCOMPARE(importedWorkload(text, answering(1)).itemBytes, 200); // (3,000 x 100 + 1,000 x 500) / 4,000
    }

    void dynamoDbChargesEachReadItsOwnSize() {
        const auto unitsOf = [](const QByteArray& rows) {
            return reportOnImport(importOf("key,op,size,requests\n" + rows, answering(1), table).scenario)
                .units.readUnitsPerS;
        };
        VERIFY_NEAR(unitsOf("a,GetItem,3900,490\na,GetItem,4200,510\n"), (490 + 2 * 510) / 2.0, 1);
        VERIFY_NEAR(unitsOf("a,INSERT,1000,1\na,Query,4146,1000\n"), 2 * 1000 / 2.0, 1);
        VERIFY_NEAR(unitsOf("a,SET,12000,1\na,GetItem,100,1000\n"), 3 * 1000 / 2.0, 1); // a projection
        VERIFY_NEAR(unitsOf("a,INSERT,12000,1\na,Query,100,1000\n"), 3 * 1000 / 2.0, 1);
        VERIFY_NEAR(unitsOf("a,SET,3200,1\na,GET,100,900\na,GET,30000,100\n"), (900 + 8 * 100) / 2.0, 1);
    }

    void transactionsCostTwiceAsMuchAsPlainWritesAndStrongReads() {
        const auto unitsOf = [](const QByteArray& log, const std::string& setting = "/cluster/strong_reads=false") {
            std::vector<std::string> settings = table;
            settings.push_back(setting);
            return reportOnImport(importOf(log, {}, settings).scenario).units;
        };
        const QByteArray mixed = "key,op,rate\na,TransactWriteItems,300\na,UpdateItem,100\nb,UpdateItem,200\n" +
                                 manyKeys("k", 200, "UpdateItem,1");
        VERIFY_NEAR(unitsOf(mixed).writeUnitsPerS, 2 * 300 + 100 + 200 + 200, 2);
        const QByteArray sized = "key,op,size,rate\na,TransactWriteItems,3000,100\na,UpdateItem,100,100\n";
        VERIFY_NEAR(unitsOf(sized).writeUnitsPerS, 2 * 3 * 100 + 100, 2);
        VERIFY_NEAR(unitsOf("key,op,rate\na,TransactWriteItems,300\n", "/workload/transaction_share=1").writeUnitsPerS,
                    600, 1);
        // Only the table's own write is doubled, and not the index's.
        const QByteArray others = "key,op,rate\na,UpdateItem,400\n" + manyKeys("k", 200, "TransactWriteItems,1");
        VERIFY_NEAR(unitsOf(others, "/cluster/local_indexes=1").writeUnitsPerS, 2 * 400 + 3 * 200, 1);
        const QByteArray own = "key,op,rate\na,TransactWriteItems,300\n" + manyKeys("k", 200, "UpdateItem,1");
        VERIFY_NEAR(unitsOf(own, "/cluster/local_indexes=1").writeUnitsPerS, 3 * 300 + 2 * 200, 1);
        const QByteArray reads = "key,op,rate\na,TransactGetItems,500\na,GetItem,400\n";
        VERIFY_NEAR(unitsOf(reads).readUnitsPerS, 2 * 500 + 400 / 2.0, 1);
        VERIFY_NEAR(unitsOf(reads, "/cluster/strong_reads=true").readUnitsPerS, 2 * 500 + 400, 1);
        const QByteArray series =
            R"({"data": {"resultType": "vector", "result": [{"metric": {"key": "a", "op": "TransactWriteItems"}, "value": [0, "300"]}]}})";
        VERIFY_NEAR(unitsOf(series).writeUnitsPerS, 600, 1);
    }

    void eachPartOfADividedReadCostsAWholeUnit() {
        std::vector<std::string> salted = table;
        salted.insert(salted.end(), {"/mitigations/salt/n=2", "/mitigations/salt/divides_reads=true"});
        const QByteArray log = "key,op,size,requests\na,INSERT,2500,1\na,Query,4000,1000\n";
        VERIFY_NEAR(reportOnImport(importOf(log, answering(1), salted).scenario).units.readUnitsPerS, 2 * 1000 / 2.0,
                    1);
    }

    void aKeyIsHotIfItStandsOutAndCouldMatter() {
        const QByteArray head = "key,writes/s\n";
        // Of 5,000 a second, 5% is 250 and a half 2,500.
        QCOMPARE(hotKeysIn(importOf(head + "a,3\nb,2\n").scenario), QStringList{"a"});
        QCOMPARE(hotKeysIn(importOf(head + "a,900\nb,260\nc,240\n" + manyKeys("k", 500, "1")).scenario),
                 (QStringList{"a", "b"}));
        const Scenario even = importOf(head + "a,700\nb,500\n" + manyKeys("k", 500, "400")).scenario;
        QCOMPARE(hotKeysIn(even), QStringList{"a"});
        QCOMPARE(allRatesOf(even.start)[Write], 1200 + 500 * 400);
        QCOMPARE(hotKeysIn(importOf(head + manyKeys("k", 30, "2600")).scenario).size(), 30);
        // 15 writes of 4 KB a second take 6% of a partition.
        QCOMPARE(hotKeysIn(importOf("key,writes/s,bytes\na,900,1\nb,15,4096\nc,15,1\n", {}, table).scenario).size(), 2);
    }

    void aKeyThatIsHeavyOnlyByItsSizeIsHot() {
        const QByteArray log =
            "key,op,bytes,rate\n" + manyKeys("k", 300, "PutItem,100,120") + "big,PutItem,20480,100\n";
        QVERIFY(hotKeysIn(importOf(log, {}, table).scenario).contains("big"));
        QVERIFY(reportOnImport(importOf(log, {}, table).scenario).load.peak >= 2);
    }

    void aWrittenKeyIsNotHiddenByBusierReadOnes() {
        const QByteArray log = "key,reads/s,writes/s\n" + manyKeys("k", 300, "1200,0") + "w,0,1150\n";
        QVERIFY(hotKeysIn(importOf(log, {}, table).scenario).contains("w")); // over a partition's 1,000
    }

    void aSpellOfLargeItemsKeepsItsLoadAndItsTime() {
        QByteArray log = "time,key,op,bytes,requests\n";
        for (int minute = 0; minute < 60; ++minute)
            log += QString("%1,a,PutItem,%2,12000\n")
                       .arg(1798700400 + 60 * minute)
                       .arg(minute == 20 || minute == 21 ? 20000 : 500)
                       .toUtf8();
        const auto run = simulate(importOf(log, {}, table).scenario, {.engine = EngineChoice::Fluid});
        VERIFY_NEAR(reportOn(*run, {1212, 1308}).load.max, 4, 0.01); // 200 writes of 20 units
        VERIFY_NEAR(reportOn(*run, {1400, 3600}).load.peak, 0.2, 0.01);
    }

    void spellsOfReadsAndOfWritesAreBothKept() {
        QByteArray log = "time,key,op,bytes,requests\n";
        for (int minute = 0; minute < 60; ++minute)
            log += QString("%1,a,GetItem,%2,60000\n%1,a,PutItem,%3,600\n")
                       .arg(1798700400 + 60 * minute)
                       .arg(minute / 2 == 10 ? 40960 : 500)
                       .arg(minute / 2 == 20 ? 30720 : 500)
                       .toUtf8();
        const auto run = simulate(importOf(log, {}, table).scenario, {.engine = EngineChoice::Fluid});
        VERIFY_NEAR(reportOn(*run, {1212, 1308}).load.max, 1000 * 5 / 3000.0, 0.02);
        VERIFY_NEAR(reportOn(*run, {1400, 2300}).load.peak, 1000 * 0.5 / 3000, 0.02);
        QVERIFY(reportOn(*run, {2412, 2508}).load.max >= 10 * 30 / 1000.0);
    }

    void aFewMoreBytesMayCostAWholeUnit_data() {
        QTest::addColumn<QString>("row");
        QTest::addColumn<int>("unitBytes");
        QTest::newRow("writes") << "%1,a,PutItem,%2,42000\n" << 1024; // 700 of 1,000 units a second
        QTest::newRow("reads") << "%1,a,GetItem,%2,252000\n" << 4096; // 2,100 of 3,000
    }

    void aFewMoreBytesMayCostAWholeUnit() {
        QFETCH(QString, row);
        QFETCH(int, unitBytes);
        QByteArray log = "time,key,op,bytes,requests\n";
        for (int minute = 0; minute < 60; ++minute)
            log += row.arg(1798700400 + 60 * minute).arg(unitBytes + (minute / 2 == 10 ? 50 : -50)).toUtf8();
        const auto run = simulate(importOf(log, {}, table).scenario, {.engine = EngineChoice::Fluid});
        VERIFY_NEAR(reportOn(*run, {1212, 1308}).load.max, 1.4, 0.01);
        VERIFY_NEAR(reportOn(*run, {1400, 3600}).load.peak, 0.7, 0.01);
    }

    void aSpellOfSmallKeysStaysInTheBackground() {
        for (const int keys : {30, 200}) { // all are listed at first, or not
            QByteArray log = "time,key,op,bytes,requests\n";
            for (int minute = 0; minute < 30; ++minute) {
                const QByteArray time = QByteArray::number(1798700400 + 60 * minute);
                log += time + ",a:top,PutItem,900,6000\n" + manyKeys(time + ",a:", keys, "PutItem,900,120") +
                       manyKeys(time + ",b:", keys, minute / 2 == 10 ? "PutItem,5000,60" : "PutItem,900,60");
            }
            const auto run = simulate(importOf(log, {}, table).scenario, {.engine = EngineChoice::Fluid});
            VERIFY_NEAR(reportOn(*run, {1212, 1308}).units.writeUnitsPerS, 100 + keys * (2 + 5), keys * 0.05);
            VERIFY_NEAR(reportOn(*run, {1400, 1800}).units.writeUnitsPerS, 100 + keys * (2 + 1), keys * 0.05);
        }
    }

    void totalRowsGiveTheBackgroundNoSizes() {
        QByteArray log = "time,key,op,bytes,requests\n";
        for (int minute = 0; minute < 30; ++minute) {
            const QByteArray time = QByteArray::number(1798700400 + 60 * minute);
            const bool isLarge = minute / 2 == 10;
            log += time + (isLarge ? ",a:top,PutItem,5100,6000\n" : ",a:top,PutItem,900,6000\n") +
                   manyKeys(time + ",a:", 30, "PutItem,900,10") + time +
                   (isLarge ? ",Total,PutItem,4900,6300\n" : ",Total,PutItem,900,6300\n");
        }
        // The busy key has 100 writes a second of 5 units, and the others 5 of 1 unit.
        const auto run = simulate(importOf(log, {}, table).scenario, {.engine = EngineChoice::Fluid});
        VERIFY_NEAR(reportOn(*run, {1212, 1308}).units.writeUnitsPerS, 100 * 5 + 5, 1);
    }

    void keysThatAreWrittenOnceDoNotGrow() {
        QByteArray log = "time,key,op,bytes\n";
        for (int order = 0; order < 3000; ++order)
            log += QString("%1,%2,INSERT,8000\n")
                       .arg(1798700400 + order / 50.0, 0, 'f', 2)
                       .arg(order * 7919 % 10007)
                       .toUtf8();
        QVERIFY(
            judge(importOf(log, {}, {"/cluster/kind=cassandra"}).scenario, {.engine = EngineChoice::Fluid}).passes());
        // One key that gets as much as 50 of them does grow past 100 MB.
        const QByteArray withAWhale = log + QByteArray("1798700430,whale,INSERT,8000\n").repeated(50);
        QVERIFY(!judge(importOf(withAWhale, {}, {"/cluster/kind=cassandra"}).scenario, {.engine = EngineChoice::Fluid})
                     .passes());
    }

    void keysThatStayInUseGrowInAnyOrderOfRows() {
        // 20 writes of 500 B a second make 26 GB in 30 days.
        const QByteArray head = "time,key,op,requests\n";
        QByteArray byKey;
        QByteArray orders;
        for (int room = 0; room < 200; ++room)
            for (int minute = 0; minute < 10; ++minute) {
                const QString row = QString("%1,%2,%3\n").arg(1798700400 + 60 * minute);
                byKey += row.arg("room:" + QString::number(room), "INSERT,1200").toUtf8();
                orders += row.arg("order:" + QString::number((room * 10 + minute) * 7919 % 10007), "SADD,1").toUtf8();
            }
        const auto passes = [](const QByteArray& log, const Answers& answers = {}) {
            return judge(importOf(log, answers, {"/cluster/kind=cassandra"}).scenario, {.engine = EngineChoice::Fluid})
                .passes();
        };
        QVERIFY(!passes(head + byKey));
        QVERIFY(!passes(head + orders + byKey));
        // In one family, where the orders are most of the keys and a busier key is only read.
        QVERIFY(!passes(head + QByteArray(orders).replace("SADD", "INSERT") + byKey + "1798700400,top,GET,20000\n"));
        QByteArray polled = QByteArray(orders).replace("SADD", "INSERT"); // reads add nothing to a key
        for (int minute = 0; minute < 10; ++minute)
            polled += QString("%1,order:x,GET,2\n%1,order:y,GET,2\n").arg(1798700400 + 60 * minute).toUtf8();
        QVERIFY(judge(importOf(head + polled, {}, {"/cluster/kind=cassandra", "/workload/item_bytes=8000"}).scenario,
                      {.engine = EngineChoice::Fluid})
                    .passes());
        QVERIFY(passes("key,op,bytes\n" + manyKeys("order:", 3000, "INSERT,2000"), answering(10)));
        QVERIFY(!passes("key,op,requests\n" + manyKeys("room:", 200, "INSERT,1200"), answering(60)));
    }

    void resultsBecomeMeasuredFailures_data() {
        QTest::addColumn<double>("share");
        for (const char* failed :
             {"status;200;404;429;503", "error;;-;ProvisionedThroughputExceededException;Oops",
              "success;true;1;false;0", "throttled;no;false;yes;true", "result;OK;NotFound;TIMEOUT;RESOURCE_EXHAUSTED"})
            QTest::newRow(failed) << 0.5;
        QTest::newRow("status;NEW;PAID;FAILED;NEW") << -1.0;
    }

    void resultsBecomeMeasuredFailures() {
        QFETCH(double, share);
        const Imported imported =
            importOf("key,op," + QByteArray(QTest::currentDataTag()).replace(";", "\na,get,"), answering(1));
        QCOMPARE(imported.scenario.measuredFailures ? imported.failedShare : -1, share);
        QCOMPARE(allRatesOf(imported.scenario.start)[Read], 4);
    }

    void aLessonOnAnImportKeepsItsMeasuredFailures() {
        const std::vector<std::string> measured{"/measured_failures=[[0, 0.25]]"};
        const Scenario scenario = readScenario(sourceFile("presets/viral-post.json").toStdString(), measured);
        Scenario saved = scenario;
        Lesson lesson = *scenario.lesson;
        lesson.origin.measuredFailures = scenario.measuredFailures;
        saved.lesson = {std::make_shared<const Lesson>(lesson)};
        QVERIFY(readScenario(writeScenario(saved)) == saved);
        QVERIFY_THROWS_EXCEPTION(InputError, readScenario("{\"measured_failures\": [[0, 2]]}"));
    }

    void theSummarySaysWhenThePredictionIsFarOff() {
        QByteArray log = "time,key,op,result,requests\n";
        for (int second = 0; second < 100; ++second)
            log += QString("%1,a,INCR,ok,%2\n%1,a,INCR,throttled,%3\n")
                       .arg(1798700400 + second)
                       .arg(second < 50 ? 500 : 1000)
                       .arg(second < 50 ? 0 : 1000)
                       .toUtf8();
        const Imported right = importOf(log, {}, table);
        // Of 125,000, the model lets a partition serve one second's worth from its bank.
        QCOMPARE(QString::fromStdString(failuresSentence(right)), "Failed requests: 40% measured, 39% predicted.");
        const Series series =
            seriesOf(*simulate(readScenario(writeScenario(right.scenario)), {.engine = EngineChoice::Fluid}), false);
        VERIFY_NEAR(series.measuredFailedShare.front(), 0, 1e-9);
        VERIFY_NEAR(series.measuredFailedShare.back(), 0.5, 1e-9);
        VERIFY_NEAR(series.allFailedShare.back(), 0.5, 0.01);
        VERIFY_MENTIONS(QString::fromStdString(failuresSentence(importOf(log))),
                        "differ by much: the scenario misses a limit");
        VERIFY_MENTIONS(
            QString::fromStdString(failuresSentence(importOf(QByteArray(log).replace("throttled", "ok"), {}, table))),
            "the real cluster took more");
    }
};

HOTLAB_SUITE(ImportKeysTest);

} // namespace hotlab::test

#include "import_keys_test.moc"
