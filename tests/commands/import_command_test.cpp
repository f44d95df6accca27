#include "tests/commands/program.h"
#include "tests/support/importing.h"
#include "tests/support/suites.h"

#include <QStringEncoder>

#include <QRegularExpression>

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
