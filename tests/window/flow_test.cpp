#include "tests/support/suites.h"
#include "tests/window/driver.h"
#include "tests/window/text_faults.h"
#include "views/flow/flow_view.h"
#include "views/panels/ring_geometry.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace hotlab::test {

class FlowTest : public QObject {
    Q_OBJECT

    static QString spoken(Driver& user, const char* name) { return user.find(name)->accessibleDescription(); }
    static const FlowScene& sceneOf(Driver& user) { return *dynamic_cast<FlowView*>(user.find("flow"))->scene(); }

    /// The dots of a kind that pass the middle of a column in so many seconds, from 30 s on.
    static int dotsPassing(Driver& user, Mark mark, double x, int seconds) {
        const FlowScene& scene = sceneOf(user);
        const std::vector<double> queueEndsX(scene.flow.rows.size());
        const auto before = [&](double timeS) {
            return std::ranges::count_if(scene.streams.dotsAt(timeS, queueEndsX),
                                         [&](const Dot& dot) { return dot.mark == mark && dot.at.x() < x; });
        };
        // Dots only enter and leave that part, and never both within a thousandth of a second.
        int passed = 0;
        std::ptrdiff_t last = before(30);
        for (int step = 1; step <= 1000 * seconds; ++step) {
            const std::ptrdiff_t now = before(30 + step / 1000.0);
            passed += static_cast<int>(std::max<std::ptrdiff_t>(std::exchange(last, now) - now, 0));
        }
        return passed;
    }

private slots:
    void theHotKeysWayFollowsTheSliders() {
        Driver user;
        user.press(&user.window(), Qt::Key_F, Qt::ControlModifier);
        QCOMPARE(user.text("followedKey"), "");
        VERIFY_MENTIONS(spoken(user, "flow"), "App asks: a hot key; 7,000 writes and 800 reads");
        QVERIFY(!paintedTexts(*user.find("flow")).contains("Cache"));

        user.drag("/mitigations/salt/n", 4);
        VERIFY_MENTIONS(spoken(user, "flow"), "a read fetches 4; 7,000 writes and 3,200 reads");
        user.drag("/mitigations/cache/ttl_s", 2);
        const QStringList painted = paintedTexts(*user.find("flow"));
        QVERIFY(painted.contains("post:24#3") && painted.contains("Cache"));
        user.click("view:ring");
        QCOMPARE(spoken(user, "pathNames").count("1,750 writes"), 4);
        user.click("view:plots");
        QVERIFY(user.find("heatmap")->isVisible() && !user.find("flow")->isVisible());
    }

    /// The shard serves 5,000 of the 9,100 requests a second that it gets.
    void aShardsFailuresAreSaidToBeItsOwn() {
        Driver user;
        QVERIFY(paintedTexts(*user.find("flow")).contains("✕ 45% time out on shard 9"));
    }

    void dotsPassAtTheRequestsRate_data() {
        QTest::addColumn<double>("writesPerS");
        for (const double perS : {70.0, 7000.0, 7e8})
            QTest::addRow("%g", perS) << perS;
    }

    void dotsPassAtTheRequestsRate() {
        QFETCH(const double, writesPerS);
        Driver user({"/changes=[]", "/workload/reads_per_s=0", "/workload/writes_per_s=0",
                     QString("/workload/hot_keys/0/writes_per_s=%1").arg(writesPerS)});
        const FlowScene& scene = sceneOf(user);
        const int dots =
            dotsPassing(user, Mark::Write, (scene.layout.apps.right() + scene.layout.fork[Write].x()) / 2, 4);
        QVERIFY(dots >= 20);
        VERIFY_NEAR(dots, 4 * writesPerS / scene.streams.requestsInADot(), 2);
    }

    void theFlowStandsStillWhenPausedAndRewinds() {
        Driver user;
        QWidget* flow = user.find("flow");
        const QImage paused = flow->grab().toImage();
        QTest::qWait(50);
        QCOMPARE(flow->grab().toImage(), paused);
        user.click("play");
        QTRY_VERIFY(flow->grab().toImage() != paused);
        user.click("play");
        user.window().lab()->playback()->seek(30);
        user.window().waitUntilDrawn();
        QCOMPARE(flow->grab().toImage(), paused);
    }

    void manyShardsAndSaltsAreSummed() {
        Driver user({"/cluster/shards=1000", "/mitigations/salt/n=500"});
        const Flow& flow = sceneOf(user).flow;
        double writesPerS = 0;
        std::size_t shards = 0;
        for (const FlowRow& row : flow.rows) {
            writesPerS += row.keyPerS[Write];
            shards += row.station.shards.size();
        }
        QVERIFY(flow.rows.size() <= 18 && flow.names.size() <= 10);
        QCOMPARE(shards, 1000U);
        VERIFY_NEAR(writesPerS, 7000, 70);
        QCOMPARE(textFaults(*user.find("flow")), QStringList());
    }

    /// One of 50 servers takes 260 of the 13,000 writes a second, and holds them for 5 s on average.
    void aCrashEmptiesABuffer() {
        Driver user(
            {"/mitigations/flush/interval_s=10", R"(/changes/1={"at_s": 29, "set": {"/client/crashed_servers": 1}})"});
        QVERIFY(paintedTexts(*user.find("flow")).contains("1,300 lost"));
    }

    void theTilesFollowAHotKeyThatIsTyped() {
        Driver user(
            {"/mitigations/salt/n=8", R"(/workload/hot_keys/1={"key": "b", "reads_per_s": 10, "salted": false})"});
        QCOMPARE(user.figure("fan_out"), 8);
        user.typeInto(user.find("followedKey"), "b");
        QCOMPARE(user.text("tile:fan_out", "label") + " " + user.text("tile:fan_out", "value"), "Fan-out of b 1");
        VERIFY_MENTIONS(user.find("readsPlot")->accessibleName(), "Reads of b ");
    }

