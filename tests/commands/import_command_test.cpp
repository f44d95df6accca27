#include "tests/commands/program.h"
#include "tests/support/importing.h"
#include "tests/support/suites.h"

#include <QStringEncoder>

#include <QRegularExpression>
#include <boost/crc.hpp>

namespace hotlab::test {

class ImportCommandTest : public QObject {
    Q_OBJECT

    static void verifyRates(const nlohmann::json& workload, const nlohmann::json& expected) {
        QCOMPARE(workload["hot_keys"][0]["key"].get<std::string>(), expected["busiest"].get<std::string>());
        for (const Op op : bothOps) {
            const char* name = op == Read ? "reads_per_s" : "writes_per_s";
            double all = workload[name];
            for (const nlohmann::json& key : workload["hot_keys"])
                all += key[name].get<double>();
            VERIFY_NEAR(workload["hot_keys"][0][name], expected["its"][op], expected["its"][op].get<double>() / 100);
            VERIFY_NEAR(all, expected["all"][op], expected["all"][op].get<double>() / 100);
        }
    }

    /// RFC 1952 around the deflate stream of qCompress, which has 6 bytes before it and 4 after.
    static QByteArray gzipped(const QByteArray& text) {
        boost::crc_32_type crc;
        crc.process_bytes(text.constData(), text.size());
        QByteArray packed = QByteArray::fromHex("1f8b0800000000000003") + qCompress(text).mid(6).chopped(4);
        for (const quint32 number : {quint32{crc.checksum()}, static_cast<quint32>(text.size())})
            for (unsigned shift = 0; shift < 32; shift += 8)
                packed += static_cast<char>(number >> shift);
        return packed;
    }

    static nlohmann::json expectedOfTables() {
        return nlohmann::json::parse(importSample("tables/expected.json").data());
    }

private slots:
    void eachShapeOfTableGivesItsResult_data() {
        QTest::addColumn<QString>("file");
        const nlohmann::json all = expectedOfTables();
        for (const auto& [file, expected] : all.items())
            QTest::newRow(file.c_str()) << QString::fromStdString(file);
    }

    void eachShapeOfTableGivesItsResult() {
        QFETCH(QString, file);
        const nlohmann::json expected = expectedOfTables()[file.toStdString()];
        QStringList arguments{"import", importSamplePath("tables/" + file), "--out", "s.json"};
        for (const nlohmann::json& option : expected["options"])
            arguments.push_back(QString::fromStdString(option));
        const Program program;
        const Finished done = program.run(arguments);
        if (expected.contains("refused_naming")) {
            QCOMPARE(done.status, 2);
            VERIFY_MENTIONS(done.error.section(file, 1), QString::fromStdString(expected["refused_naming"]));
            return;
        }
        // One sample's options set the attempts of a Kafka topic.
        QCOMPARE(QString(done.error).remove(QRegularExpression(".*/client/max_attempts has no effect.*\n")), "");
        if (expected.contains("busiest")) {
            verifyRates(nlohmann::json::parse(program.read("s.json").data())["workload"], expected);
            return;
        }
        const nlohmann::json shards = program.run({"run", "s.json", "--json"}).json()["shards"];
        QCOMPARE(shards.size(), expected["shard_loads"].size());
        for (std::size_t shard = 0; shard < shards.size(); ++shard)
            VERIFY_NEAR(shards[shard]["load"], expected["shard_loads"][shard], 0.001);
    }

    void aClusterFileIsReadAndNeverReplaced() {
        const Program program;
        program.write("ring.txt", importSample("tools/nodetool-ring.txt"));
        const QStringList arguments{"import", importSamplePath("key-rates.csv"), "--cluster", "ring.txt", "--out"};
        VERIFY_MENTIONS(program.run(arguments + QStringList{"s.json"}).out.simplified(),
                        "/cluster/kind cassandra /cluster/shards 3");
        VERIFY_MENTIONS(program.run(arguments + QStringList{"./ring.txt"}).error, "would replace the input ring.txt");
        QCOMPARE(program.read("ring.txt"), importSample("tools/nodetool-ring.txt"));
    }

