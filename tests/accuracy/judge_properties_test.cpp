#include "model/file/scenario_file.h"
#include "model/results/headroom.h"
#include "model/results/report.h"
#include "model/systems/system.h"
#include "tests/agreement/random_scenario.h"
#include "tests/support/suites.h"

namespace hotlab::test {

/// What must hold between the judge's answers, for any scenario.
class JudgePropertiesTest : public QObject {
    Q_OBJECT

    static void addSeeds() {
        QTest::addColumn<unsigned>("seed");
        for (unsigned seed = 1; seed <= 24 * (qEnvironmentVariableIsSet("HOTLAB_LONG_TESTS") ? 10U : 1U); ++seed)
            QTest::addRow("%u", seed) << seed;
    }

    /// A harsh scenario, with so many times the traffic at which the fluid engine first fails it, if there is such a
    /// scale. Its keys stay small, or their growth would decide everything.
    static Scenario nearItsEdge(unsigned seed, double factor) {
        const Scenario scenario =
            readScenario(agreement::harshScenario(seed).json, std::vector<std::string>{"/cluster/max_name_mb=1e9"});
        const Standard byFluid{.engine = EngineChoice::Fluid};
        const double edge = marginsOf(scenario, byFluid, judge(scenario, byFluid)).passesUpTo;
        return withTrafficScaled(scenario, edge > 0 && edge < 100 ? edge * factor : 1);
    }

    static bool passes(const Scenario& scenario) { return judge(scenario, {}).passes(); }

    int passed_ = 0;
    int failed_ = 0;

private slots:
    void aPassHidesNoOutage_data() { addSeeds(); }
    void aPassHidesNoOutage() {
        QFETCH(unsigned, seed);
        const Scenario scenario = nearItsEdge(seed, 0.9);
        const Judgement judgement = judge(scenario, {});
        if (!judgement.passes())
            return;
        ++passed_;
        QVERIFY(headroomOf(scenario, {}, judgement).factor >= 1);
        // From the frames, which the judge does not read, and from another sample of the requests.
        const Span span{0, scenario.start.durationS};
        const auto fluid = simulate(scenario, {.engine = EngineChoice::Fluid});
        const Report byRates = reportOn(*fluid, span);
        QVERIFY(byRates.worst.failedShare < 0.0011);
        const auto events = replacementOf(fluid, {.engine = EngineChoice::Events, .stream = 1});
        const Report byCounts = reportOn(*events, span);
        for (const Requests& requests : {byCounts.reads, byCounts.writes})
            QVERIFY(requests.failedShare <= 0.01 || requests.failedShare * requests.perS * span.toS < 10);
    }

    void aFailureStays_data() { addSeeds(); }
    void aFailureStays() {
        QFETCH(unsigned, seed);
        const Scenario scenario = nearItsEdge(seed, seed % 3 == 0 ? 2 : 1.1);
        const Judgement judgement = judge(scenario, {});
        if (judgement.passes())
            return;
        ++failed_;
        const Margins margins = marginsOf(scenario, {}, judgement);
        QVERIFY(margins.passesUpTo < 1);
        QVERIFY(margins.passesUpTo == 0 || passes(withTrafficScaled(scenario, margins.passesUpTo)));
        const Report report = reportOn(*judgement.run, judgement.run->whole());
        QVERIFY(report.verdict.kind != VerdictKind::Healthy);
        QVERIFY(report.worst.failedShare < 0.002 || margins.headroom.factor <= 1);

        Scenario longer = scenario;
        longer.start.durationS *= 20;
        QVERIFY2(!passes(longer), "a longer run passes");
        // A table that grows, splits or scales sooner under more traffic has no fixed capacity.
        const Cluster& cluster = scenario.start.cluster;
        if (cluster.autoScaling.targetShare > 0 || cluster.growAfterS < 1800 ||
            (cluster.splitAfterS > 0 && cluster.splitAfterS < 600))
            return;
        QVERIFY2(!passes(withTrafficScaled(scenario, 1.3)), "more traffic passes");
        Scenario crowded = scenario;
        const HotKey first = scenario.start.families[0].workload.hotKeys.front();
        for (int key = 0; key < 20; ++key)
            crowded.start.families[0].workload.hotKeys.push_back(
                {"mild:" + std::to_string(key), (first.readsPerS + first.writesPerS) / 20});
        QVERIFY2(!passes(crowded), "it passes with more keys");
    }

    /// A judge that passed everything, or nothing, would leave one of those with nothing to test.
    void cleanupTestCase() const { QVERIFY(passed_ + failed_ < 20 || (passed_ >= 8 && failed_ >= 8)); }
};

HOTLAB_SUITE(JudgePropertiesTest);

} // namespace hotlab::test

#include "judge_properties_test.moc"
