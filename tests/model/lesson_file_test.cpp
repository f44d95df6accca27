#include "model/base/input_error.h"
#include "model/file/scenario_file.h"
#include "model/lesson/authoring.h"
#include "model/lesson/evidence.h"
#include "model/lesson/figure_names.h"
#include "model/lesson/figures.h"
#include "model/lesson/walk.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class LessonFileTest : public QObject {
    Q_OBJECT

    /// 10,000 writes a second to one key, on shards that serve 5,000.
    static std::string withSteps(const QString& steps) {
        return R"({"workload": {"hot_keys": [{"key": "k", "writes_per_s": 10000}]},)"
               R"("lesson": {"story": "s", "takeaway": "t", "steps": [)" +
               steps.toStdString() + "]}}";
    }

    /// Steps 1 to 4 have 2, 4, 8 and 8 salts. Step 2 is not in class.
    static SharedLesson saltingLesson() {
        return readScenario(
                   withSteps(
                       R"({"text": "a", "set": {"/mitigations/salt/n": 2}},)"
                       R"({"title": "Four", "text": "b", "set": {"/mitigations/salt/n": 4}, "in_class": false},)"
                       R"({"text": "c", "set": {"/mitigations/salt/n": 8}},)"
                       R"({"text": "d", "set": {"/seed": 7}, "to_s": 20, "compare_with": 1, "compare_name": "with 2 salts"})"))
            .lesson;
    }

    static int saltsIn(const Scenario& scenario) { return scenario.start.families[0].mitigations.salt.n; }

