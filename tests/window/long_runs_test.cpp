#include "model/base/limits.h"
#include "model/scenario/profile.h"
#include "tests/window/driver.h"
#include "views/panels/scrubber.h"
#include "views/pictures/picture_tabs.h"
#include "views/plots/plots_card.h"
#include "views/style/theme.h"

#include <QtWidgets>

namespace hotlab::test {

class LongRunsTest : public QObject {
    Q_OBJECT

    static Scenario withMostHotKeys(Scenario scenario) {
        std::vector<HotKey>& keys = scenario.start.families[0].workload.hotKeys;
        while (keys.size() < limits::hotKeys)
            keys.push_back({"hot:" + std::to_string(keys.size()), 5, 10});
        return scenario;
    }

    static Scenario withMostChanges(Scenario scenario) {
        while (scenario.changes.size() < limits::changes) {
            const auto count = static_cast<double>(scenario.changes.size());
            scenario.changes.push_back({count * 0.005, 0, {{"/workload/writes_per_s", 6000 + count}}});
        }
        return scenario;
    }

    static Scenario withCurves(Scenario day) {
        std::vector<ProfileStep> steps(1440);
        for (std::size_t minute = 0; minute < steps.size(); ++minute)
            steps[minute] = {60.0 * static_cast<double>(minute), 1, minute % 2 == 0 ? 1 : 0.9};
        day.start.families[0].workload.hotKeys[0].profile = profileOf(steps);
        return day;
    }

