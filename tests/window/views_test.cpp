#include "app/files/files.h"
#include "tests/window/driver.h"
#include "tests/window/text_faults.h"
#include "views/plots/heat_bands.h"
#include "views/plots/time_axis.h"
#include "views/style/widgets.h"

#include <QSignalSpy>
#include <QtWidgets>

namespace hotlab::test {

class ViewsTest : public QObject {
    Q_OBJECT

private slots:
    void itOpensPlayingAndRunsNoTimerWhenPaused() {
        MainWindow window(loadPreset("viral-post"), "viral-post");
        const Playback* playback = window.lab()->playback();
        QTRY_VERIFY(playback->timeS() > 0);
        QTest::keyClick(&window, Qt::Key_Space);
        window.waitUntilDrawn();
        const QSignalSpy moves(playback, &Playback::moved);
        QTest::qWait(100);
        QCOMPARE(moves.count(), 0);
    }

    void everyPresetShowsItsTextInFull() {
        QStringList clipped;
        for (const QString& preset : presetNames()) {
            Driver user({}, preset);
            user.click("more");
            user.seek(0.9 * user.scenario().start.durationS);
            for (const QLabel* label : user.window().findChildren<QLabel*>())
                if (const auto* plain = dynamic_cast<const PlainLabel*>(label);
                    plain && plain->isVisible() && !plain->fits())
                    clipped.push_back(plain->text());
        }
        clipped.removeDuplicates();
        QVERIFY2(clipped.isEmpty(), qPrintable(clipped.join('\n')));
    }

    void aClickOnTheHeatmapSeeksAndListsThatShard() {
        Driver user;
        QVERIFY(user.find("shardKeys")->accessibleDescription().startsWith("post:24: 86%")); // 7,800 of 9,100
        QWidget* heatmap = user.find("heatmap");
        const TimeAxis* axis = user.window().findChild<TimeAxis*>();
        const int quarter = axis->leftPx() + (heatmap->width() - axis->leftPx() - axis->rightPx()) / 4;
        user.clickAt(heatmap, {quarter, heatmap->height() - 9});
        VERIFY_NEAR(user.window().lab()->playback()->timeS(), 15, 0.3);
        QCOMPARE(user.find("shardKeys")->accessibleName(), "Keys on shard 15");
        user.press(heatmap, Qt::Key_Up);
        QCOMPARE(user.find("shardKeys")->accessibleName(), "Keys on shard 14");
    }

    void theWheelZoomsAroundThePointer() {
        Driver user;
        QWidget* plot = user.find("readsPlot");
        const auto* axis = user.window().findChild<TimeAxis*>();
        const QPointF left(axis->leftPx(), 40);
        QWheelEvent wheel(left, plot->mapToGlobal(left), {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(plot, &wheel);
        QCOMPARE(axis->shown().fromS, 0);
        QCOMPARE(axis->shown().toS, 48);
        user.press(&user.window(), Qt::Key_0);
        QCOMPARE(axis->shown().toS, 60);
    }

    void aPixelShowsItsHottestShardAndFrame() {
        Heat heat{1000, std::vector<float>(600'000, 0.1F)};
        heat.loads[301 * 1000 + 777] = 1e30F;
        const QImage image = heatImage(heat, 0, 600, {60, 100});
        QCOMPARE(image.pixel(30, 77), theme().doubleLoad.rgb());
        QVERIFY(image.pixel(30, 76) != image.pixel(30, 77));
    }

    void plotsAppearWithWhatTheyShow() {
        Driver user;
        QVERIFY(!user.find("extraPlot")->isVisible());
        for (const char* name : {"view:plots", "cluster", "moreFigures"})
            user.click(name);
        QCOMPARE(user.find("extraPlot")->accessibleName(), "Latency");
        user.choose(user.find("/cluster/kind", "choice"), "Kafka");
        QCOMPARE(user.find("symptomPlot")->accessibleName(), "Consumer lag");
        user.choose(user.find("/cluster/kind", "choice"), "DynamoDB");
        QCOMPARE(user.find("symptomPlot")->accessibleName(), "Throttled");
        QVERIFY(user.find("tile:TableWriteKeyRangeThroughputExceeded")->isVisible());
        user.click("more");
        user.choose(user.find("/cluster/billing", "choice"), "Provisioned");
        QCOMPARE(user.find("extraPlot")->accessibleName(), "Burst bank left");
        user.drag("/mitigations/cache/ttl_s", 2);
        user.click("hit_share");
        QCOMPARE(user.find("extraPlot")->accessibleName(), "Cache hits");
    }

    void aUsersTextStaysText() {
        const QString key = "<b>a&b</b> %1";
        Driver user({"/workload/hot_keys/0/key=" + key, "/name=" + key});
        QVERIFY(user.text("verdictText").contains(key));
        QVERIFY(user.window().windowTitle().startsWith(key));
        for (const QLabel* label : user.window().findChildren<QLabel*>())
            QVERIFY(!label->text().contains("<b>") || label->textFormat() == Qt::PlainText);
        QVERIFY(user.text("saltedKeys").contains("a&&b"));
        QVERIFY(QTextDocumentFragment::fromHtml(user.find("shardKeys")->toolTip()).toPlainText().startsWith(key));
    }

    void theWindowFollowsTheTheme() {
        Driver user;
        const auto lightness = [&] { return user.find("heatmap")->grab().toImage().pixelColor(1, 1).lightness(); };
        useDarkTheme(true);
        QTRY_VERIFY(lightness() < 60);
        useDarkTheme(false);
        QTRY_VERIFY(lightness() > 240);
    }

    void onlyTheLastOfManyEditsIsLeftOnScreen() {
        Driver user;
        const QSignalSpy drawings(user.window().lab()->runner(), &Runner::drawingReady);
        for (int step = 0; step < 11; ++step)
            QTest::keyClick(user.find("/mitigations/salt/n", "slider"), Qt::Key_Right);
        user.window().waitUntilDrawn();
        QCOMPARE(user.figure("fan_out"), 12);
        QVERIFY(!drawings.isEmpty());
    }
};

HOTLAB_SUITE(ViewsTest);

} // namespace hotlab::test

#include "views_test.moc"
