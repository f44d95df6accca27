#include "tests/commands/program.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class ExportCommandsTest : public QObject {
    Q_OBJECT
    Program program_;

private slots:
    void theSeriesHoldTheRunsFigures() {
        program_.write("one.json", R"({"workload": {"hot_keys": [{"key": "=1+1", "writes_per_s": 10000}]},
                                       "cluster": {"shards": 1}})");
        const QStringList rows = QString(program_.run({"series", "one.json"}).out).trimmed().split('\n');
        QCOMPARE(rows.size(), 601);
        const auto last = [&](const char* column) {
            return rows.constLast().split(',').at(rows[0].split(',').indexOf(column));
        };
        QCOMPARE(last("time_s"), "59.95");
        VERIFY_NEAR(last("writes_failed_share").toDouble(), 0.5, 0.001); // twice what the shard serves
        VERIFY_NEAR(last("shard_0_load").toDouble(), 2, 0.1);
        VERIFY_NEAR(last("writes_p50_ms").toDouble(), 2000, 100); // the timeout
        QCOMPARE(last("reads_p50_ms"), "");
        QCOMPARE(last("overloading_name"), "'=1+1");
        QCOMPARE(program_.run({"series", "one.json", "--out", "one.csv"}).status, 0);
        QCOMPARE(program_.read("one.csv").trimmed(), rows.join('\n').toUtf8());
    }

    void aPlotsFormatIsItsEnding() {
        QCOMPARE(program_.run({"plot", "viral-post", "--out", "a.PNG"}).status, 0);
        QVERIFY(program_.read("a.PNG").startsWith("\x89PNG"));
        QCOMPARE(
            program_.run({"plot", "viral-post", "--plot", "latency", "--pin", "flash-sale", "--out", "a.pdf"}).status,
            0);
        QVERIFY(program_.read("a.pdf").startsWith("%PDF"));
    }

    void aPlotThatIsRefusedLeavesTheOldFile() {
        program_.write("old.png", "old");
        const Finished unknown = program_.run({"plot", "viral-post", "--plot", "lag", "--out", "old.png"});
        QCOMPARE(unknown.status, 2);
        VERIFY_MENTIONS(unknown.error, "heatmap, failing, reads, latency");
        QCOMPARE(program_.read("old.png"), "old");
        QVERIFY(program_.run({"plot", "viral-post", "--out", "a.svg"}).error.contains(".png or .pdf"));
    }

    void allPresetsAreWrittenAsEachIsAlone() {
        QCOMPARE(program_.run({"presets", "--out", "all/of/them"}).status, 0);
        QCOMPARE(program_.run({"export", "kafka-lag", "--out", "alone.json"}).status, 0);
        QCOMPARE(program_.read("all/of/them/kafka-lag.json"), program_.read("alone.json"));
        QCOMPARE(program_.run({"presets", "--out", "alone.json"}).status, 1);
    }
};

HOTLAB_SUITE(ExportCommandsTest);

} // namespace hotlab::test

#include "export_commands_test.moc"
