#include "model/base/input_error.h"
#include "model/file/scenario_file.h"
#include "model/lesson/homework.h"
#include "model/lesson/marking.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QDir>

namespace hotlab::test {

/// The poll has 10,000 votes a second. Half an interval's votes are at risk on average, and the challenge on page 4
/// allows 500, so an interval passes up to 0.1 s. On page 1 a shard takes half of the votes: answer 1.
class MarkingTest : public QObject {
    Q_OBJECT

    static nlohmann::json pollFile() {
        return nlohmann::json::parse(sourceFile("tests/data/homework/poll.json").toStdString());
    }

    static SharedLesson lessonIn(const nlohmann::json& file) { return readScenario(file.dump()).lesson; }

    static Work flushEvery(const nlohmann::json& intervalS) {
        return {.lesson = "A live poll", .page = 4, .set = {{"/mitigations/flush/interval_s", intervalS}}};
    }

    static Work answerOf(std::size_t answer) { return {.lesson = "A live poll", .page = 1, .answer = answer}; }

    static std::vector<Mark> marked(const std::vector<Work>& work, const nlohmann::json& file = pollFile()) {
        return marksOf({{"a.json", readHandIn(writeHandIn({"Ada", work}))}}, {{lessonIn(file)}, {}});
    }

    /// "1+ 4-": the page, and whether it passes, fails or is not marked (?).
    static QString resultsOf(const std::vector<Mark>& marks) {
        QStringList results;
        for (const Mark& mark : marks)
            results.push_back(QString::number(mark.page.value_or(0)) +
                              "-+?"[mark.passes ? static_cast<int>(*mark.passes) : 2]);
        return results.join(' ');
    }

    static QString whyOf(const Mark& mark) { return QString::fromStdString(mark.why); }

    static std::string fingerprintAt(const SharedLesson& lesson, std::size_t page) {
        LessonWalk walk(lesson);
        walk.goTo(page - 1);
        return fingerprintOf(walk);
    }