    void writesAScenarioThatRunsAndPrintsItsCluster() {
        const Program program;
        const Finished done = program.run({"import", importSamplePath("key-counts.csv"), "--out", "s.json", "--period",
                                           "1min", "--set", "/cluster/kind=dynamodb"});
        QCOMPARE(done.status, 0);
        for (const char* part : {"5 rows counted, 0 were not requests", "/cluster/kind dynamodb /cluster/billing",
                                 "900.00 3300.00 \"tenant-0007\"", "averages over 60 s"})
            VERIFY_MENTIONS(done.out.simplified(), part);
        const nlohmann::json report = program.run({"run", "s.json", "--json"}).json();
        QCOMPARE(report["verdict"]["kind"].get<std::string>(), "hot_key");
        VERIFY_NEAR(report["writes"]["per_s"].get<double>(), 3509, 35);
    }

    void everyEncodingWithAMarkGivesTheSameScenario() {
        // Long enough for pieces to end inside a character of two UTF-16 units.
        const QString text = "key,op\r\n" + QString("é🔥🔥🔥,read\r\nab🔥🔥🔥,write\r\n").repeated(30000);
        for (const auto encoding : {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
            const Program program;
            program.write("k.csv", QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(text));
            QCOMPARE(program.run({"import", "k.csv", "--out", "s.json", "--period", "10"}).error, "");
            const nlohmann::json keys = nlohmann::json::parse(program.read("s.json").data())["workload"]["hot_keys"];
            QCOMPARE(keys.size(), 2U);
            QCOMPARE(keys[1]["key"].get<std::string>(), "é🔥🔥🔥");
            QCOMPARE(keys[1]["reads_per_s"].get<double>(), 3000);
        }
    }

    void badInputWritesNothing_data() {
        QTest::addColumn<QString>("message");
        QTest::newRow("--out s.json") << "name the file to import";
        QTest::newRow("k.csv") << "--out: this option is required";
        QTest::newRow("k.csv --out ./k.csv --period 1") << "would replace the input k.csv";
        QTest::newRow("k.csv --out s.json") << "k.csv: the file has counts, but not the time";
        QTest::newRow("k.csv --out s.json --period 0") << "--period: must be from 1 ms";
        QTest::newRow("k.csv --out s.json --period 1 --write-share 20") << "--write-share: must be from";
        QTest::newRow("k.csv --out s.json --period 1 --set /cluster/shard=3") << "shards";
        QTest::newRow("k.csv --out s.json --values sums") << "--values: must be per_s, counts";
        QTest::newRow("k.csv --out s.json --key owner") << "--key: there is no column";
        QTest::newRow("k.csv --out s.json --cluster none.txt") << "none.txt: cannot be read";
        QTest::newRow("latin.csv --out s.json") << "latin.csv: line 2";
        QTest::newRow("none.csv --out s.json") << "none.csv: cannot be read";
        QTest::newRow(". --out s.json") << "this is a folder";
    }

    void badInputWritesNothing() {
        QFETCH(QString, message);
        const Program program;
        program.write("k.csv", importSample("key-counts.csv"));
        program.write("latin.csv", "key,reads/s\ncaf\xe9,1\n");
        const Finished done = program.run(("import " + QString(QTest::currentDataTag())).split(' '));
        QCOMPARE(done.status, 2);
        VERIFY_MENTIONS(done.error, message);
        QCOMPARE(program.read("s.json"), "");
        QCOMPARE(program.read("k.csv"), importSample("key-counts.csv"));
    }

    void compressedFilesAndStandardInputAreRead() {
        const Program program;
        const QByteArray log = "key,op\n" + QByteArray("a,read\n").repeated(30000);
        program.write("1.gz", gzipped(log) + gzipped(log));
        program.write("cut.gz", gzipped(log).chopped(30));
        QCOMPARE(program.run({"import", "1.gz", "-", "--period", "10", "--out", "s.json"}, {}, gzipped(log)).error, "");
        QVERIFY(nlohmann::json::parse(program.read("s.json").data())["workload"]["hot_keys"][0]["reads_per_s"] == 9000);
        program.write("more.gz", gzipped(log) + log);
        VERIFY_MENTIONS(program.run({"import", "more.gz", "--period", "10", "--out", "s.json"}).error,
                        "other data after its end");
        const QString cut = program.run({"import", "1.gz", "cut.gz", "--period", "10", "--out", "s.json"}).error;
        QVERIFY2(cut.contains(QRegularExpression(R"(cut\.gz: line \d+: the compressed file is cut off)")),
                 qPrintable(cut));
        VERIFY_MENTIONS(program.run({"import", "1.gz", "./1.gz", "--out", "s.json"}).error, "given twice");
    }

    // Its third line would be refused if it were reached first.
    void aFileThatUnpacksPastTheLimitIsNotRead() {
        const Program program;
        program.write("bomb.gz", gzipped("key,op\na,read\na,peek\n") +
                                     gzipped(QByteArray("a,read\n").repeated(1'000'000)).repeated(150));
        VERIFY_MENTIONS(program.run({"import", "bomb.gz", "--out", "s.json"}).error, "at most 1 GB");
    }

    void explainGivesOptionsThatReadTheSameWay_data() {
        QTest::addColumn<QStringList>("options");
        QTest::newRow("orders.csv") << QStringList{"--key", "tenant_id+hour"};
        QTest::newRow("redis-monitor.txt") << QStringList();
        QTest::newRow("tools/grafana-formatted.csv") << QStringList{"--write-share", "20%"};
        QTest::newRow("tables/psql-counts.txt")
            << QStringList{"--period", "1h", "--write-share", "1", "--key", "room_id"};
        QTest::newRow("tables/twitter-trace.csv") << QStringList{"--period", "10", "--key", "2", "--op", "6"};
        QTest::newRow("tables/log.jsonl") << QStringList{"--period", "20", "--key", "cart"};
        QTest::newRow("tables/partition-counts.csv") << QStringList{"--period", "30"};
    }

    void explainGivesOptionsThatReadTheSameWay() {
        QFETCH(QStringList, options);
        const Program program;
        const QStringList import{"import", importSamplePath(QTest::currentDataTag())};
        const Finished explained = program.run(import + options + QStringList{"--explain", "--out", "none.json"});
        VERIFY_MENTIONS(explained.out, "--format ");
        QCOMPARE(program.read("none.json"), "");
        QCOMPARE(program.run(import + options + QStringList{"--out", "a.json"}).status, 0);
        QCOMPARE(program
                     .run(import + QProcess::splitCommand(QString(explained.out).replace('\'', '"')) +
                          QStringList{"--out", "b.json"})
                     .error,
                 "");
        QCOMPARE(program.read("b.json"), program.read("a.json"));
    }

    void keysRanksCandidates() {
        const Program program;
        const nlohmann::json keys =
            program
                .run({"keys", importSamplePath("orders.csv"), "--candidate", "tenant_id", "--candidate", "order_id",
                      "--query", "tenant_id", "--set", "/cluster/kind=dynamodb", "--set", "/cluster/partitions=32",
                      "--json", "--out", "best.json"})
                .json();
        QVERIFY(keys[0]["key"] == "order_id" && keys[0]["passes"] == true &&
                keys[0]["queries"][0]["needs_index"] == true);
        QVERIFY(keys[1]["passes"] == false && keys[1]["queries"][0]["fan_out"] == 1);
        VERIFY_NEAR(keys[1]["busiest_share"].get<double>(), 700.0 / 1200, 1e-9);
        QCOMPARE(program.run({"check", "best.json"}).status, 0);
        VERIFY_MENTIONS(program.run({"keys", importSamplePath("orders.csv")}).error, "--candidate");
        VERIFY_MENTIONS(program.run({"keys", importSamplePath("orders.csv"), "--candidate", "shop"}).error,
                        R"(no column "shop")");
    }

    void theWorkedExampleRunsAsItIsWritten() {
        const Program program;
        int commands = 0;
        for (const QString& line :
             QString(sourceFile("docs/from-keys-to-a-fix.md")).split('\n').filter(QRegularExpression("^hotlab "))) {
            QStringList arguments = QProcess::splitCommand(line.section('#', 0, 0)).mid(1);
            arguments.replaceInStrings("docs/", QFileInfo(HOTLAB_SOURCE_DIR).absoluteFilePath() + "/docs/");
            QCOMPARE(program.run(arguments).status, line.section("# exit status ", 1).toInt());
            ++commands;
        }
        QCOMPARE(commands, 8);
        const QByteArray plan = program.read("plan.json");
        VERIFY_MENTIONS(
            program.run({"import", importSamplePath("key-rates.csv"), "--like", "plan.json", "--out", "plan.json"})
                .error,
            "would replace the input");
        QCOMPARE(program.read("plan.json"), plan);
    }

    void aRolloutsSummaryTellsFindingsAndThePlanFromAssumptions() {
        const Program program;
        program.write("plan.json", R"({"workload": {"hot_keys": [{"key": "a"}]}, "cluster": {"shards": 7},
                                       "mitigations": {"salt": {"n": 2}}})");
        program.write("log.csv", "key,writes/s\na#0,9000\na#1,1000\n");
        const QString call = "import log.csv --out after.json --set /cluster/shard_ops_per_s=1234";
        const QString rollout = program.run(QProcess::splitCommand(call + " --like plan.json")).out;
        VERIFY_MENTIONS(rollout, "Differences from the plan:\n  - Salt 0 of \"a\" gets up to 90% of the writes");
        QVERIFY(!rollout.section("Assumed:", 1).contains("Salt 0"));
        VERIFY_MENTIONS(rollout, " 7 (the plan's)\n");
        VERIFY_MENTIONS(rollout, " 1234 /s\n");
        QVERIFY(!rollout.contains("template"));
        const QString plain = program.run(QProcess::splitCommand(call)).out;
        VERIFY_MENTIONS(plain, "(the template's)");
        QVERIFY(!plain.contains("the plan"));
    }

