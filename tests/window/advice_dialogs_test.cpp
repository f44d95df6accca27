#include "app/advice/advice_dialog.h"
#include "app/advice/sweep_dialog.h"
#include "app/files/files.h"
#include "model/advice/fix_words.h"
#include "tests/support/files.h"
#include "tests/window/driver.h"
#include "views/advice/sweep_plot.h"

#include <QSignalSpy>
#include <QtWidgets>

namespace hotlab::test {

/// On viral-post, whose key takes 7,800 requests a second on a shard of 5,000.
class AdviceDialogsTest : public QObject {
    Q_OBJECT

    /// Opens a dialog by its button, and closes it after `work`, which is given a way to wait for its runs.
    template <typename Dialog>
    static void within(Driver& user, const char* button,
                       const std::function<void(const std::function<void()>&)>& work) {
        user.onDialog([&](QDialog* dialog) {
            work([dialog] {
                QVERIFY(QTest::qWaitFor([&] { return !qobject_cast<Dialog*>(dialog)->isBusy(); }, 120'000));
            });
            if (dialog->isVisible())
                QTest::keyClick(dialog, Qt::Key_Escape);
        });
        user.click(button);
    }

    static QUndoStack* historyOf(Driver& user) { return user.window().lab()->document()->history(); }

    static QString exportedReport(Driver& user, const QTemporaryDir& folder) {
        user.window().activateWindow();
        if (!QTest::qWaitForWindowActive(&user.window()))
            return {};
        user.onFileDialog(folder.filePath("review.md"));
        user.press(&user.window(), Qt::Key_R, Qt::ControlModifier);
        return contentsOf(folder.filePath("review.md"));
    }

private slots:
    void aSweepThatIsStillRunningHasNothingToPick() {
        SweepPlot plot;
        const QSignalSpy picks(&plot, &SweepPlot::picked);
        QTest::keyClick(&plot, Qt::Key_Right);
        QTest::keyClick(&plot, Qt::Key_Return);
        QCOMPARE(picks.count(), 0);
        QCOMPARE(plot.cursor(), 0U);
    }

    void aClickOnTheSweepAppliesThatValueInOneStep() {
        Driver user;
        within<SweepDialog>(user, "sweep", [&](const auto& wait) {
            user.typeInto(user.find("sweepValues"), "4, 1, 256");
            wait();
            QCOMPARE(user.text("safeRange"), "Healthy at 4."); // 800 reads of 256 salts overload all 16 shards
            auto* plot = user.find<SweepPlot>("sweepPlot");
            user.window().waitUntilDrawn();
            user.clickAt(plot, plot->pointOf(1));
            QVERIFY(user.text("sweepDetail").startsWith("At 4: Healthy."));
        });
        QCOMPARE(user.scenario().start.families[0].mitigations.salt.n, 4);
        QCOMPARE(user.verdict(), "healthy");
        QCOMPARE(historyOf(user)->count(), 1);
    }

    void anySettingIsSweptByKeyboard() {
        Driver user;
        user.choose(user.find("editMode"), "Edits: from now on");
        within<SweepDialog>(user, "sweep", [&](const auto& wait) {
            user.choose(user.find("sweepSetting"), "Flush interval");
            wait();
            QVERIFY2(user.text("safeRange").endsWith("to 1 min."), qPrintable(user.text("safeRange")));
            for (const Qt::Key key : {Qt::Key_End, Qt::Key_Left, Qt::Key_Return})
                user.press(user.find("sweepPlot"), key);
        });
        QVERIFY(user.scenario().changes.back() == (Change{30, 0, {{"/mitigations/flush/interval_s", 30.0}}}));
    }

    void aBadSweepValueIsNamed() {
        Driver user;
        within<SweepDialog>(user, "sweep", [&](const auto& wait) {
            user.typeInto(user.find("sweepValues"), "2, 0");
            wait();
            QVERIFY(user.text("sweepDetail").contains("a whole number from 1"));
        });
        QCOMPARE(historyOf(user)->count(), 0);
    }

    void aFixIsAppliedInOneStepAndReported() {
        Driver user;
        const Scenario before = user.scenario();
        QString title;
        within<AdviceDialog>(user, "suggest", [&](const auto& wait) {
            wait();
            // A cap and a lucky N follow the sure fixes.
            QVERIFY(user.text("headline").startsWith("Hot key") && user.text("headline").endsWith("2 with a catch"));
            QVERIFY(user.text("fix2", "headroom").endsWith("×"));
            title = user.find("fix2")->accessibleName();
            user.click("fix2", "apply");
        });
        QCOMPARE(user.verdict(), "healthy");
        QCOMPARE(historyOf(user)->count(), 1);

        const QTemporaryDir folder;
        QVERIFY(exportedReport(user, folder).contains("**The fix.** " + title));
        QVERIFY(!QImage(folder.filePath("review-before.png")).isNull());
        QVERIFY(!QImage(folder.filePath("review-after.png")).isNull());
        user.click("undo");
        QVERIFY(user.scenario() == before);
    }

    void aCardSaysEachPriceOnce() {
        Driver user;
        within<AdviceDialog>(user, "suggest", [&](const auto& wait) {
            wait();
            for (const char* card : {"fix1", "fix2", "fix3"}) {
                const QString reasons = user.text(card, "reasons");
                VERIFY_MENTIONS(reasons, "The nearest limit is ");
                for (const char* repeated : {"a read fetches", "stale", "only in memory", "times this traffic"})
                    QVERIFY2(!reasons.contains(repeated), qPrintable(reasons));
            }
        });
    }

    void aBillThatStaysIsNotComparedWithItself() {
        const Settings table = loadPreset("flash-sale").start;
        const Price bill{.isBilledByUnit = true, .usdPerMonth = 97.87, .servedUsdPerMonth = 97.87};
        const Price failing{.isBilledByUnit = true, .usdPerMonth = 60, .servedUsdPerMonth = 97.87};
        QCOMPARE(priceWords(bill, bill, table, table), "$97.87 a month, as now");
        QCOMPARE(priceWordsBeyondRows(bill, bill, table, table), "");
        QCOMPARE(priceWords(bill, failing, table, table),
                 "$97.87 a month, the same as if today's design served every request");
        QCOMPARE(priceWordsBeyondRows(bill, failing, table, table),
                 "today's design would cost the same if it served every request");
    }

    void theBoundsNarrowTheFixes() {
        Driver user;
        within<AdviceDialog>(user, "suggest", [&](const auto& wait) {
            user.typeInto(user.find("maxFanOut"), "1");
            wait();
            QCOMPARE(user.text("fix1", "fan_out"), "1");
            user.typeInto(user.find("maxAtRisk"), "<b>few</b>");
            QVERIFY(user.text("problem").contains("must be a number"));
            // With neither salts nor merging, 7,000 writes a second must go to one shard.
            user.typeInto(user.find("maxAtRisk"), "0");
            wait();
            QVERIFY(user.text("summary").contains("No safe fix within your bounds"));
            QVERIFY(user.text("fix1", "title").contains("Refuses requests: Cap post:24"));
            QVERIFY(!user.window().findChild<QWidget*>("fix2"));
        });
        QCOMPARE(historyOf(user)->count(), 0);
    }

    void oneClickSaysWhatUnknownDataIs() {
        Driver user({"/workload/hot_keys/0/data=unknown"});
        within<AdviceDialog>(user, "suggest", [&](const auto& wait) {
            wait();
            VERIFY_MENTIONS(user.text("question"), "What kind of data is under post:24");
            VERIFY_MENTIONS(user.text("fix1", "title"), "If the data under post:24");
            user.click("dataQuestion", "counter");
            wait();
            QVERIFY(!user.find("dataQuestion")->isVisible());
            QVERIFY(!user.text("fix1", "title").contains("If the data"));
        });
        // The answer is kept without a fix too, and can be undone.
        QCOMPARE(user.scenario().start.families[0].workload.hotKeys[0].data, OwnData::Counter);
        QCOMPARE(historyOf(user)->count(), 1);
    }

    void aHealthyScenarioHasNothingToFix() {
        Driver user({"/changes=[]"});
        within<AdviceDialog>(user, "suggest", [&](const auto& wait) {
            wait();
            QVERIFY(user.text("summary").startsWith("Nothing to fix"));
        });
        const QTemporaryDir folder;
        QVERIFY(exportedReport(user, folder).contains("(review-run.png)"));
    }

    void closingGivesUpTheSearch() {
        Driver user;
        within<AdviceDialog>(user, "suggest", [](const auto&) {});
        QCOMPARE(historyOf(user)->count(), 0);
        QTRY_VERIFY(!user.window().findChild<AdviceDialog*>());
    }
};

HOTLAB_SUITE(AdviceDialogsTest);

} // namespace hotlab::test

#include "advice_dialogs_test.moc"