    static void workThrough(Driver& user) {
        for (const char* button : {"pin", "more", "view:ring"})
            user.click(button);
        user.type("/mitigations/salt/n", "4");
        QCOMPARE(user.text("tile:compared:/store/widest_fan_out", "value"), "+3×");
        QVERIFY(user.find("pathNames")->accessibleDescription().startsWith("post:24#0"));
        user.click("undo");
        QCOMPARE(user.figure("fan_out"), 1);
        QCOMPARE(user.window().size(), QSize(1280, 720));
    }

private slots:
    void aSlowRunShowsProgressAndANewerEditAbandonsIt() {
        Driver user;
        Lab* lab = user.window().lab();
        const Scenario quick = user.scenario();
        QVERIFY(!user.find("progress")->isVisible());
        std::vector<std::size_t> drawnHotKeys;
        connect(lab->runner(), &Runner::drawingReady, this, [&](const DrawingPtr& drawing) {
            drawnHotKeys.push_back(drawing->scenario().start.families[0].workload.hotKeys.size());
        });
        // Ten million steps of a key: seconds on any machine, and the bar shows after 0.15 s.
        lab->document()->edit(withMostChanges(withMostHotKeys(quick)), "A long run");
        QTRY_VERIFY_WITH_TIMEOUT(user.find("progress")->isVisible(), 60'000);
        QVERIFY(user.find<QProgressBar>("progress")->value() < 100);
        user.click("undo");
        QCOMPARE(drawnHotKeys, std::vector<std::size_t>{1});
        QVERIFY(!user.find("progress")->isVisible());
    }

    void aDragOverLongCurvesShowsADraftAndThenTheWholeRun_data() {
        QTest::addColumn<bool>("letsGo");
        QTest::newRow("let go") << true;
        QTest::newRow("held still") << false;
    }

    void aDragOverLongCurvesShowsADraftAndThenTheWholeRun() {
        QFETCH(bool, letsGo);
        Driver user({"/duration_s=1d"});
        Lab* lab = user.window().lab();
        lab->document()->edit(withCurves(user.scenario()), "Curves");
        user.settle();
        QStringList notes;
        connect(lab->runner(), &Runner::drawingReady, this,
                [&] { notes.push_back(user.find<QLabel>("checking")->text()); });

        emit lab->intents()->beginDrag();
        emit lab->intents()->setValue(fieldAt("/mitigations/salt/n"), 4.0);
        QTRY_VERIFY_WITH_TIMEOUT(!notes.empty(), 60'000); // letting go would drop a draft that has yet to start
        if (letsGo)
            emit lab->intents()->endDrag();
        user.settle();
        QCOMPARE(notes.count("draft…"), 1);
        QCOMPARE(notes.front(), "draft…");
        QVERIFY(lab->runner()->drawing()->isOf(lab->scenario()));
        QVERIFY(lab->runner()->drawing()->isJudged() || !letsGo);
        QCOMPARE(lab->scenario().start.families[0].workload.hotKeys[0].profile->size(), 1440U);
        QCOMPARE(lab->runner()->drawing()->scenario().start.families[0].mitigations.salt.n, 4);
    }

    void aDragThatOvertakesASlowRunShowsADraftWhichIsNotPinned() {
        Driver user;
        Lab* lab = user.window().lab();
        const Scenario quick = user.scenario();
        std::vector<DrawingPtr> drawings;
        connect(lab->runner(), &Runner::drawingReady, &user.window(),
                [&](const DrawingPtr& drawing) { drawings.push_back(drawing); });
        emit lab->intents()->beginDrag();
        lab->document()->edit(withMostChanges(withMostHotKeys(quick)), "A long run");
        QTRY_VERIFY_WITH_TIMEOUT(user.find("progress")->isVisible(), 60'000);
        lab->document()->edit(quick, "A short run");
        user.click("pin");
        QCOMPARE(drawings.size(), 2U);
        QVERIFY(drawings.front()->stage == Drawing::Stage::Draft && drawings.front()->scenario() == quick);
        QVERIFY(drawings.back()->isOf(quick));
        QVERIFY(user.window().pictures()->plots()->pinned()->isOf(quick));
    }

    void aPresentationShowsNoDraft() {
        Driver user({"/duration_s=1d"});
        Lab* lab = user.window().lab();
        Scenario day = withCurves(user.scenario());
        day.lesson = {};
        lab->open(day, "curves");
        lab->playback()->setPlaying(false);
        user.press(&user.window(), Qt::Key_F5);
        std::vector<Drawing::Stage> stages;
        connect(lab->runner(), &Runner::drawingReady, &user.window(),
                [&](const DrawingPtr& drawing) { stages.push_back(drawing->stage); });
        emit lab->intents()->beginDrag();
        emit lab->intents()->setValue(fieldAt("/mitigations/salt/n"), 4.0);
        user.settle();
        QCOMPARE(stages.size(), 1U);
        QVERIFY(stages.front() != Drawing::Stage::Draft);
    }

    // It goes on, turns back and jumps.
    void aDragShowsTheStopThatItReachesWhateverWasRunAhead() {
        Driver user;
        Lab* lab = user.window().lab();
        auto* slider = user.find<QSlider>("/mitigations/salt/n", "slider");
        std::vector<int> shown;
        connect(lab->runner(), &Runner::drawingReady, &user.window(), [&](const DrawingPtr& drawing) {
            shown.push_back(drawing->scenario().start.families[0].mitigations.salt.n);
        });
        slider->setSliderDown(true);
        const std::vector<int> salts{2, 3, 4, 3, 2, 7, 8};
        for (const int n : salts) {
            slider->setSliderPosition(n - 1);
            user.settle();
            QVERIFY(lab->runner()->drawing()->isOf(lab->scenario()));
            QCOMPARE(lab->runner()->moment().report.store.widestFanOut, n);
        }
        slider->setSliderDown(false);
        user.settle();
        shown.erase(std::unique(shown.begin(), shown.end()), shown.end());
        QCOMPARE(shown, salts);
    }

    void theWindowWorksWithTheMostHotKeys() {
        Driver user;
        user.window().lab()->document()->edit(withMostHotKeys(user.scenario()), "Hot keys");
        workThrough(user);
    }

    void theWindowWorksWithTheMostChanges() {
        Driver user;
        user.window().lab()->document()->edit(withMostChanges(user.scenario()), "Changes");
        workThrough(user);
        // The changes' marks leave the timeline in sight.
        const QImage timeline = user.find("scrubber")->grab().toImage();
        QCOMPARE(timeline.pixel(dynamic_cast<Scrubber*>(user.find("scrubber"))->pointOfTime(15)), theme().accent.rgb());
    }
};

HOTLAB_SUITE(LongRunsTest);

} // namespace hotlab::test

#include "long_runs_test.moc"
