#include "tests/window/driver.h"

#include <QtWidgets>

namespace hotlab::test {

/// On viral-post: 7,800 requests a second to one key and 20,000 to the rest, on 16 shards of 5,000.
class SlidersTest : public QObject {
    Q_OBJECT

private slots:
    void oneShardIsHotAndMoreShardsDoNotCureIt() {
        Driver user;
        QCOMPARE(user.verdict(), "hot key");
        VERIFY_NEAR(user.figure("hottest"), 180, 10);
        user.click("cluster");
        user.drag("/cluster/shards", 64);
        QCOMPARE(user.verdict(), "hot key");
        QVERIFY(user.figure("hottest") > 150); // the key alone is 156%
    }

    void fourSaltsCureItForFourReads() {
        Driver user;
        QVERIFY(user.figure("failing") > 10);
        user.drag("/mitigations/salt/n", 4);
        QCOMPARE(user.text("/mitigations/salt/n", "field"), "4");
        QCOMPARE(user.figure("failing"), 0);
        QCOMPARE(user.figure("fan_out"), 4);
        QCOMPARE(user.verdict(), "healthy");
    }

    void eightSaltsAreWorseThanSixByACollision() {
        Driver user;
        user.drag("/mitigations/salt/n", 6);
        const double atSix = user.figure("hottest");
        user.drag("/mitigations/salt/n", 8);
        QVERIFY(user.figure("hottest") > atSix);
        QVERIFY(user.text("/mitigations/salt/n", "caption").contains("salts on one"));
    }

    void aCacheTamesTheFanOutOfManySalts() {
        Driver user;
        user.drag("/mitigations/salt/n", 64);
        QVERIFY(user.figure("hottest") > 100);
        user.drag("/mitigations/cache/ttl_s", 2);
        VERIFY_NEAR(user.figure("hottest"), 32, 8);
        VERIFY_MENTIONS(user.text("costsText"), "An answer can be 2 s old.");
    }

    void aShortFlushCuresItWithWritesAtRisk() {
        Driver user;
        user.drag("/mitigations/flush/interval_s", 0.02);
        QCOMPARE(user.figure("failing"), 0);
        user.click("moreFigures");
        VERIFY_NEAR(user.figure("at_risk"), 13000 * 0.02 / 2, 10);
    }

    void bucketsCostReadsAndLeaveTheHeat() {
        Driver user;
        user.drag("/mitigations/bucket/size_s", 5);
        VERIFY_NEAR(user.figure("fan_out"), 10.0 / 5 + 1, 0.1);
        QVERIFY(user.figure("hottest") > 100);
    }

    void skewMakesASecondHotShard() {
        Driver user;
        user.click("moreFigures");
        const double before = user.figure("bystanders");
        user.drag("/workload/skew", 2);
        QVERIFY(user.figure("hottest") > 235); // key:1 gets 6 / pi^2 of 20,000: 243% of a shard
        QVERIFY(user.figure("bystanders") > 5 * before);
    }

    void thePictureFollowsWhileTheDragGoesOn() {
        Driver user;
        auto* slider = user.find<QSlider>("/mitigations/salt/n", "slider");
        QTest::mousePress(slider, Qt::LeftButton, {}, slider->rect().center());
        user.window().waitUntilDrawn();
        QVERIFY(user.figure("fan_out") > 4);
        QTest::mouseRelease(slider, Qt::LeftButton);
    }

    void fieldsTakeUnitsAndSlidersTakeKeys() {
        Driver user;
        user.type("/mitigations/cache/ttl_s", "1 d");
        QCOMPARE(user.scenario().start.families[0].mitigations.cache.ttlS, 86400);
        user.type("/mitigations/cache/ttl_s", "off");
        QCOMPARE(user.text("/mitigations/cache/ttl_s", "field"), "Off");
        user.press(user.find("/mitigations/flush/interval_s", "slider"), Qt::Key_Right);
        QCOMPARE(user.text("/mitigations/flush/interval_s", "field"), "1 ms");
    }
};

HOTLAB_SUITE(SlidersTest);

} // namespace hotlab::test

#include "sliders_test.moc"
