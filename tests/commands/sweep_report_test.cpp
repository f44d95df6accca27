#include "tests/commands/program.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class SweepAndReportTest : public QObject {
    Q_OBJECT
    Program program_;

    Finished sweep(const QString& pointer, const QString& values, const QStringList& more = {}) const {
        return program_.run(QStringList{"sweep", "key.json", "--param", pointer, "--values", values} + more);
    }

private slots:
    void initTestCase() {
        program_.write("key.json", R"({"name": "<b>a|b</b>", "cluster": {"kind": "redis"},)"
                                   R"("workload": {"hot_keys": [{"key": "*k*", "writes_per_s": 10000}]}})");
    }

    void eachPointIsTheRunWithThatValueSet() {
        const QStringList options{"--json", "--from", "20", "--to", "40", "--set", "/cluster/shards=8"};
        const nlohmann::json points = sweep("/mitigations/flush/interval_s", "off,10ms", options).json();
        QCOMPARE(points.size(), 2U);
        QVERIFY(points[0]["value"] == 0 && points[1]["value"] == 0.01);
        for (const nlohmann::json& point : points) {
            const QString set = "/mitigations/flush/interval_s=" + QString::fromStdString(point["value"].dump());
            QVERIFY(point["report"] == program_.run(QStringList{"run", "key.json", "--set", set} + options).json());
        }
    }

    void theCsvHasARowForEachValue() {
        const QStringList lines =
            QString(sweep("/workload/hot_keys/0/writes_per_s", "1k,10k", {"--from", "30"}).out).trimmed().split('\n');
        QCOMPARE(lines.size(), 3);
        QVERIFY(lines[1].startsWith("1000,healthy,"));
        QVERIFY(lines[2].startsWith("10000,hot_key,"));
        const qsizetype failed = lines[0].split(',').indexOf("writes_failed_share");
        QCOMPARE(lines[2].split(',').value(failed).toDouble(), 1); // Redis answers nothing in time
        QCOMPARE(lines[2].count(','), lines[0].count(','));
    }

    void usersTextStaysTextInTheCsv() {
        const QStringList lines =
            QString(sweep("/mitigations/salt/separator", QString("'=1+1','a,\\u0022b'").replace('\'', '"')).out)
                .split('\n');
        QVERIFY(lines.value(1).startsWith("'=1+1,"));
        QVERIFY(lines.value(2).startsWith(R"("a,""b",)"));
    }

    void aBadValueIsRefusedBeforeAnyRun() {
        const Finished refused = sweep("/mitigations/salt/n", "1,2,many");
        QCOMPARE(refused.status, 2);
        QCOMPARE(refused.out, "");
        for (const char* words : {"key.json", "/mitigations/salt/n", "a whole number from 1", "many"})
            VERIFY_MENTIONS(refused.error, words);
        QCOMPARE(sweep("/mitigations/salt/m", "1").status, 2);
        QCOMPARE(sweep("/duration_s", "60,10", {"--from", "30"}).status, 2);
    }

    void aChangeThatOverridesTheSweepIsNoted() {
        const Finished swept =
            program_.run({"sweep", "viral-post", "--param", "/workload/hot_keys/0/writes_per_s", "--values", "1"});
        QCOMPARE(swept.status, 0);
        QVERIFY(swept.error.contains("only the starting value"));
    }

    void aReportLinksThePicturesBesideIt() {
        QCOMPARE(program_.run({"report", "key.json", "--out", "my (1).md"}).status, 0);
        const QString page = program_.read("my (1).md");
        for (const char* words : {R"(# Design review: \<b\>a\|b\</b\>)", R"(| \*k\* | 0 | 10k |)",
                                  "**What fails.** Hot key", "| Verdict | Hot key | Healthy |",
                                  "(my%20%281%29-before.png)", "**Its price.**", "## Checklist", "## Assumptions"})
            QVERIFY2(page.contains(words), qPrintable(words + page));
        QVERIFY(!QString(page).remove(QRegularExpression("\n    .*")).contains("*k*")); // but in code
        QVERIFY(program_.read("my (1)-before.png").startsWith("\x89PNG"));
        QVERIFY(program_.read("my (1)-after.png").startsWith("\x89PNG"));
        QVERIFY(program_.read("my (1)-after.png") != program_.read("my (1)-before.png"));
    }

    void htmlAndPdfAreOneFileEach() {
        const Program program;
        program.write("key.json", program_.read("key.json").replace("*k*", "*k*<b>"));
        for (const char* name : {"r.html", "r.PDF"})
            QCOMPARE(program.run({"report", "key.json", "--out", name}).status, 0);
        QCOMPARE(program.folder().entryList(QDir::Files).size(), 3);
        const QString html = program.read("r.html");
        QCOMPARE(html.count("<img src=\"data:image/png;base64,"), 2);
        QCOMPARE(html.count("<img"), 2);
        for (const char* words : {"Design review: &lt;b&gt;a|b&lt;/b&gt;", "SALTED = {&quot;*k*&lt;b&gt;&quot;}",
                                  "<table", "☑", "What to alarm on"})
            VERIFY_MENTIONS(html, words);
        QVERIFY(!html.contains("<b>"));
        QVERIFY(program.read("r.PDF").startsWith("%PDF"));
        QCOMPARE(program.read("r.PDF").count("/Subtype /Image"), 2);
    }

    void onlyTheChecklistsQuestionsGetABox() {
        const Program program;
        for (const char* name : {"r.md", "r.html", "r.pdf"})
            QCOMPARE(program.run({"report", "viral-post", "--engine", "fluid", "--out", name}).status, 0);
        const QString markdown = program.read("r.md");
        const QString html = program.read("r.html");
        QVERIFY(markdown.contains("- [x] "));
        QCOMPARE(html.count("☑"), markdown.count("- [x] "));
        QCOMPARE(html.count("☐"), markdown.count("- [ ] "));
    }

    void aReportOfAnyOtherEndingIsRefused() {
        const Finished refused = program_.run({"report", "key.json", "--out", "r.docx"});
        QCOMPARE(refused.status, 2);
        VERIFY_MENTIONS(refused.error, ".html, .pdf or .md");
        QVERIFY(!program_.folder().exists("r.docx"));
    }

    void aReportKeepsToTheBounds() {
        QCOMPARE(program_.run({"report", "key.json", "--out", "b.md", "--keep-order", "--max-at-risk", "0"}).status, 0);
        QVERIFY(program_.read("b.md").contains("No safe fix within your bounds"));
        QVERIFY(program_.read("b.md").contains("at most 0 writes at risk"));
        QVERIFY(program_.read("b-run.png").startsWith("\x89PNG"));
    }

    void aReportThatCannotBeMadeSaysWhy() {
        QCOMPARE(program_.run({"report", "key.json", "--out", "c.md", "--fix", "99"}).status, 2);
        QCOMPARE(program_.read("c.md"), "");
        const Finished failed = program_.run({"report", "key.json", "--out", "no/such/folder.md"});
        QCOMPARE(failed.status, 1);
        QVERIFY(failed.error.contains("no/such/folder.md"));
    }
};

HOTLAB_SUITE(SweepAndReportTest);

} // namespace hotlab::test

#include "sweep_report_test.moc"
