#include "tests/support/suites.h"
#include "tests/window/driver.h"

#include <QtWidgets>
#include <qcustomplot.h>

namespace hotlab::test {

class EnginesTest : public QObject {
    Q_OBJECT

private slots:
    void aDragShowsTheFluidRunAndTheEventsRunFollowsOnTheSameScales() {
        Driver user;
        QCOMPARE(user.text("engine"), "Engine: fluid");
        user.click("view:plots");
        Lab* lab = user.window().lab();
        emit lab->intents()->beginDrag();
        user.type("/mitigations/salt/n", "64");
        QCOMPARE(user.text("engine"), "Engine: fluid…");
        QCOMPARE(user.text("checking"), "checking…");
        QVERIFY(!lab->runner()->isBusy());
        const auto scales = [&] {
            QList<double> tops;
            for (const char* plot : {"symptomPlot", "readsPlot", "extraPlot"})
                tops.push_back(user.find<QCustomPlot>(plot)->yAxis->range().upper);
            return tops;
        };
        const QList<double> before = scales();

        emit lab->intents()->endDrag();
        user.window().waitUntilDrawn();
        QCOMPARE(user.text("engine"), "Engine: events");
        QCOMPARE(lab->runner()->moment().report.engine, Engine::Events);
        QCOMPARE(scales(), before);
        QCOMPARE(user.text("checking"), "");
    }

    void theUserChoosesTheEngine() {
        Driver user({"/mitigations/salt/n=64"});
        user.click("moreFigures");
        user.pickFromMenu("engine", {"engine:fluid"});
        QCOMPARE(user.text("engine"), "Engine: fluid");
        user.drag("/mitigations/salt/n", 4);
        user.pickFromMenu("engine", {"engine:events"});
        QCOMPARE(user.text("engine"), "Engine: events");
        QCOMPARE(user.find("verdict")->accessibleDescription(), "healthy");

        user.type("/workload/hot_keys/0/writes_per_s", "100M");
        QCOMPARE(user.text("engine"), "Engine: fluid");
        VERIFY_MENTIONS(user.text("notice"), "follows at most 500M attempts");
    }

    void aRunThatIsPinnedEarlyGetsItsEventsRunToo() {
        Driver user;
        emit user.window().lab()->intents()->beginDrag();
        user.type("/mitigations/salt/n", "64");
        user.click("pin");
        emit user.window().lab()->intents()->endDrag();
        user.window().waitUntilDrawn();
        QCOMPARE(user.text("tile:compared:/reads/failed_share", "value"), "same");
    }

    void furtherCausesAreOneClickAway() {
        Driver user;
        QCOMPARE(user.text("why"), "Why?");
        user.drag("/mitigations/salt/n", 64);
        QCOMPARE(user.find("verdict")->accessibleDescription(), "fan-out");
        QCOMPARE(user.text("why"), "Why? (2 causes)");
        user.click("why");
        VERIFY_MENTIONS(user.text("causes"), "Fan-out. Each read fetches");
        VERIFY_MENTIONS(user.text("causes"), "Undersized. The 16 shards are at");
    }

    void theListOfCausesClosesOnEscapeOrAClickElsewhere() {
        Driver user;
        user.click("why");
        QVERIFY(QApplication::activePopupWidget());
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Escape);
        QVERIFY(!QApplication::activePopupWidget());
        user.click("why");
        QVERIFY(QApplication::activePopupWidget());
        QTest::mouseClick(QApplication::activePopupWidget(), Qt::LeftButton, {}, {-20, -20});
        QVERIFY(!QApplication::activePopupWidget());
    }

    void aCalmMomentLeadsToTheNextIncident() {
        Driver user({"/changes=[]", "/duration_s=1d", "/workload/hot_keys/0/writes_per_s=100",
                     "/workload/hot_keys/0/profile=[[20000,70],[20005,1],[50000,70],[50005,1]]"});
        for (const double incidentS : {20000, 50000, 20000}) {
            QCOMPARE(user.find("verdict")->accessibleDescription(), "healthy");
            VERIFY_MENTIONS(user.text("nextIncident"), "Next of 2");
            user.click("nextIncident");
            VERIFY_NEAR(user.window().lab()->runner()->moment().timeS, incidentS + 3, 3);
            QCOMPARE(user.find("verdict")->accessibleDescription(), "hot key");
            QVERIFY(!user.find("nextIncident")->isVisible());
            user.seek(incidentS + 2000);
        }
        user.type("/workload/hot_keys/0/writes_per_s", "1");
        QVERIFY(!user.find("nextIncident")->isVisible());
    }

    // A shard serves 5,000 a second, so the key takes 90% of one, and twice that for five seconds.
    void aBusyMomentLeadsToTheFailuresInItsIncident() {
        Driver user({"/changes=[]", R"(/workload={"hot_keys": [{"key": "k", "writes_per_s": 4500}]})",
                     "/workload/hot_keys/0/profile=[[45,2],[50,1]]"});
        QCOMPARE(user.find("verdict")->accessibleDescription(), "hot key");
        QCOMPARE(user.text("nextIncident"), "Show failures");
        user.click("nextIncident");
        VERIFY_NEAR(user.window().lab()->runner()->moment().timeS, 48, 3);
        QVERIFY(!user.find("nextIncident")->isVisible());
        user.seek(30);
        user.type("/workload/hot_keys/0/writes_per_s", "2200");
        user.seek(48);
        QCOMPARE(user.find("verdict")->accessibleDescription(), "hot key");
        QVERIFY(!user.find("nextIncident")->isVisible());
    }

    // The spike starts with the change, inside a frame of 144 s. A capped key's refusals are no failures.
    void failuresRightAfterAChangeAreShownInALongRun() {
        Driver user({"/duration_s=1d", R"(/workload={"hot_keys": [{"key": "bot", "writes_per_s": 100, "cap_per_s": 10},
                     {"key": "k", "writes_per_s": 1000, "profile": [[36010, 2], [36015, 1]]}]})",
                     R"(/changes=[{"at_s": 36010, "set": {"/workload/hot_keys/1/writes_per_s": 4400}}])"});
        user.seek(50000);
        QCOMPARE(user.text("nextIncident"), "Show failures");
        user.click("nextIncident");
        const Span shown = user.window().lab()->runner()->moment().report.span;
        QVERIFY(shown.fromS < 36013 && shown.toS > 36013);
        QVERIFY(!user.find("nextIncident")->isVisible());
    }

    // Rates miss that a spell of refusals of large writes outlasts the retries.
    void failuresThatOnlyEventsFindReplaceAHealthyVerdict() {
        Driver user({"/changes=[]", "/duration_s=20000", "/cluster/kind=dynamodb", "/client/max_attempts=4",
                     "/client/backoff_ms=1000",
                     R"(/workload={"item_bytes": 300000, "hot_keys": [{"key": "k", "writes_per_s": 2.5}]})"});
        QCOMPARE(user.text("engine"), "Engine: events");
        QVERIFY(!user.window().lab()->runner()->drawing()->incidents.empty());
    }

    void lostWritesHaveAPlotOfTheirOwn() {
        Driver user({"/mitigations/flush/interval_s=10",
                     R"(/changes=[{"at_s": 29.5, "set": {"/client/crashed_servers": 25}}])"});
        QCOMPARE(user.find("verdict")->accessibleDescription(), "writes lost");
        QCOMPARE(user.figure("failing"), 0);
        user.click("view:plots");
        QVERIFY(user.find("lost")->isVisible());
    }
};

HOTLAB_SUITE(EnginesTest);

} // namespace hotlab::test

#include "engines_test.moc"
