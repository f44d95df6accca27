#include "model/base/input_error.h"
#include "model/results/preview.h"
#include "model/results/sweep.h"
#include "model/wording/measures.h"
#include "tests/support/suites.h"

#include <cmath>

namespace hotlab::test {

/// One key on shards of 5,000 operations a second.
class SweepTest : public QObject {
    Q_OBJECT

    static Scenario oneKey(double writesPerS) {
        Scenario scenario;
        scenario.start.families[0].workload.hotKeys = {{.key = "k", .writesPerS = writesPerS}};
        return scenario;
    }

private slots:
    void aPreviewFollowsTheFlushFormula() {
        Scenario scenario = oneKey(10000);
        VERIFY_NEAR(hottestLoadAt(scenario, 30), 2, 0.01);
        scenario.start.families[0].mitigations.flush.intervalS = 0.01;
        VERIFY_NEAR(hottestLoadAt(scenario, 30), 50 * (1 - std::exp(-2.0)) / 0.01 / 5000, 0.01);
    }

    void aPreviewIsOfItsOwnTime() {
        Scenario scenario = oneKey(1000);
        scenario.changes = {{20, 0, {{"/workload/hot_keys/0/writes_per_s", 7500.0}}},
                            {40, 0, {{"/workload/hot_keys/0/writes_per_s", 2500.0}}}};
        for (const auto& [timeS, load] : {std::pair{0.0, 0.2}, {19.0, 0.2}, {30.0, 1.5}, {60.0, 0.5}})
            VERIFY_NEAR(hottestLoadAt(scenario, timeS), load, 0.01);
    }

    void aPreviewSeesAStampedeBetweenItsBursts() {
        Scenario scenario = oneKey(0);
        scenario.start.families[0].workload.hotKeys[0].readsPerS = 4500;
        scenario.start.families[0].mitigations.cache = {.ttlS = 10, .refillMs = 2000};
        // Every read misses for 2 s in each cycle of 14 s.
        for (const double timeS : {22.0, 36.0, 50.0})
            VERIFY_NEAR(hottestLoadAt(scenario, timeS), 0.9, 0.05);
    }

    void aPreviewCanBeGivenUp() {
        Scenario scenario = oneKey(10000);
        scenario.start.families[0].mitigations.bucket.sizeS = 1;
        QVERIFY_THROWS_EXCEPTION(Abandoned, hottestLoadAt(scenario, 60, Checkpoint([](double) { throw Abandoned(); })));
    }

    void theSafeRangeEndsAtFourFifthsOfTheLimit() {
        std::vector<SweepPoint> points;
        for (const double perS : {1000.0, 2000.0, 3900.0, 4100.0, 10000.0})
            points.push_back(sweepPoint(perS, oneKey(perS), 0.5, EngineChoice::Auto));
        const Setting& rate = *fieldAt("/workload/hot_keys/0/writes_per_s").setting;
        QCOMPARE(safeRangeOf(rate, points), "Healthy from 1k /s to 3.9k /s.");
        VERIFY_NEAR(worstFailedShare(points.back().report.value_or(Report())), 0.5, 0.01);
        std::swap(points[1].report, points[3].report);
        QCOMPARE(safeRangeOf(rate, points), "Healthy at 1k /s, and from 3.9k /s to 4.1k /s.");
        QCOMPARE(safeRangeOf(rate, {points.back()}), "Healthy at none of these values.");
    }

    void aPointPastALimitIsRefusedAndNotSafe() {
        Scenario scenario = oneKey(1);
        scenario.start.families[0].mitigations.bucket = {0.001, 86400};
        const SweepPoint point = sweepPoint(0.001, scenario, 0, EngineChoice::Auto);
        QVERIFY(!point.isSafe());
        QVERIFY(point.refusal.find("one read would ask") != std::string::npos);
    }

    void theUsualValuesHoldThePresentOne() {
        QVERIFY(usualSweepValues(*fieldAt("/mitigations/salt/n").setting, 3.0, {1, 2, 4}) ==
                (std::vector<Value>{1.0, 2.0, 3.0, 4.0}));
        for (const Field& field : fieldsOf(oneKey(1).start)) {
            const Value present = field.get(oneKey(1).start);
            const std::vector<Value> values = usualSweepValues(*field.setting, present, {});
            QVERIFY(!field.setting->isNumber() || (values.size() > 1 && std::ranges::count(values, present) == 1));
            QVERIFY(std::ranges::all_of(values, [&](const Value& value) { return field.setting->accepts(value); }));
        }
    }

    void valuesArePartedAtCommasOutsideJson() {
        using Texts = std::vector<std::string>;
        QVERIFY(splitSweepValues("off, 500 ms,2k") == (Texts{"off", "500 ms", "2k"}));
        QVERIFY(splitSweepValues(R"([1,2],"a,b")") == (Texts{"[1,2]", R"("a,b")"}));
        for (const char* list : {"1,,2", "1,2,", "10,000,20,000"})
            QVERIFY_THROWS_EXCEPTION(InputError, splitSweepValues(list));
        QVERIFY_THROWS_EXCEPTION(InputError, splitSweepValues(QString("1,").repeated(1000).toStdString() + "1"));
    }
};

HOTLAB_SUITE(SweepTest);

} // namespace hotlab::test

#include "sweep_test.moc"
