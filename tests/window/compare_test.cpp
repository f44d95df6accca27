#include "app/window/file_actions.h"
#include "tests/window/driver.h"

#include <QtWidgets>
#include <qcustomplot.h>

namespace hotlab::test {

class CompareTest : public QObject {
    Q_OBJECT

    static QStringList differing(Driver& user) {
        QStringList lines;
        for (const QWidget* tile : user.find("differingSettings")->findChildren<QWidget*>(QRegularExpression("^tile:")))
            lines.push_back(tile->accessibleName() + ": " + tile->accessibleDescription());
        return lines;
    }

    static QCustomPlot* plot(Driver& user, const char* name) { return user.find<QCustomPlot>(name); }

private slots:
    void aPinnedRunStaysWhileTheOtherChanges() {
        Driver user;
        user.click("pin");
        QCOMPARE(user.text("tile:compared:/load/peak", "value"), "same");
        user.drag("/mitigations/salt/n", 4);
        QCOMPARE(differing(user), QStringList{"Salts, N: 1 → 4"});
        QCOMPARE(user.text("tile:compared:verdict", "detail"), "Hot key → Healthy");
        QCOMPARE(user.text("tile:compared:/store/widest_fan_out", "value"), "+3×");
        QCOMPARE(user.text("tile:compared:/writes/failed_share", "value"),
                 "−" + user.text("tile:compared:/writes/failed_share", "detail").section('%', 0, 0) + " pt");
        QVERIFY(user.text("tile:compared:/store/writes_per_s", "value")
                    .endsWith("same")); // salts add none; the rest is chance
        QVERIFY(user.find("pinnedHeatmap")->isVisible());
        // Two lines of each run, on a scale that holds the pinned run's failures: 1 - 5,000 / 9,100.
        QCOMPARE(plot(user, "symptomPlot")->graphCount(), 4);
        QVERIFY(plot(user, "symptomPlot")->yAxis->range().contains(0.45));

        user.click("unpin");
        QVERIFY(!user.find("pinnedHeatmap")->isVisible() && !user.find("compareCard")->isVisible());
        QCOMPARE(plot(user, "symptomPlot")->graphCount(), 2);
        QVERIFY(!user.find<QPushButton>("pin")->isChecked());
    }

    void changesAndHotKeysAreListed() {
        Driver user;
        user.press(&user.window(), Qt::Key_D, Qt::ControlModifier);
        user.choose(user.find("editMode"), "Edits: from now on");
        user.type("/mitigations/cache/ttl_s", "2 s");
        user.click("more");
        user.click("addHotKey");
        QCOMPARE(differing(user), (QStringList{"Hot key hot:1: added", "Cache TTL: at 30 s: no change → 2 s"}));
    }

    void kindsAndDurationsMayDiffer() {
        Driver user;
        user.click("pin");
        user.choose(user.find("/cluster/kind", "choice"), "Kafka");
        QCOMPARE(plot(user, "symptomPlot")->accessibleName(), "Consumer lag");
        QCOMPARE(plot(user, "extraPlot")->accessibleName(), "Timing out"); // the pinned run's, on a scale of its own
        QVERIFY(user.text("tile:compared:/store/lag_s", "detail").startsWith("– → "));
        user.click("more");
        for (const int durationS : {20, 120}) {
            user.type("/duration_s", QString::number(durationS));
            for (const char* name : {"heatmap", "pinnedHeatmap", "extraPlot"})
                QCOMPARE(plot(user, name)->xAxis->range().upper, std::max(durationS, 60));
        }
        user.seek(100);
        QVERIFY(user.text("comparedAt").contains("ITS END"));
    }

    void thePinOutlivesOpeningAnotherPreset() {
        Driver user;
        user.click("pin");
        QVERIFY(user.window().files()->openPreset("flash-sale"));
        user.click("play");
        QVERIFY(differing(user).contains("Kind: Hash shards → DynamoDB"));
        QCOMPARE(user.window().size(), QSize(1280, 720));
    }
};

HOTLAB_SUITE(CompareTest);

} // namespace hotlab::test

#include "compare_test.moc"
