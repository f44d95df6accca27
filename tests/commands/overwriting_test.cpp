#include "tests/commands/program.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class OverwritingTest : public QObject {
    Q_OBJECT

    static constexpr const char* hot = R"({"workload": {"hot_keys": [{"key": "k", "writes_per_s": 10000}]}})";

private slots:
    void noCommandWritesOverItsInput_data() {
        QTest::addColumn<QString>("arguments");
        for (const char* arguments :
             {"series my.png --out my.png", "report my.png --out my.png --force", "render my.png --out my.png",
              "plot my.png --out my.png", "import my.png --out my.png", "series my.png --out sub/../my.png",
              "series my.png --out link.png", "series link.png --out my.png",
              "plot viral-post --pin my.png --out my.png", "render viral-post --pin link.png --out ./my.png",
              "report my.png --out page.md --force"})
            QTest::newRow(arguments) << arguments;
    }
    void noCommandWritesOverItsInput() {
        QFETCH(QString, arguments);
        const Program program;
        program.write("my.png", hot); // a scenario, under a name that every command would write to
        QVERIFY(program.folder().mkdir("sub"));
        for (const char* link : {"link.png", "page-after.png"})
            program.link("my.png", link);
        const Finished refused = program.run(arguments.split(' '));
        QCOMPARE(program.read("my.png"), hot);
        QCOMPARE(refused.status, 2);
        VERIFY_MENTIONS(refused.error, "would replace the input");
    }

    void aScenarioIsStillEditedInPlace() {
        const Program program;
        program.write("my.json", hot);
        QCOMPARE(program.run({"export", "my.json", "--set", "/seed=7", "--out", "my.json"}).status, 0);
        QCOMPARE(program.run({"advise", "my.json", "--out", "my.json"}).status, 0);
        QVERIFY(program.read("my.json").contains(R"("seed": 7)"));
        QVERIFY(program.run({"run", "my.json", "--json", "--from", "30"}).json()["verdict"]["kind"] == "healthy");
    }

    void anEditedPresetIsReplacedOnlyByForce() {
        const Program program;
        for (int time = 0; time < 2; ++time)
            QCOMPARE(program.run({"presets", "--out", "all"}).status, 0);
        const QByteArray stock = program.read("all/kafka-lag.json");
        program.write("all/kafka-lag.json", hot);
        QVERIFY(program.folder().remove("all/viral-post.json"));
        const Finished refused = program.run({"presets", "--out", "all"});
        QCOMPARE(refused.status, 2);
        VERIFY_MENTIONS(refused.error, "kafka-lag.json");
        VERIFY_MENTIONS(refused.error, "--force");
        QCOMPARE(program.read("all/kafka-lag.json"), hot);
        QVERIFY(!program.folder().exists("all/viral-post.json"));
        QCOMPARE(program.run({"presets", "--out", "all", "--force"}).status, 0);
        QCOMPARE(program.read("all/kafka-lag.json"), stock);
    }

    void aUsersPictureIsReplacedOnlyByForce() {
        const Program program;
        program.write("my.json", hot);
        program.write("r-before.png", "mine");
        program.write("r.md", "![My own sketch](r-before.png)");
        const Finished refused = program.run({"report", "my.json", "--out", "r.md"});
        QCOMPARE(refused.status, 2);
        VERIFY_MENTIONS(refused.error, "r-before.png");
        QCOMPARE(program.read("r-before.png"), "mine");
        QVERIFY(program.read("r.md").contains("sketch") && !program.folder().exists("r-after.png"));
        QCOMPARE(program.run({"report", "my.json", "--out", "r.md", "--force"}).status, 0);
        QVERIFY(program.read("r-before.png").startsWith("\x89PNG"));
    }

    /// A healthy scenario's report has one picture, and the other's has two.
    void aReportIsExportedAgainWhicheverPicturesItHad() {
        const Program program;
        program.write("hot.json", hot);
        program.write("healthy.json", "{}");
        for (const char* scenario : {"hot.json", "hot.json", "healthy.json", "hot.json", "healthy.json"}) {
            const Finished done = program.run({"report", scenario, "--out", "my (1).md"});
            QVERIFY2(done.status == 0, qPrintable(done.error));
        }
        QCOMPARE(program.folder().entryList({"*.png"}).size(), 3);
    }

    void renderKeepsNoRecoveryCopy() {
        const Program program;
        QCOMPARE(program.run({"render", "viral-post", "--set", "/seed=7", "--out", "a.png"}).status, 0);
        QVERIFY(!program.home().exists("Hotlab/Hotlab/recovery"));
    }
};

HOTLAB_SUITE(OverwritingTest);

} // namespace hotlab::test

#include "overwriting_test.moc"
