#include "tests/commands/program.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class HomeworkCommandsTest : public QObject {
    Q_OBJECT

    static QByteArray handInOf(const char* student, const char* lesson, int answer) {
        const nlohmann::json work{{"lesson", lesson}, {"page", 1}, {"answer", answer}};
        return QByteArray::fromStdString(
            nlohmann::json{{"hand_in", 1}, {"student", student}, {"work", nlohmann::json::array({work})}}.dump());
    }

    static void writePoll(const Program& hotlab) {
        hotlab.write("poll.json", sourceFile("tests/data/homework/poll.json"));
    }

private slots:
    void oneBadFileStopsNoOtherAndANameStaysText() {
        const Program hotlab;
        writePoll(hotlab);
        hotlab.write("a.json", handInOf("=1+1, Zoë", "A live poll", 1));
        hotlab.write("b.json", "\xef\xbb\xbf" + handInOf("\x1b[2JBo", "A live poll", 0));
        hotlab.write("essay.txt", "Dear teacher");
        const QStringList call{"mark", "essay.txt", "a.json", "gone.json", "b.json", "--lesson", "poll.json"};
        const auto rows = hotlab.run(call + QStringList{"--json", "--out", "marks.csv"}).json();
        nlohmann::json passes;
        for (const auto& row : rows)
            passes.push_back(row.at("passes"));
        QCOMPARE(passes.dump().c_str(), "[null,true,false,null,false,false]");
        const QStringList lines = QString(hotlab.read("marks.csv")).split('\n');
        VERIFY_MENTIONS(lines.at(1), "essay.txt: not valid JSON");
        QVERIFY2(lines.at(2).startsWith("\"'=1+1, Zoë\",A live poll,1,true,"), qPrintable(lines.at(2)));
        const Finished table = hotlab.run(call);
        QCOMPARE(table.status, 0);
        VERIFY_MENTIONS(table.out, "Zoë (a.json): 1 of 2 passed");
        QVERIFY(!table.out.contains('\x1b'));
    }

    void aBadFileIsCalledNotMarkedOnce() {
        const Program hotlab;
        hotlab.write("essay.txt", "Dear teacher");
        const QString table = hotlab.run({"mark", "essay.txt"}).out;
        QCOMPARE(table.count("not marked", Qt::CaseInsensitive), 1);
        VERIFY_MENTIONS(table, "not valid JSON");
    }

    void aPresetNeedsNoLessonFile() {
        const Program hotlab;
        hotlab.write("a.json", handInOf("Ada", "flash-sale", 0));
        const auto rows = hotlab.run({"mark", "a.json", "--json"}).json();
        const auto preset = nlohmann::json::parse(sourceFile("presets/flash-sale.json").toStdString());
        QCOMPARE(rows.size(), 1);
        QVERIFY(rows[0]["passes"] == preset["lesson"]["question"]["answers"][0].value("right", false));
        // Whoever left out a preset that was set has not answered it.
        QCOMPARE(
            hotlab.run({"mark", "a.json", "--lesson", "flash-sale", "--lesson", "choosing-n", "--json"}).json().size(),
            3);
    }

    void neitherTheAnswersNorAHandInAreWrittenOver() {
        const Program hotlab;
        writePoll(hotlab);
        hotlab.write("a.json", handInOf("Ada", "A live poll", 1));
        QCOMPARE(hotlab.run({"export", "poll.json", "--for-students", "--out", "./poll.json"}).status, 2);
        for (const char* out : {"poll.json", "a.json"})
            QCOMPARE(hotlab.run({"mark", "a.json", "--lesson", "poll.json", "--out", out}).status, 2);
        QCOMPARE(hotlab.read("poll.json"), sourceFile("tests/data/homework/poll.json"));
        QCOMPARE(hotlab.read("a.json"), handInOf("Ada", "A live poll", 1));
    }

    void theStudentsCopyIsRenderedAndPrintedButMarksNobody() {
        const Program hotlab;
        writePoll(hotlab);
        QCOMPARE(hotlab.run({"export", "poll.json", "--for-students", "--out", "theirs.json"}).status, 0);
        QCOMPARE(hotlab.run({"render", "theirs.json", "--page", "1", "--out", "page.png"}).status, 0);
        QCOMPARE(hotlab.run({"handout", "theirs.json", "--out", "theirs.pdf"}).status, 0);
        hotlab.write("a.json", handInOf("Ada", "A live poll", 1));
        VERIFY_MENTIONS(hotlab.run({"mark", "a.json", "--lesson", "theirs.json"}).error, "students' copy");
        VERIFY_MENTIONS(hotlab.run({"run", "a.json"}).error, "hotlab mark");
    }

    void aPresetsLinkIsItsName() {
        const Program hotlab;
        const QStringList call{"link", "viral-post", "--site", "https://example.org/lab/#old"};
        QCOMPARE(hotlab.run(call + QStringList{"--page", "3"}).out,
                 "https://example.org/lab/#preset=viral-post&page=3\n");
        VERIFY_MENTIONS(hotlab.run(call + QStringList{"--set", "/cluster/shards=9"}).out, "/lab/#scenario=");
        VERIFY_MENTIONS(hotlab.run({"link", "viral-post", "--site", "example.org"}).error, "https://");
    }
};

HOTLAB_SUITE(HomeworkCommandsTest);

} // namespace hotlab::test

#include "homework_commands_test.moc"
