#include "model/file/scenario_file.h"
#include "model/lesson/figures.h"
#include "model/lesson/walk.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QDir>

namespace hotlab::test {

/// Every claim of every preset. Its bounds come from the arithmetic that the page shows as its working.
class PresetLessonsTest : public QObject {
    Q_OBJECT

    static QStringList presets() { return QString(sourceFile("presets/order.txt")).simplified().split(' '); }
    static Scenario preset(const QString& name) {
        return readScenario(sourceFile("presets/" + name + ".json").toStdString());
    }
    static Figures figuresOf(const Scenario& scenario, Span span, EngineChoice engine = EngineChoice::Auto) {
        return Figures(reportOn(*simulate(scenario, {.engine = engine}), span));
    }
    static bool solves(const Scenario& attempt, const LessonWalk& walk) {
        const Figures figures = figuresOf(attempt, walk.span());
        return std::ranges::none_of(walk.page().goals,
                                    [&](const Goal& goal) { return figures.firstUnmet(goal.claims) != nullptr; });
    }

    /// Returns how many rows there are.
    static int addPages(bool (*wanted)(const LessonStep&)) {
        QTest::addColumn<QString>("name");
        QTest::addColumn<std::size_t>("page");
        int rows = 0;
        for (const QString& name : presets()) {
            const LessonWalk walk(preset(name).lesson);
            for (std::size_t page = 0; page < walk.pages().size(); ++page)
                if (wanted(walk.pages()[page])) {
                    QTest::addRow("%s, page %zu", qPrintable(name), page + 1) << name << page;
                    ++rows;
                }
        }
        return rows;
    }

private slots:
    void everyPresetHasAWholeLesson() {
        QCOMPARE(presets().size(), QDir(HOTLAB_SOURCE_DIR "/presets").entryList({"*.json"}).size());
        for (const QString& name : presets()) {
            const Scenario scenario = preset(name);
            QVERIFY2(scenario.lesson && scenario.start.name.size() < 38, qPrintable(name));
            const Lesson& lesson = *scenario.lesson;
            QVERIFY2(!lesson.theme.empty() && !lesson.summary.empty() && !lesson.takeaway.empty(), qPrintable(name));
            QVERIFY2(lesson.opening.question && !lesson.opening.claims.empty(), qPrintable(name));
            for (const Answer& answer : lesson.opening.question->answers)
                QVERIFY2(!answer.why.empty(), qPrintable(name));
            for (const LessonStep& step : lesson.steps)
                QVERIFY2(!step.claims.empty() || !step.goals.empty(), step.title.c_str());
        }
    }

    void anExportKeepsEachLessonWhole() {
        for (const QString& name : presets()) {
            const Scenario scenario = preset(name);
            QVERIFY2(readScenario(writeScenario(scenario)) == scenario, qPrintable(name));
        }
    }

    void claimsHold_data() {
        addPages([](const LessonStep& page) { return !page.claims.empty(); });
    }
    void claimsHold() {
        QFETCH(const QString, name);
        QFETCH(const std::size_t, page);
        LessonWalk walk(preset(name).lesson);
        walk.goTo(page);
        // The window shows the fluid run first.
        for (const EngineChoice engine : {EngineChoice::Fluid, EngineChoice::Auto}) {
            const Figures figures = figuresOf(walk.scenario(), walk.span(), engine);
            for (const Claim& claim : walk.page().claims)
                QVERIFY2(
                    figures.meets(claim),
                    (figures.format("/engine") + ": " + claim.figure + " is " + figures.format(claim.figure)).c_str());
        }
    }

    void theVerdictsThatTheFirstReleaseClaimedAreStillListed() {
        int claims = 0;
        for (const QFileInfo& file : QDir(HOTLAB_SOURCE_DIR "/tests/data/saved/0.1.0").entryInfoList(QDir::Files)) {
            LessonWalk walk(readScenario(contentsOf(file.filePath()).toStdString()).lesson);
            for (std::size_t page = 0; page < walk.pages().size(); ++page) {
                walk.goTo(page);
                const auto claim = std::ranges::find(walk.page().claims, "/verdict/kind", &Claim::figure);
                if (claim == walk.page().claims.end())
                    continue;
                ++claims;
                QVERIFY2(figuresOf(walk.scenario(), walk.span(), EngineChoice::Fluid).meets(*claim),
                         qPrintable(file.fileName()));
            }
        }
        QVERIFY(claims > 10);
    }

    void challengesStartUnsolvedAndCanBeSolved_data() {
        QVERIFY(addPages([](const LessonStep& page) { return !page.goals.empty(); }) >= 5);
    }
    void challengesStartUnsolvedAndCanBeSolved() {
        QFETCH(const QString, name);
        QFETCH(const std::size_t, page);
        LessonWalk walk(preset(name).lesson);
        walk.goTo(page);
        QVERIFY(!solves(walk.scenario(), walk));
        const Scenario solution = withValues(walk.scenario(), walk.page().solution, walk.page());
        QVERIFY(keepsToControls(solution, walk.scenario(), walk.page()));
        QVERIFY(solves(solution, walk));
    }

    void thePathTakesFiftyMinutesAsTheTeachersPageSays() {
        const QString manual = sourceFile("docs/teaching.md");
        double minutes = 0;
        int stops = 0;
        for (const QString& name : presets())
            if (const double its = preset(name).lesson->pathMinutes; its > 0) {
                const QString row = QString("| %1–%2 | `%3` |").arg(minutes).arg(minutes + its).arg(name);
                QVERIFY2(manual.contains(row), qPrintable(row));
                minutes += its;
                ++stops;
            }
        QCOMPARE(minutes, 50);
        QVERIFY(stops >= 6 && stops <= 8);
    }

    void theClassHasAtMost38PagesWithItsRecap() {
        std::size_t pages = 1;
        for (const QString& name : presets()) {
            LessonWalk walk(preset(name).lesson);
            walk.keepToClass(true);
            pages += walk.lesson()->pathMinutes > 0 ? walk.route().size() : 0;
        }
        QVERIFY2(pages <= 38, qPrintable(QString::number(pages)));
        QVERIFY(QString(sourceFile("docs/teaching.md")).contains(QString("%1 pages").arg(pages)));
    }

    void everyComparisonHasAName() {
        for (const QString& name : presets()) {
            LessonWalk walk(preset(name).lesson);
            for (std::size_t page = 0; page < walk.pages().size(); ++page) {
                walk.goTo(page);
                QVERIFY2(page == takeawayPageOf(*walk.lesson()) ||
                             walk.baseline().has_value() != walk.page().compareName.empty(),
                         qPrintable(QString("%1, page %2").arg(name).arg(page + 1)));
            }
        }
    }

    void theManualsExampleIsTrue() {
        const QString example = QString(sourceFile("docs/lessons.md")).section("```json\n", 1, 1).section("```", 0, 0);
        LessonWalk walk(readScenario(example.toStdString()).lesson);
        for (std::size_t page = 0; page < walk.pages().size(); ++page) {
            walk.goTo(page);
            QVERIFY(!figuresOf(walk.scenario(), walk.span()).firstUnmet(walk.page().claims));
        }
        QVERIFY(!solves(walk.scenario(), walk));
        QVERIFY(solves(withValues(walk.scenario(), walk.page().solution, walk.page()), walk));
    }
};

HOTLAB_SUITE(PresetLessonsTest);

} // namespace hotlab::test

#include "preset_lessons_test.moc"