    static QString refusalOf(const std::function<void()>& act) {
        try {
            act();
        } catch (const InputError& error) {
            return error.what();
        }
        return {};
    }

private slots:
    void anAttemptPassesWhereTheFormulaSaysSo() {
        for (const double intervalS : {0.03, 0.0625, 0.095, 0.105, 0.2, 1.0})
            QCOMPARE(resultsOf(marked({answerOf(1), flushEvery(intervalS)})),
                     10'000 * intervalS / 2 <= 500 ? "1+ 4+" : "1+ 4-");
        VERIFY_MENTIONS(whyOf(marked({flushEvery(0.2)}).back()), "“Few at risk”: it gives 1,000");
        VERIFY_MENTIONS(whyOf(marked({flushEvery(0)}).back()), "“Under 0.1% fail”");
    }

    void whatIsNotAnsweredFails() {
        QCOMPARE(resultsOf(marked({})), "1- 4-");
        QCOMPARE(whyOf(marked({answerOf(1)}).back()), "Not answered.");
        QCOMPARE(resultsOf(marked({answerOf(0), flushEvery(0.05)})), "1- 4+");
    }

    void onlyTheFreeControlsAreTakenFromAHandIn() {
        Work work = flushEvery(0.05);
        work.set["/cluster/shards"] = 8; // the value that it has anyway
        VERIFY_MENTIONS(whyOf(marked({work}).back()), "/cluster/shards: the challenge does not unlock");
        const std::vector<nlohmann::json> sets{{{"/workload", {{"writes_per_s", 1}}}}, {{"/lesson/steps", 1}}, 7};
        for (const nlohmann::json& set : sets) {
            work.set = set;
            QCOMPARE(resultsOf(marked({answerOf(1), work})), "1+ 4-");
        }
        for (const nlohmann::json& value : std::vector<nlohmann::json>{-1, 1e300, "fast", nullptr})
            QCOMPARE(resultsOf(marked({answerOf(1), flushEvery(value)})), "1+ 4-");
        QCOMPARE(resultsOf(marked({answerOf(2)})), "1- 4-");
    }

    void listingEveryAnswerEarnsNothing() {
        QCOMPARE(resultsOf(marked({answerOf(0), answerOf(1), flushEvery(0.05), flushEvery(1)})), "1- 4-");
    }

    void whoeverDidAPresetAndItsCopyIsMarkedOnTheCopy() {
        const AnswerKey key{{}, {{"poll", lessonIn(pollFile())}}};
        for (const std::size_t answer : {0, 1}) {
            const Work inPreset{.lesson = "poll", .answer = 1 - answer};
            QCOMPARE(resultsOf(marksOf({{"a", {"Ada", {inPreset, answerOf(answer)}}}}, key)),
                     answer == 1 ? "1+ 4-" : "1- 4-");
        }
    }

    void aLookAtTheSolutionIsToldAndChangesNoMark() {
        Work work = flushEvery(0.0625);
        work.sawSolution = true;
        const std::vector<Mark> marks =
            marksOf({{"a", {"Ada", {work}}}, {"b", {"Bo", {flushEvery(0.0625)}}}}, {{lessonIn(pollFile())}, {}});
        QCOMPARE(resultsOf(marks), "1- 4+ 1- 4+");
        QVERIFY(whyOf(marks[1]).contains("looked at the solution") && !whyOf(marks[3]).contains("solution"));
    }

    void aPageThatHasChangedIsNotMarked_data() {
        QTest::addColumn<QString>("pointer");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("results");
        const auto row = [](const char* pointer, const char* value, const char* results) {
            QTest::newRow(pointer) << pointer << value << results;
        };
        row("/lesson/question/answers/0/text", "\"All\"", "1? 4+");
        row("/lesson/steps/1/goals/1/claims/~1flush~1unflushed_writes/1", "400", "1+ 4?");
        row("/workload/hot_keys/0/writes_per_s", "9000", "1? 4?");
        row("/lesson/steps/1/to_s", "30", "1+ 4?");
        // What students never saw may be mended afterwards.
        row("/lesson/question/answers/0/why", "\"Another reason.\"", "1+ 4+");
        row("/lesson/steps/1/solution/~1mitigations~1flush~1interval_s", "0.07", "1+ 4+");
        row("/lesson/steps/0/text", "\"Add them up.\"", "1+ 4+");
    }
    void aPageThatHasChangedIsNotMarked() {
        QFETCH(const QString, pointer);
        QFETCH(const QString, value);
        const SharedLesson theirs =
            readScenario(writeScenario(copyForStudents(readScenario(pollFile().dump())))).lesson;
        std::vector<Work> work{answerOf(1), flushEvery(0.05)};
        for (Work& its : work)
            its.fingerprint = fingerprintAt(theirs, its.page);
        nlohmann::json edited = pollFile();
        edited[nlohmann::json::json_pointer(pointer.toStdString())] = nlohmann::json::parse(value.toStdString());
        QTEST(resultsOf(marked(work, edited)), "results");
    }

    void aPageThatHasMovedIsNotMarkedUntilItIsAnsweredAgain() {
        Work work = flushEvery(0.05);
        work.fingerprint = fingerprintAt(lessonIn(pollFile()), 4);
        nlohmann::json longer = pollFile();
        longer["lesson"]["steps"].insert(longer["lesson"]["steps"].begin(), nlohmann::json{{"text", "One more."}});
        QCOMPARE(resultsOf(marked({work}, longer)), "1- 5?");
        VERIFY_MENTIONS(whyOf(marked({work}, longer).back()), "moved. The student had it as page 4");
        QCOMPARE(resultsOf(marked({flushEvery(0.05)}, longer)), "1- 5- 4?");
        Work again = work;
        again.page = 5;
        QCOMPARE(resultsOf(marked({work, again}, longer)), "1- 5+");
    }

    void lessonsThatCannotBeToldApartOrHaveNoAnswersAreRefused() {
        nlohmann::json other = pollFile();
        other["lesson"]["story"] = "Another poll.";
        VERIFY_MENTIONS(refusalOf([&] { marksOf({}, {{lessonIn(pollFile()), lessonIn(other)}, {}}); }), "two of the");
        const SharedLesson theirs = copyForStudents(readScenario(pollFile().dump())).lesson;
        VERIFY_MENTIONS(refusalOf([&] { marksOf({}, {{theirs}, {}}); }), "students' copy");
        QCOMPARE(resultsOf(marked({{.lesson = "Unknown", .answer = 0}})), "1- 4- 0?");
    }

    void theStudentsCopyStartsWhereTheLessonDoes() {
        nlohmann::json file = pollFile();
        file["lesson"]["callout"]["text"] = file["lesson"]["working"] = "A secret";
        const Scenario leftAtTheSolution =
            readScenario(file.dump(), std::array<std::string, 1>{"/mitigations/flush/interval_s=0.0625"});
        const QString text = QString::fromStdString(writeScenario(copyForStudents(leftAtTheSolution)));
        for (const char* secret : {"0.0625", "secret", "\"right\"", "solution"})
            QVERIFY2(!text.contains(secret), secret);
        QString withAnAnswer = text;
        withAnAnswer.replace(R"("text": "Half")", R"("text": "Half", "right": true)");
        VERIFY_MENTIONS(refusalOf([&] { readScenario(withAnAnswer.toStdString()); }), "students' copy");
    }

    /// By its name or its /name, with the fingerprints of its copy for students.
    void everyPresetsOwnAnswersPass() {
        AnswerKey key;
        HandIn handIn{"Ada", {}};
        for (const QFileInfo& file : QDir(HOTLAB_SOURCE_DIR "/presets").entryInfoList({"*.json"})) {
            const Scenario preset = readScenario(contentsOf(file.filePath()).toStdString());
            key.presets.emplace_back(file.baseName().toStdString(), preset.lesson);
            const SharedLesson theirs = readScenario(writeScenario(copyForStudents(preset))).lesson;
            const std::vector<LessonStep> pages = LessonWalk(preset.lesson).pages();
            for (std::size_t index = 0; index < pages.size(); ++index) {
                const LessonStep& page = pages[index];
                Work work{index == 0 ? key.presets.back().first : preset.start.name, index + 1,
                          fingerprintAt(theirs, index + 1)};
                const std::vector<Answer> answers = page.question.value_or(Question()).answers;
                if (!answers.empty())
                    work.answer = std::ranges::find(answers, true, &Answer::right) - answers.begin();
                for (const Assignment& value : page.solution)
                    std::visit([&](const auto& plain) { work.set[value.pointer] = plain; }, value.value);
                if (asksSomething(page))
                    handIn.work.push_back(work);
            }
        }
        const std::vector<Mark> marks = marksOf({{"a", handIn}}, key);
        QCOMPARE(marks.size(), handIn.work.size());
        QVERIFY(marks.size() > key.presets.size());
        for (const Mark& mark : marks)
            QVERIFY2(mark.passes == true, (mark.lesson + ": " + mark.why).c_str());
    }

    /// Never edit these files: students have such hand-ins, and their fingerprints must still match.
    void aHandInOfEachReleaseIsStillMarked() {
        const QFileInfoList files = QDir(HOTLAB_SOURCE_DIR "/tests/data/homework").entryInfoList({"hand-in-*.json"});
        QVERIFY(!files.isEmpty());
        for (const QFileInfo& file : files) {
            const HandIn handIn = readHandIn(contentsOf(file.filePath()).toStdString());
            QVERIFY(!handIn.work.back().fingerprint.empty());
            QCOMPARE(resultsOf(marked(handIn.work)), "1+ 4+");
        }
    }

    void aBadHandInIsRefusedWithItsCause() {
        const std::initializer_list<std::pair<const char*, const char*>> files{
            {"key,writes", "not valid JSON"},
            {"[]", "not a hand-in"},
            {R"({"workload": {}})", "a scenario"},
            {R"({"hand_in": 2, "later": 1})", "newer Hotlab"},
            {R"({"hand_in": 1, "student": " "})", "/student"},
            {R"({"hand_in": 1, "student": "a", "work": [{"lesson": "x", "page": 0}]})", "/work/0/page"},
            {R"({"hand_in": 1, "student": "a", "work": [{"lesson": "x", "page": 1, "answer": -1}]})", "/answer"},
            {R"({"hand_in": 1, "student": "a", "work": [{"lesson": "x", "page": 1, "passes": true}]})", "/passes"}};
        for (const auto& file : files)
            VERIFY_MENTIONS(refusalOf([&] { readHandIn(file.first); }), file.second);
    }
};

HOTLAB_SUITE(MarkingTest);

} // namespace hotlab::test

#include "marking_test.moc"