    void shardsKeepTheirPlacesWhenTheirNumberChanges() {
        Driver user({"/cluster/shards=4", R"(/changes=[{"at_s": 40, "set": {"/cluster/shards": 5}}])"});
        const QRectF third = sceneOf(user).layout.rows.at(3).queue;
        QVERIFY(!sceneOf(user).flow.rows.at(4).isInUse);
        user.seek(50);
        QVERIFY(sceneOf(user).flow.rows.at(4).isInUse);
        QCOMPARE(sceneOf(user).layout.rows.at(3).queue, third);
        QCOMPARE(fixedCells(17, {0, 0, 300, 300}).at(9), fixedCells(16, {0, 0, 300, 300}).at(9));
    }

    /// One write holds the lock, and all but a fraction of a connection wait behind it. At 180 writes a second the lock
    /// is busy 90% of the time, and 0.9^2 / (2 * 0.1) = 4 wait on average.
    void aPoolFillsWithWaitersForTheLock() {
        Driver user({}, "row-lock");
        QStringList painted = paintedTexts(*user.find("flow"));
        QVERIFY(painted.contains("20 connections") && painted.contains("one at a time"));
        QCOMPARE(painted.filter("for a lock").size(), 1);
        VERIFY_NEAR(painted.filter("for a lock").front().section(' ', 0, 0).toDouble(), 18.5, 0.6);
        VERIFY_MENTIONS(painted.join(' '), "other keys too");
        user.type("/workload/hot_keys/0/writes_per_s", "180");
        QVERIFY(paintedTexts(*user.find("flow")).contains("4 wait for a lock"));
    }

    void aKeyFillsOnlyTheConnectionsThatItHasReserved() {
        Driver user({"/workload/hot_keys/0/reserved_connections=4"}, "row-lock");
        const QStringList painted = paintedTexts(*user.find("flow"));
        QVERIFY(painted.contains("3 wait for a lock") && painted.filter("other keys too").isEmpty());
    }

    /// By range, each of 3 consumers reads 4 of the 12 partitions.
    void aLogHasItsConsumersAndTheirPartitions() {
        Driver user({"/cluster/consumers=3"}, "kafka-lag");
        user.seek(200);
        const Flow& flow = sceneOf(user).flow;
        QCOMPARE(flow.rows.size(), 12U);
        for (std::size_t partition = 0; partition < flow.rows.size(); ++partition)
            QCOMPARE(flow.rows[partition].server, partition / 4 * 4);
        QCOMPARE(paintedTexts(*user.find("flow")).filter("behind"),
                 QStringList{user.text("tile:behind", "value") + " behind"});
    }

    void aSortedTableHasItsSplitPoints() {
        Driver user({"/cluster/presplit_keys=" + QJsonDocument(QJsonArray{"acme#n", "acme#w"}).toJson()}, "pre-split");
        QCOMPARE(
            paintedTexts(*user.find("flow")).filter(QRegularExpression("acme")),
            QStringList({"acme#east", "split at acme#n", "acme#north", "acme#south", "split at acme#w", "acme#west"}));
    }

    /// The entry is filled in the first second and lasts for 10 s, and the next refill takes a second again.
    void aStampedeHasAnExpiredEntryAndNoShareOfHits() {
        Driver user({}, "cache-stampede");
        user.seek(6.5);
        QCOMPARE(paintedTexts(*user.find("flow")).filter(QRegularExpression("^[56] s left$")).size(), 1);
        user.seek(12.5);
        const QStringList painted = paintedTexts(*user.find("flow"));
        QVERIFY(painted.contains("expired") && painted.filter("hit").isEmpty());
    }

    void aKeyWithNoTrafficSaysSoAndStaysText() {
        Driver user({"/cluster/kind=redis", "/cluster/shards=3"});
        user.click("view:ring");
        user.typeInto(user.find("followedKey"), "<b>{123456789}</b>");
        QVERIFY(user.text("pathSummary").contains("no traffic"));
        QCOMPARE(spoken(user, "pathNames"),
                 "<b>{123456789}</b>: slot 12739 belongs to shard 2; 0 writes and 0 reads a second");
        QVERIFY(user.tipAt(user.find("pathNames"), {20, 10}).contains("&lt;b&gt;{123456789}"));
        user.click("view:flow");
        QVERIFY(paintedTexts(*user.find("flow")).contains("no traffic now"));
    }

    void aRingOfManyArcsPaintsEachShardsShare() {
        std::vector<Arc> arcs;
        constexpr int count = 2048;
        arcs.reserve(count);
        for (int arc = 0; arc < count; ++arc)
            arcs.push_back({static_cast<double>(arc) / count, (arc + 1.0) / count, arc % 8});
        std::array<double, 8> painted{};
        for (const Arc& slice : coarseArcs(arcs))
            painted.at(static_cast<std::size_t>(slice.shard)) += slice.to - slice.from;
        for (const double share : painted)
            VERIFY_NEAR(share, 1.0 / 8, 0.005);
    }

    /// At skew 2 the top key gets 6 / pi^2.
    void theSkewCurveNamesTheTopKeysShare() {
        Driver user({"/workload/skew=2"});
        user.click("view:skew");
        QVERIFY(paintedTexts(*user.find("skewCurve")).contains("key:1 gets 61%"));
    }
};

HOTLAB_SUITE(FlowTest);

} // namespace hotlab::test

#include "flow_test.moc"
