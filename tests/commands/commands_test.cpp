#include "tests/commands/program.h"
#include "tests/support/cases.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QStringEncoder>

namespace hotlab::test {

class CommandsTest : public QObject {
    Q_OBJECT
    Program program_;

private slots:
    void initTestCase() {
        // One key at twice a shard's limit from 30 s on.
        program_.write("hot key.json",
                       R"({"workload": {"hot_keys": [{"key": "<b>%1{}\u001b", "writes_per_s": 1000}]},)"
                       R"("changes": [{"at_s": 30, "set": {"/workload/hot_keys/0/writes_per_s": 10000}}]})");
    }

    void presetsAreListedInTeachingOrder() {
        QStringList listed;
        for (const QString& line : QString(program_.run({"presets"}).out).trimmed().split('\n'))
            listed.push_back(line.section(' ', 0, 0));
        QCOMPARE(listed, QString(sourceFile("presets/order.txt")).simplified().split(' '));
        QCOMPARE(listed.first(), "viral-post");
    }

    void anExportOpensAgainToTheSameRun() {
        QCOMPARE(program_.run({"export", "viral-post", "--set", "/mitigations/salt/n=4", "--out", "a.json"}).status, 0);
        const Finished direct = program_.run({"run", "viral-post", "--set", "/mitigations/salt/n=4", "--json"});
        QCOMPARE(direct.status, 0);
        QCOMPARE(direct.error, "");
        QCOMPARE(program_.run({"run", "a.json", "--json"}).out, direct.out);
        QVERIFY(program_.run({"run", "viral-post", "--json"}).out != direct.out);
    }

    void aRefusedExportLeavesTheOldFile() {
        program_.write("old.json", "{}");
        QCOMPARE(program_.run({"export", "old.json", "--set", "/seed=x", "--out", "old.json"}).status, 2);
        QCOMPARE(program_.read("old.json"), "{}");
    }

    void filesAsWindowsSavesThemReadTheSame() {
        for (const auto encoding : {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
            QStringEncoder encode(encoding, QStringEncoder::Flag::WriteBom);
            program_.write("saved.json", encode(QString("{\r\n\"name\": \"café\" // note\r\n}\r\n")));
            QCOMPARE(program_.run({"export", "saved.json", "--out", "clean.json"}).error, "");
            QVERIFY(program_.read("clean.json").contains("\"name\": \"café\""));
        }
    }

    void theReportCoversTheSpanAsked() {
        const auto writes = [&](const QString& from, const QString& to) {
            return program_.run({"run", "hot key.json", "--json", "--from", from, "--to", to}).json()["writes"];
        };
        VERIFY_NEAR(writes("0", "30")["failed_share"], 0, 0.001);
        VERIFY_NEAR(writes("40s", "1 min")["failed_share"], 0.5, 0.01);
        VERIFY_NEAR(writes("29.97", "30.03")["per_s"], 5500, 1200);
    }

    void theReportHasEveryFixedName() {
        const nlohmann::json report = program_.run({"run", "hot key.json", "--json"}).json().flatten();
        for (const std::string group : {"", "/background", "/hot_keys/0"})
            for (const char* op : {"/reads", "/writes"})
                for (const char* figure : {"/per_s", "/failed_share", "/p50_ms", "/p99_ms"})
                    QVERIFY(report.at(group + op + figure).is_number());
        for (const char* pointer :
             {"/hot_keys/0/shards_reached", "/store/reads_per_s", "/store/writes_per_s", "/store/fan_out",
              "/store/backlog", "/cache/hit_share", "/flush/unflushed_writes", "/shards/15/load",
              "/shards/15/failed_share", "/load/max", "/load/mean", "/dynamodb/read_units_per_s",
              "/dynamodb/write_units_per_s", "/dynamodb/usd_per_month", "/dynamodb/table_load"})
            QVERIFY2(report.at(pointer).is_number(), pointer);
        QVERIFY(report.at("/hot_keys/0/key") == "<b>%1{}\x1b");
        QVERIFY(report.at("/verdict/kind") == "hot_key");
        QVERIFY(report.at("/verdict/text").is_string());
    }

    void theTableGivesTheVerdictAndKeepsAKeyAsText() {
        const QByteArray table = program_.run({"run", "hot key.json", "--from", "40"}).out;
        for (const char* part : {"hot_key: ", "<b>%1{}\\x1b", "200%", "50%"})
            QVERIFY2(table.contains(part), table.constData());
        QVERIFY(!table.contains('\x1b'));
    }

    void placeAgreesWithTheRealSystems_data() {
        QTest::addColumn<QByteArray>("text");
        for (const QString& file : QDir(HOTLAB_SOURCE_DIR "/tests/data/placement").entryList(QDir::Files))
            for (const nlohmann::json& vectors : dataFile("placement/" + file))
                QTest::newRow(vectors["cluster"].dump().c_str()) << QByteArray::fromStdString(vectors.dump());
    }
    void placeAgreesWithTheRealSystems() {
        QFETCH(QByteArray, text);
        const auto vectors = nlohmann::json::parse(text.toStdString());
        program_.write("cluster.json", QByteArray::fromStdString(R"({"cluster": )" + vectors["cluster"].dump() + "}"));
        QStringList arguments{"place", "cluster.json", "--json", "--"};
        for (const nlohmann::json& known : vectors["keys"])
            arguments.push_back(QString::fromStdString(known["key"]));
        const nlohmann::json placed = program_.run(arguments).json();
        QCOMPARE(placed.size(), vectors["keys"].size());
        for (std::size_t index = 0; index < placed.size(); ++index)
            for (const auto& [name, value] : vectors["keys"][index].items())
                QVERIFY2(placed[index][name] == value, placed[index].dump().c_str());
    }

    void aKeyMayLookLikeAnOption() {
        const Finished placed = program_.run({"place", "viral-post", "--", "--help", "post:42"});
        QCOMPARE(placed.status, 0);
        QVERIFY(QString(placed.out).contains(QRegularExpression(R"(\n--help .*\npost:42 +-?\d+ +3\s*$)")));
    }
};

HOTLAB_SUITE(CommandsTest);

} // namespace hotlab::test

#include "commands_test.moc"