private slots:
    void aPageComparesWithTheStepThatItNamesOverItsOwnSpan() {
        LessonWalk walk(saltingLesson());
        walk.goTo(4);
        const LessonWalk::Baseline baseline = walk.baseline().value();
        QCOMPARE(saltsIn(baseline.scenario), 2);
        QCOMPARE(baseline.name, "with 2 salts");
        QCOMPARE(baseline.span.toS, 20);

        Report now;
        now.load.max = 0.5;
        Report then;
        then.load.max = 9;
        const BaselineFigures figures{Figures(then), baseline.name};
        const std::vector<Tile> tiles = figureTiles({"/load/max", "/load/mean"}, Figures(now), &figures, {});
        QCOMPARE(tiles[0].detail, "was 900% with 2 salts");
        QCOMPARE(tiles[1].detail, "same as with 2 salts");
    }

    void aVerdictIsRedOnlyWhenSomethingIsPastItsLimit() {
        Report report;
        report.verdict.kind = VerdictKind::HotKey;
        for (const double load : {0.9, 1.8}) {
            report.worst.load = load;
            QCOMPARE(figureTiles({"/verdict/kind"}, Figures(report), nullptr, {}).front().alarming, load > 1);
        }
    }

    void oneRunIsComparedAcrossTwoSpansAndNeverWithItself() {
        LessonWalk walk(
            readScenario(withSteps(R"({"text": "a", "to_s": 20}, {"text": "b", "compare_with": 2})")).lesson);
        walk.goTo(1);
        QCOMPARE(walk.spanNote(), "Figures cover 15 to 20 s; those on the page before, 45 to 60 s.");
        walk.goTo(2);
        QVERIFY(!walk.baseline());
    }

    void aClassSkipsAStepButStillBuildsOnItAndNamesIt() {
        LessonWalk walk(saltingLesson());
        walk.goTo(3);
        QCOMPARE(walk.baseline().value().name, "on the page before");
        walk.keepToClass(true);
        QCOMPARE(walk.route(), (std::vector<std::size_t>{0, 1, 3, 4, 5}));
        QCOMPARE(walk.place(), 2U);
        QCOMPARE(walk.baseline().value().name, "in “Four”");
        QCOMPARE(saltsIn(walk.baseline().value().scenario), 4);
    }

    void reorderedStepsKeepTheirScenariosAndWhatTheyReferTo() {
        Lesson lesson = *saltingLesson();
        lesson.takeawayStep = 3;
        std::vector<std::size_t> order{1, 2, 3, 4};
        do {
            const Lesson moved = withStepsInOrder(lesson, order);
            for (std::size_t step = 1; step <= order.size(); ++step) {
                QVERIFY(scenarioOfStep(moved, step) == scenarioOfStep(lesson, order[step - 1]));
                QVERIFY(controlsOf(moved.steps[step - 1]) == controlsOf(lesson.steps[order[step - 1] - 1]));
            }
            const auto last = std::ranges::find(moved.steps, "d", &LessonStep::text);
            QCOMPARE(moved.steps.at(last->compareWith.value() - 1).text, "a");
            QCOMPARE(moved.steps.at(moved.takeawayStep.value() - 1).text, "c");
        } while (std::ranges::next_permutation(order).found);

        const Lesson shortened = withStepsInOrder(lesson, {2, 4});
        QCOMPARE(saltsIn(scenarioOfStep(shortened, 2)), 8);
        QVERIFY(!shortened.takeawayStep && shortened.steps[1].compareWith == 2U &&
                shortened.steps[1].compareName.empty());
    }

    void everyFigureHasANameOfItsOwnThatReadsBack() {
        const Scenario scenario = readScenario(R"({"workload": {"hot_keys": [{"key": "{views}"}, {"key": "b"}]}})");
        std::vector<std::string> figures;
        for (const Figure& figure : figureTable())
            for (std::size_t entry = 0; entry < (figure.list().empty() ? 1U : 2U); ++entry)
                figures.push_back(FigureAt{&figure, entry}.pointer());
        const FigureNames names(scenario.start, figures);
        QCOMPARE(names.withNames("{views} is at {/load/max}"), "{views} is at {Hottest shard}");
        for (const std::string& figure : figures) {
            const std::string text = "{views} {" + figure + "}";
            QVERIFY2(names.withNames(text).find("{/") == std::string::npos, figure.c_str());
            QCOMPARE(names.withPointers(names.withNames(text)), text);
        }
    }

    void aMessageForATeacherNamesPagesAndSettingsInWords() {
        const FigureNames names({});
        QCOMPARE(names.inTeachersWords("step 2, /lesson/steps/1/solution: /mitigations/salt/n: must be 1 / 2", {}),
                 "Page 3, solution: Salts, N: must be 1 / 2");
        QCOMPARE(names.inTeachersWords("/lesson/story: needs some text", {}), "Page 1, text: needs some text");
        Lesson lesson;
        lesson.takeaway = "Comes before the last challenge";
        lesson.steps.resize(2);
        lesson.steps.back().diagnosis = true;
        QCOMPARE(names.inTeachersWords("step 2, /lesson/steps/1/text: is empty", lesson), "Page 4, text: is empty");
    }

    void anyStateBecomesAPageThatAFileGivesBack() {
        const Scenario origin = readScenario(withSteps(R"({"text": "t"})"));
        const std::vector<std::vector<std::string>> states{
            {"/mitigations/salt/n=4", "/cluster/kind=redis"},
            {R"(/workload/hot_keys/1={"key": "another"})"},
            {"/mitigations/salt/n=2", R"(/changes=[{"at_s": 9, "set": {"/mitigations/salt/n": 8}}])"}};
        for (const std::vector<std::string>& settings : states) {
            const Scenario state = readScenario(withSteps(R"({"text": "t"})"), settings);
            Lesson lesson = *origin.lesson;
            lesson.steps = {stepShowing(state, lesson.origin)};
            lesson.steps.front().text = "t";
            LessonWalk walk(
                readScenario(writeScenario({origin.start, {}, {std::make_shared<const Lesson>(lesson)}})).lesson);
            walk.goTo(1);
            QVERIFY(walk.scenario().start == state.start && walk.scenario().changes == state.changes);
        }
    }

    void aLessonFromBeforePicturesShowsItsRingAndTheFiguresOfItsText() {
        LessonWalk walk(readScenario(withSteps(R"({"text": "{/load/max} {/writes/p99_ms}", "ring": true})")).lesson);
        walk.goTo(1);
        QCOMPARE(walk.page().picture, "ring");
        QCOMPARE(tileFiguresOf(walk.page()), (std::vector<std::string>{"/load/max", "/writes/p99_ms"}));
        walk.goTo(2);
        QVERIFY(walk.visibility() == Visibility::Nothing); // the takeaway stands alone, and not over the last failure
    }

    void aBrokenStepIsNamedWithItsField_data() {
        QTest::addColumn<QString>("fields");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* fields, const char* message) { QTest::newRow(fields) << fields << message; };
        row(R"("titel": "x")", R"(/titel: unknown field; did you mean "title"?)");
        row(R"("picture": "pie")", "/picture: must be one of plots, heatmap, flow");
        row(R"("picture": "sweep")", "/picture: a sweep needs a slider");
        row(R"("tiles": ["/load/maxx"])", "/tiles: /load/maxx: unknown field");
        row(R"("callout": {"text": "c", "at_s": 61})", "/callout/at_s: must be within");
        row(R"("plot_from_s": 30, "plot_to_s": 20)", "/plot_to_s: must be after");
        row(R"("title": 3)", "/title: must be text");
        row(R"("compare_with": 3)", "/compare_with: must be a step's number, from 1 to 2, or 0 for the first page");
        row(R"("compare_with": 0.5)", "/compare_with: must be a step's number");
        row(R"("compare_with": -1)", "/compare_with: must be a step's number");
        row(R"("compare_with": "first")", "/compare_with: must be a step's number");
        row(R"("compare_name": 1)", "/compare_name: must be text");
        row(R"("in_class": 0)", "/in_class: must be true or false");
        row(R"("reset": "yes")", "/reset: must be true or false");
        row(R"("set": {"/mitigations/salt/n": 0})", "/set: /mitigations/salt/n: must be a whole number");
        row(R"("set": {"/workload/hot_keys/1/salted": true})",
            "/set: /workload/hot_keys/1/salted: there is no such hot key");
        row(R"("set": {"/mitigations/salt/n": 9999, "/mitigations/salt/top_keys": 9999})", "/set: /mitigations/salt/n");
        row(R"("changes": [{"at_s": 1, "set": {"/seed": 2}}])", "/changes: /changes/0/set: /seed: cannot change");
        row(R"("controls": ["/cluster/shard"])", R"(/controls: /cluster/shard: unknown field; did you mean)");
        row(R"("working": "{/load/maxx}")", R"(/working: /load/maxx: unknown field; did you mean "/load/max"?)");
        // The brace is escaped, since moc would count a lone brace inside a raw string.
        row(R"("working": "\u007b/load/max")", "/working: a figure that starts with {/ needs a closing }");
        row(R"("working": "{/hot_keys/1/fan_out}")", "/working: /hot_keys/1/fan_out: there is no such hot key");
        row(R"("to_s": 61)", "/to_s: must be above 0 and within the run's 60 s");
        row(R"("from_s": 60)", "/from_s: must be before");
        row(R"("claims": {"/load/max": [2, 1]})", "/claims: /load/max: must be [least, most]");
        row(R"("claims": {"/load/max": "high"})", "/claims: /load/max: is a number");
        row(R"("claims": {"/verdict/kind": [0, 1]})", "/claims: /verdict/kind: must be text");
        row(R"("question": {"text": "q", "answers": [{"text": "a"}, {"text": "b"}]})", "/question/answers: needs");
        row(R"("diagnosis": true)", "/question: a diagnosis needs a question");
        row(R"("goals": [{"text": "g", "claims": {"/load/max": [0, 1]}}])", "/controls: a challenge must list");
        row(R"("controls": ["/seed"], "goals": [{"text": "g"}])", "/goals/0/claims: a goal needs a claim");
        row(R"("controls": ["/seed"], "goals": [{"text": "g", "claims": {"/load/max": [0, 1]}}],)"
            R"("solution": {"/cluster/shards": 2})",
            "/solution: /cluster/shards is not among");
    }
    void aBrokenStepIsNamedWithItsField() {
        QFETCH(const QString, fields);
        QFETCH(const QString, message);
        QString said;
        try {
            readScenario(withSteps(R"({"text": "fine"}, {"text": "x", )" + fields + "}"));
        } catch (const InputError& error) {
            said = error.what();
        }
        QVERIFY2(said.startsWith("step 2, /lesson/steps/1" + message), qPrintable(said));
    }

    void aLessonPastALimitIsRefused() {
        const QString step = R"({"text": "x"})";
        QCOMPARE(readScenario(withSteps(QStringList(100, step).join(','))).lesson->steps.size(), 100U);
        QVERIFY_THROWS_EXCEPTION(InputError, readScenario(withSteps(QStringList(101, step).join(','))));
        QVERIFY_THROWS_EXCEPTION(InputError,
                                 readScenario(withSteps(QString(R"({"text": "%1"})").arg(QString(2049, 'x')))));
    }

    void stepsBuildOnOneAnotherUntilAReset() {
        LessonWalk walk(readScenario(withSteps(R"({"text": "a", "set": {"/mitigations/salt/n": 4}},)"
                                               R"({"text": "b", "set": {"/cluster/shards": 8}},)"
                                               R"({"text": "c", "reset": true, "set": {"/seed": 7}})"))
                            .lesson);
        const auto saltsAndShardsOn = [&](std::size_t page) {
            walk.goTo(page);
            return QPoint(walk.scenario().start.families[0].mitigations.salt.n, walk.scenario().start.cluster.shards);
        };
        QCOMPARE(saltsAndShardsOn(2), QPoint(4, 8));
        QCOMPARE(saltsAndShardsOn(3), QPoint(1, 16));
        QCOMPARE(saltsAndShardsOn(1), QPoint(4, 16));
    }

    void aLessonKeepsItsOwnScenarioThroughEditsAndOverrides() {
        const std::string file = withSteps(R"({"text": "a"})");
        const Scenario edited = readScenario(file, std::vector<std::string>{"/cluster/shards=3"});
        const Scenario reopened = readScenario(writeScenario(edited));
        QCOMPARE(reopened.start.cluster.shards, 3);
        QVERIFY(reopened.lesson == readScenario(file).lesson);
        QCOMPARE(LessonWalk(reopened.lesson).scenario().start.cluster.shards, 16);
    }

    void figuresAreWrittenWithTheirUnitsAndOtherBracesStay() {
        Report report;
        report.load.max = 1.8;
        report.writes.p99Ms = 2000;
        report.store.readsPerS = 1400;
        report.units.bill.usd = 6570;
        QCOMPARE(Figures(report).fill("{views} {/load/max} {/writes/p99_ms} {/store/reads_per_s} "
                                      "{/dynamodb/usd_per_month} {/shards/9/load}"),
                 "{views} 180% 2 s 1,400 $6,570 –");
    }

    void anAttemptMayChangeOnlyTheFreeControls() {
        LessonStep challenge;
        challenge.controls = {"/mitigations/salt/n"};
        const Scenario start{{}, {{5, 0, {{"/workload/writes_per_s", 9000.0}}}}};
        Scenario attempt = start;
        attempt.start.families[0].mitigations.salt.n = 4;
        QVERIFY(keepsToControls(attempt, start, challenge));
        QVERIFY(!keepsToControls({attempt.start, {}}, start, challenge));
        attempt.start.cluster.shards = 99;
        QVERIFY(!keepsToControls(attempt, start, challenge));
    }

    void symptomsShowTheFailuresAndNameNothing() {
        const auto run = simulate(readScenario(withSteps("")));
        QVERIFY(!seriesOf(*run).hotSpells.empty());
        const Series symptoms = symptomsIn(seriesOf(*run));
        QVERIFY(symptoms.hotSpells.empty());
        VERIFY_NEAR(symptoms.backgroundFailedShare.back(), 0.5, 0.03);
        QVERIFY(scenarioOf(*unlabelledRun(*run)).start.families[0].workload.hotKeys.empty());
    }
};

HOTLAB_SUITE(LessonFileTest);

} // namespace hotlab::test

#include "lesson_file_test.moc"
