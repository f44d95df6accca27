#include "tests/window/driver.h"
#include "views/panels/scrubber.h"
#include "views/style/widgets.h"

#include <QtWidgets>

namespace hotlab::test {

class EditingTest : public QObject {
    Q_OBJECT

    const QString salts_ = "/mitigations/salt/n";

private slots:
    void oneDragIsOneUndoStep() {
        Driver user;
        const Scenario opened = user.scenario();
        user.drag(salts_, 12);
        user.drag(salts_, 4);
        user.press(&user.window(), Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.text(salts_, "field"), "12");
        user.click("undo");
        QVERIFY(user.scenario() == opened);
        QVERIFY(!user.find("undo")->isEnabled());
        QVERIFY(!user.window().isWindowModified());
        user.click("redo");
        QCOMPARE(user.figure("fan_out"), 12);
    }

    void aSettingWithNoEffectInTheWholeRunSaysWhy() {
        Driver user({"/cluster/kind=dynamodb", "/client/sdk=standard", "/workload/data=log",
                     R"(/changes=[{"at_s": 50, "set": {"/mitigations/cache/ttl_s": 1}}])"});
        user.click("more");
        VERIFY_MENTIONS(user.text("/client/max_attempts", "caption"), "no effect: the SDK");
        VERIFY_MENTIONS(user.text("/mitigations/flush/interval_s", "caption"), "no effect: only a counter");
        QCOMPARE(user.text("/mitigations/cache/refill", "caption"), ""); // the cache is off only for now
        for (const QLabel* caption : user.window().findChildren<QLabel*>("caption"))
            QVERIFY2(!caption->isVisible() || static_cast<const PlainLabel*>(caption)->fits(),
                     qPrintable(caption->text()));
    }

    void aKeyInAnUndoStepsNameIsNoMnemonic() {
        Driver user;
        Scenario edited = user.scenario();
        edited.start.families[0].mitigations.salt.n = 4;
        user.window().lab()->document()->edit(edited, "Salt a&b");
        QVERIFY(user.find("undo")->toolTip().contains("Salt a&amp;b"));
    }

    void aControlEditsTheValueThatGovernsThePlayhead() {
        Driver user;
        const QString writes = "/workload/hot_keys/0/writes_per_s";
        QCOMPARE(user.text(writes, "field"), "7k /s");
        user.type(writes, "2.5k");
        QCOMPARE(user.scenario().changes.size(), 1U);
        QCOMPARE(user.verdict(), "hot shard"); // 3,300 requests are 66% of a shard, on top of its 24%
        user.seek(1);
        QCOMPARE(user.text(writes, "field"), "100 /s");
    }

    void aDragFromNowOnIsOneChangeThatLeavesThePast() {
        Driver user;
        user.seek(20);
        const QString past = user.text("tile:failing", "value");
        user.seek(30);
        user.choose(user.find("editMode"), "Edits: from now on");
        user.drag(salts_, 6);
        QCOMPARE(user.scenario().changes.size(), 2U);
        VERIFY_NEAR(user.scenario().changes.back().atS, 30, 0.2);
        QVERIFY(user.text(salts_, "caption").contains("fetches 6 keys"));
        user.seek(50);
        QCOMPARE(user.figure("failing"), 0);
        user.seek(20);
        QCOMPARE(user.text(salts_, "field"), "1");
        QCOMPARE(user.text("tile:failing", "value"), past);
    }

    void aDragHoldsThePlayheadStill() {
        Driver user;
        const Playback* playback = user.window().lab()->playback();
        QWidget* slider = user.find(salts_, "slider");
        QTest::keyClick(slider, Qt::Key_Space);
        QTest::mousePress(slider, Qt::LeftButton);
        const double heldS = playback->timeS();
        QTest::qWait(100);
        QCOMPARE(playback->timeS(), heldS);
        QTest::mouseRelease(slider, Qt::LeftButton);
        QTRY_VERIFY(playback->timeS() > heldS);
    }

    void aChangeIsMovedAndDeletedOnTheTimeline() {
        Driver user;
        auto* scrubber = dynamic_cast<Scrubber*>(user.find("scrubber"));
        user.dragAlong(scrubber, scrubber->pointOfTime(3), scrubber->pointOfTime(40));
        VERIFY_NEAR(user.scenario().changes.front().atS, 40, 0.3);
        QCOMPARE(user.verdict(), "healthy");
        user.press(scrubber, Qt::Key_Left, Qt::ShiftModifier);
        VERIFY_NEAR(user.scenario().changes.front().atS, 39, 0.3);
        user.press(scrubber, Qt::Key_Delete);
        QVERIFY(user.scenario().changes.empty());
        for (int step = 0; step < 3; ++step)
            user.click("undo");
        QCOMPARE(user.scenario().changes.front().atS, 3);
    }

    void aRampHasItsOwnField() {
        Driver user;
        user.click("more");
        user.typeInto(user.find("changeRamp"), "1 min");
        QCOMPARE(user.scenario().changes.front().rampS, 60);
    }

    void aRefusedEditSaysWhyAndChangesNothing() {
        Driver user;
        const Scenario opened = user.scenario();
        user.type(salts_, "2.5");
        QVERIFY(user.find("notice")->isVisible());
        QVERIFY(user.text("notice").contains("whole number from 1 to 65536"));
        QCOMPARE(user.text(salts_, "field"), "1");
        QVERIFY(user.scenario() == opened);

        user.type(salts_, "1000");
        user.type("/mitigations/bucket/size_s", "1 ms"); // 10,001 buckets of 1,000 salts
        QVERIFY(user.text("notice").contains("one read would ask"));
        QCOMPARE(user.text("/mitigations/bucket/size_s", "field"), "Off");
    }

    void hotKeysAreAddedRenamedAndRemoved() {
        Driver user;
        user.click("more");
        user.click("addHotKey");
        user.type("/workload/hot_keys/1/key", "post:24");
        QVERIFY(user.text("notice").contains("listed twice"));
        user.type("/workload/hot_keys/1/key", "post:25");
        user.choose(user.find("hotKeyChoice"), "post:24");
        user.click("removeHotKey");
        QCOMPARE(user.scenario().start.families[0].workload.hotKeys.size(), 1U);
        QCOMPARE(user.find("readsPlot")->accessibleName().section(' ', 2, 2), "post:25");
        user.click("removeHotKey");
        QCOMPARE(user.find<QComboBox>("rateChoice")->currentText(), "Background writes");
    }

    void aCrashAtThePlayheadLosesWhatOneServerHeld() {
        Driver user({"/mitigations/flush/interval_s=1"});
        user.click("more");
        user.click("/client/crashed_servers", "button");
        user.seek(45);
        user.click("moreFigures");
        VERIFY_NEAR(user.figure("lost"), 13000.0 / 50 / 2, 10);
    }

    void everySettingOfEveryKindHasAControl() {
        Driver user;
        user.click("more");
        user.click("cluster");
        for (const Choice& kind : fieldAt("/cluster/kind").setting->choices) {
            user.choose(user.find("/cluster/kind", "choice"), QString::fromStdString(std::string(kind.label)));
            for (const Field& field : fieldsOf(user.scenario().start)) {
                const auto* control = user.window().findChild<QWidget*>(QString::fromStdString(field.pointer()));
                QVERIFY2((control && control->isVisible()) ==
                             field.setting->kinds.has(user.scenario().start.cluster.kind),
                         field.pointer().c_str());
            }
        }
    }
};

HOTLAB_SUITE(EditingTest);

} // namespace hotlab::test

#include "editing_test.moc"