    void aPassSaysWhenTheLogHadFailures() {
        const Program program;
        const auto warningsAbout = [&](int failedOf100) {
            QByteArray log = "time,key,op,result,requests\n";
            for (int second = 0; second < 60; ++second) {
                const int failed = second < 30 ? 0 : failedOf100;
                log += QString("%1,a,INCR,ok,%2\n%1,a,INCR,throttled,%3\n")
                           .arg(second)
                           .arg(100 - failed)
                           .arg(failed)
                           .toUtf8();
            }
            program.write("log.csv", log);
            QStringList outputs;
            for (const QString command :
                 {"import log.csv --out s.json", "check s.json", "advise s.json", "keys log.csv --candidate key"}) {
                const Finished done = program.run(QProcess::splitCommand(command));
                outputs.push_back(done.status == 0 ? done.out + done.error : "failed");
            }
            return outputs.filter(QRegularExpression("^failed|In the imported log"));
        };
        QCOMPARE(warningsAbout(0), QStringList());
        QCOMPARE(warningsAbout(40).filter("up to 40% of the requests failed, at 30 s").size(), 3);
    }

    void aFilePastTheLimitIsNotRead() {
        const QTemporaryDir folder;
        QFile file(folder.filePath("huge.csv"));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.resize(1'000'000'001));
        const Finished done = Program().run({"import", file.fileName(), "--out", "s.json"});
        QCOMPARE(done.status, 2);
        VERIFY_MENTIONS(done.error, "at most 1 GB");
    }
};

HOTLAB_SUITE(ImportCommandTest);

} // namespace hotlab::test

#include "import_command_test.moc"
