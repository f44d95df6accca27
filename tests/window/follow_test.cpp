#include "tests/window/driver.h"

#include <QtWidgets>

namespace hotlab::test {

class FollowTest : public QObject {
    Q_OBJECT

    static QString spoken(Driver& user, const char* name) { return user.find(name)->accessibleDescription(); }

private slots:
    void theHotKeysWayFollowsTheSliders() {
        Driver user;
        user.press(&user.window(), Qt::Key_F, Qt::ControlModifier);
        QVERIFY(user.find("pathMap")->isVisible());
        QCOMPARE(user.text("followedKey"), "");
        QVERIFY(spoken(user, "pathStages").startsWith("App asks: a hot key; 7,000 writes and 800 reads"));
        const QImage unsalted = user.find("pathMap")->grab().toImage();
        user.drag("/mitigations/salt/n", 4);
        QVERIFY(spoken(user, "pathStages").contains("a read asks 4; 7,000 writes and 3,200 reads"));
        QCOMPARE(spoken(user, "pathNames").count("1,750 writes and 800 reads"), 4);
        QVERIFY(user.find("pathMap")->grab().toImage() != unsalted);
        user.click("stopFollowing");
        QVERIFY(user.find("heatmap")->isVisible() && !user.find("pathMap")->isVisible());
    }

    void aKeyWithNoTrafficSaysSoAndStaysText() {
        Driver user({"/cluster/kind=redis", "/cluster/shards=3"});
        user.click("follow");
        user.typeInto(user.find("followedKey"), "<b>{123456789}</b>");
        QVERIFY(user.text("pathSummary").contains("no traffic"));
        QCOMPARE(spoken(user, "pathNames"), "<b>{123456789}</b>: shard 2; slot 12739; 0 writes and 0 reads a second");
        QVERIFY(user.tipAt(user.find("pathNames"), {20, 30}).contains("&lt;b&gt;{123456789}"));
    }

    void theArrowsMoveOnlyWithThePlayhead() {
        Driver user;
        user.click("follow");
        QWidget* map = user.find("pathMap");
        const QImage paused = map->grab().toImage();
        QTest::qWait(50);
        QCOMPARE(map->grab().toImage(), paused);
        user.click("play");
        QTRY_VERIFY(map->grab().toImage() != paused);
    }
};

HOTLAB_SUITE(FollowTest);

} // namespace hotlab::test

#include "follow_test.moc"
