#include "model/analysis/report_json.h"
#include "model/analysis/series.h"
#include "model/scenario/scenario_file.h"
#include "tests/agreement/random_scenario.h"
#include "tests/support/suites.h"

#include <nlohmann/json.hpp>

namespace hotlab::test {

class PropertiesTest : public QObject {
    Q_OBJECT

    static void addSeeds(unsigned count) {
        QTest::addColumn<unsigned>("seed");
        for (unsigned seed = 1; seed <= count * (qEnvironmentVariableIsSet("HOTLAB_LONG_TESTS") ? 10 : 1); ++seed)
            QTest::addRow("%u", seed) << seed;
    }

    static void verifySameShares(const Report& report, const Report& other) {
        VERIFY_NEAR(other.reads.failedShare, report.reads.failedShare, 0.02);
        VERIFY_NEAR(other.writes.failedShare, report.writes.failedShare, 0.02);
        VERIFY_NEAR(other.cache.hitShare, report.cache.hitShare, 0.02);
        VERIFY_NEAR(other.load.mean, report.load.mean, 0.05 * report.load.mean);
    }

private slots:
    void noFigureIsNegativeOrNotANumber_data() { addSeeds(60); }
    void noFigureIsNegativeOrNotANumber() {
        QFETCH(unsigned, seed);
        const reference::RandomScenario drawn = reference::randomScenario(seed);
        Scenario scenario = readScenario(drawn.json);
        // From next to no traffic to far more than any shard can take.
        const double scale = std::array{1.0, 1.0, 1e-6, 1e4, 0.0}[seed % 5];
        Workload& workload = scenario.start.workload;
        workload.readsPerS *= scale;
        workload.writesPerS *= scale;
        for (HotKey& key : workload.hotKeys) {
            key.readsPerS *= scale;
            key.writesPerS *= scale;
        }
        const nlohmann::ordered_json figures = reportToJson(reportOn(*simulate(scenario), drawn.span)).flatten();
        for (const auto& [pointer, value] : figures.items()) {
            const double figure = value.is_number() ? value.get<double>() : 0;
            QVERIFY2(std::isfinite(figure) && figure >= 0, pointer.c_str());
            QVERIFY2(!pointer.ends_with("_share") || figure <= 1, pointer.c_str());
        }
    }

    void framesChangeNoShare_data() { addSeeds(24); }
    void framesChangeNoShare() {
        QFETCH(unsigned, seed);
        const reference::RandomScenario drawn = reference::randomScenario(seed);
        const Scenario scenario = readScenario(drawn.json);
        const Report usual = reportOn(*simulate(scenario, {.span = drawn.span}), drawn.span);
        for (const int frames : {60, 2000})
            verifySameShares(usual, reportOn(*simulate(scenario, {.span = drawn.span, .frames = frames}), drawn.span));
    }

    void aRunTenTimesAsLongGivesTheSameShares_data() { addSeeds(18); }
    void aRunTenTimesAsLongGivesTheSameShares() {
        QFETCH(unsigned, seed);
        Scenario scenario = readScenario(reference::randomScenario(seed, true).json);
        const auto settled = [&](double durationS) {
            scenario.start.durationS = durationS;
            return reportOn(*simulate(scenario), {durationS / 10, durationS});
        };
        const Report shorter = settled(300);
        if (shorter.store.lagS > 10)
            QSKIP("a lag that grows without end makes each fill slower than the last, so nothing settles");
        verifySameShares(shorter, settled(3000));
    }

    void theSameScenarioGivesTheSameBytes_data() { addSeeds(6); }
    void theSameScenarioGivesTheSameBytes() {
        QFETCH(unsigned, seed);
        const reference::RandomScenario drawn = reference::randomScenario(seed);
        const Scenario scenario = readScenario(drawn.json);
        const std::string first = reportToJson(reportOn(*simulate(scenario), drawn.span)).dump();
        QCOMPARE(reportToJson(reportOn(*simulate(readScenario(writeScenario(scenario))), drawn.span)).dump(), first);
    }

    void aChangeLeavesWhatCameBeforeItExactlyAsItWas_data() { addSeeds(21); }
    void aChangeLeavesWhatCameBeforeItExactlyAsItWas() {
        QFETCH(unsigned, seed);
        const std::vector<Assignment> targets{{"/mitigations/salt/n", 20.0},
                                              {"/mitigations/cache/ttl_s", 1.5},
                                              {"/mitigations/bucket/size_s", 30.0},
                                              {"/mitigations/flush/interval_s", 0.5},
                                              {"/workload/hot_keys/0/writes_per_s", 1e5},
                                              {"/workload/skew", 2.0},
                                              {"/cluster/shards", 24.0}};
        Scenario scenario = readScenario(reference::randomScenario(seed).json);
        scenario.start.durationS = 60;
        const auto before = simulate(scenario);
        scenario.changes.push_back({30, 0, {targets[seed % targets.size()]}});
        const auto after = simulate(scenario);
        QCOMPARE(reportToJson(reportOn(*after, {0, 30})).dump(), reportToJson(reportOn(*before, {0, 30})).dump());

        const Series was = seriesOf(*before);
        const Series is = seriesOf(*after);
        for (std::size_t frame = 0; was.timeS[frame] < 30; ++frame) {
            QVERIFY(is.sentPerS[Read][frame] == was.sentPerS[Read][frame]);
            QVERIFY(is.failedShare[Write][frame] == was.failedShare[Write][frame]);
            QVERIFY(is.shards.at(frame, 0) == was.shards.at(frame, 0));
        }
    }
};

HOTLAB_SUITE(PropertiesTest);

} // namespace hotlab::test

#include "properties_test.moc"
