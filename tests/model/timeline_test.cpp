#include "model/scenario/timeline.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class TimelineTest : public QObject {
    Q_OBJECT

    static Change readsTo(double perS, double atS, double rampS = 0) {
        return {atS, rampS, {{"/workload/reads_per_s", perS}}};
    }
    static double readsAt(const Scenario& scenario, double timeS) {
        return settingsAt(scenario, timeS).families[0].workload.readsPerS;
    }

private slots:
    void aChangeHoldsFromItsMomentOn() {
        const Scenario scenario{{}, {readsTo(100, 30)}};
        QCOMPARE(readsAt(scenario, 29.999), 0);
        QCOMPARE(readsAt(scenario, 30), 100);
        QCOMPARE(readsAt(scenario, 60), 100);
    }

    void changesHappenInOrderOfTimeAndThenOfTheFile() {
        const Scenario scenario{{}, {readsTo(3, 20), readsTo(1, 10), readsTo(2, 10)}};
        QCOMPARE(readsAt(scenario, 15), 2);
        QCOMPARE(readsAt(scenario, 25), 3);
    }

    void aRampIsAStraightLine() {
        const Scenario scenario{{}, {readsTo(100, 0), readsTo(500, 10, 40)}};
        QCOMPARE(readsAt(scenario, 10), 100);
        QCOMPARE(readsAt(scenario, 20), 200);
        QCOMPARE(readsAt(scenario, 50), 500);
        QCOMPARE(readsAt(scenario, 55), 500);
    }

    void aLaterChangeTakesOverFromWhereARampIs() {
        const Scenario scenario{{}, {readsTo(1000, 0, 100), readsTo(0, 20, 10)}};
        QCOMPARE(readsAt(scenario, 25), 100);
        QCOMPARE(readsAt(scenario, 50), 0);
    }

    void aRampRoundsWholeNumbersAndSwitchesChoicesAtOnce() {
        const Scenario scenario{
            {}, {{0, 10, {{"/cluster/shards", 26.0}, {"/mitigations/cache/refill", std::string("early")}}}}};
        QCOMPARE(settingsAt(scenario, 3.7).cluster.shards, 20);
        QCOMPARE(settingsAt(scenario, 0).families[0].mitigations.cache.refill, Refill::Early);
    }

    void itSaysWhenTheNextThingHappens() {
        const Scenario scenario{{}, {readsTo(100, 10, 5)}};
        Timeline timeline(scenario);
        QVERIFY(!timeline.advanceTo(9));
        QCOMPARE(timeline.nextEventS(), 10);
        QVERIFY(timeline.advanceTo(12));
        QCOMPARE(timeline.nextEventS(), 15);
        QCOMPARE(timeline.shortestRampS(), 5);
        QVERIFY(timeline.advanceTo(15));
        QCOMPARE(timeline.nextEventS(), never);
        QVERIFY(!timeline.advanceTo(16));
    }
};

HOTLAB_SUITE(TimelineTest);

} // namespace hotlab::test

#include "timeline_test.moc"
