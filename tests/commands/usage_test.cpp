#include "tests/commands/program.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class UsageTest : public QObject {
    Q_OBJECT
    Program program_;

private slots:
    void initTestCase() {
        program_.write("typo.json", R"({"cluster": {"shard": 4}})");
        program_.write("large.json", "{}" + QByteArray(8'000'000, ' '));
        program_.write("latin.json", "{\"name\": \"caf\xe9\"}");
    }

    void helpListsEachCommandAndEachHasItsOwn() {
        const Finished help = program_.run({"--help"});
        QCOMPARE(help.status, 0);
        for (const QByteArray command : {"presets", "export", "run", "place", "render"}) {
            QVERIFY(help.out.contains("hotlab " + command));
            const Finished own = program_.run({command, "--help"});
            QCOMPARE(own.status, 0);
            QVERIFY(own.out.startsWith("Usage: hotlab " + command));
            QCOMPARE(own.out.contains("--set"), command != "presets");
        }
    }

    void versionIsOneLine() {
        const Finished version = program_.run({"--version"});
        QCOMPARE(version.status, 0);
        QVERIFY(QString(version.out).contains(QRegularExpression(R"(^hotlab \d+\.\d+\.\d+\s*$)")));
    }

    void aFailureGivesItsStatusAndNamesTheCause_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QStringList>("words");
        const auto row = [](const char* arguments, const QStringList& words, int status = 2) {
            QTest::newRow(arguments) << status << words;
        };
        row("rnu viral-post", {"rnu", "no such command", "run"});
        row("run", {"scenario", "Usage: hotlab run"});
        row("run viral-post --jsno", {"jsno", "hotlab run --help"});
        row("run viral-post --from", {"--from"});
        row("run viral-post extra", {"extra"});
        row("presets --set /seed=1", {"set"});
        row("run missing.json", {"missing.json", "no such file or preset"});
        row("run .", {"folder"});
        row("run typo.json", {"typo.json", "/cluster/shard", "\"shards\""});
        row("typo.json", {"typo.json", "/cluster/shard"});
        row("run large.json", {"large.json", "8 MB"});
        row("run latin.json", {"latin.json", "line 1", "UTF-8"});
        row("run viral-post --set /cluster/shards=0", {"viral-post", "/cluster/shards", "1 to 4096"});
        row("run viral-post --from soon", {"--from", "soon"});
        row("run viral-post --from -1", {"--from", "from 0"});
        row("run viral-post --to 2d", {"--to", "run's end"});
        row("run viral-post --from 20 --to 20", {"--from", "before"});
        row("place viral-post", {"key"});
        row("export viral-post", {"--out", "required"});
        row("export viral-post --out nowhere/a.json", {"nowhere/a.json", "cannot be written"}, 1);
        row("export viral-post --out .", {"not a regular file"}, 1);
#ifdef Q_OS_LINUX
        row("viral-post", {"display"}, 1);
#endif
    }
    void aFailureGivesItsStatusAndNamesTheCause() {
        QFETCH(int, status);
        QFETCH(QStringList, words);
        const Finished finished = program_.run(QString(QTest::currentDataTag()).split(' '));
        QCOMPARE(finished.status, status);
        QCOMPARE(finished.out, "");
        for (const QString& word : words)
            VERIFY_MENTIONS(finished.error, word);
    }
};

HOTLAB_SUITE(UsageTest);

} // namespace hotlab::test

#include "usage_test.moc"
