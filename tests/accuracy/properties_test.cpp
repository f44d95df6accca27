#include "model/file/scenario_file.h"
#include "model/results/series.h"
#include "model/wording/report_json.h"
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

    static EngineChoice engineFor(unsigned seed) { return seed % 2 == 0 ? EngineChoice::Events : EngineChoice::Fluid; }

    static std::string bytesOf(const Run& run, Span span) { return reportToJson(reportOn(run, span)).dump(); }

    static void verifySameShares(const Report& report, const Report& other, double tolerance = 0.02) {
        VERIFY_NEAR(other.reads.failedShare, report.reads.failedShare, tolerance);
        VERIFY_NEAR(other.writes.failedShare, report.writes.failedShare, tolerance);
        VERIFY_NEAR(other.cache.hitShare, report.cache.hitShare, tolerance);
        VERIFY_NEAR(other.load.mean, report.load.mean, 2.5 * tolerance * report.load.mean);
    }

    /// On the span of that seed's random scenario.
    static Report fluidReportOf(unsigned seed, RunOptions options) {
        const agreement::RandomScenario drawn = agreement::randomScenario(seed);
        options.span = drawn.span;
        options.frames = 10;
        options.engine = EngineChoice::Fluid;
        return reportOn(*simulate(readScenario(drawn.json), options), drawn.span);
    }

private slots:
    void noFigureIsNegativeOrNotANumber_data() { addSeeds(60); }
    void noFigureIsNegativeOrNotANumber() {
        QFETCH(unsigned, seed);
        const agreement::RandomScenario drawn = agreement::randomScenario(seed);
        Scenario scenario = readScenario(drawn.json);
        // From next to no traffic to far more than any shard can take.
        const double scale = std::array{1.0, 1.0, 1e-6, 1e4, 0.0}[seed % 5];
        Workload& workload = scenario.start.families[0].workload;
        workload.readsPerS *= scale;
        workload.writesPerS *= scale;
        for (HotKey& key : workload.hotKeys) {
            key.readsPerS *= scale;
            key.writesPerS *= scale;
        }
        const nlohmann::ordered_json figures =
            reportToJson(reportOn(*simulate(scenario, {.span = drawn.span,
                                                       .engine = scale == 1 || scale < 1e-3 ? engineFor(seed / 5)
                                                                                            : EngineChoice::Fluid}),
                                  drawn.span))
                .flatten();
        for (const auto& [pointer, value] : figures.items()) {
            const double figure = value.is_number() ? value.get<double>() : 0;
            QVERIFY2(std::isfinite(figure) && figure >= 0, pointer.c_str());
            QVERIFY2(!pointer.ends_with("_share") || figure <= 1, pointer.c_str());
        }
    }

    void framesChangeNoShare_data() { addSeeds(24); }
    void framesChangeNoShare() {
        QFETCH(unsigned, seed);
        const agreement::RandomScenario drawn = agreement::randomScenario(seed);
        const Scenario scenario = readScenario(drawn.json);
        const auto reportIn = [&](int frames) {
            return reportOn(*simulate(scenario, {.span = drawn.span, .frames = frames, .engine = engineFor(seed)}),
                            drawn.span);
        };
        verifySameShares(reportIn(600), reportIn(7), 1e-5);
    }

    // The frames of a longer run hold the same first minute. Only its end cuts a step short in the shorter one.
    void theFirstMinuteOwesNothingToTheRunsLength_data() { addSeeds(36); }
    void theFirstMinuteOwesNothingToTheRunsLength() {
        QFETCH(unsigned, seed);
        Scenario scenario = readScenario(agreement::randomScenario(seed).json);
        const auto runFor = [&](double durationS, std::optional<Span> span) {
            scenario.start.durationS = durationS;
            return simulate(scenario, {.span = span, .engine = EngineChoice::Fluid});
        };
        const Span minute{0, 60};
        const auto shortest = runFor(60, {});
        verifySameShares(reportOn(*shortest, minute), reportOn(*runFor(3600, {}), minute), 0.003);
        QCOMPARE(bytesOf(*runFor(86400, minute), minute), bytesOf(*shortest, minute));
    }

    void derivedStateChangesNoFigure_data() { addSeeds(120); }
    void derivedStateChangesNoFigure() {
        QFETCH(unsigned, seed);
        const Report kept = fluidReportOf(seed, {});
        const Report dropped = fluidReportOf(seed, {.keepsDerived = false});
        verifySameShares(dropped, kept, 0.002);
        QCOMPARE(kept.verdict.kind, dropped.verdict.kind);
        for (const auto requests : {&Report::reads, &Report::writes})
            for (const auto percentile : {&Requests::p50Ms, &Requests::p99Ms}) {
                if (seed == 9 && requests == &Report::reads && percentile == &Requests::p50Ms)
                    QEXPECT_FAIL("", "the median lies at the step between a quick copy and a saturated one", Continue);
                VERIFY_NEAR(kept.*requests.*percentile, dropped.*requests.*percentile,
                            0.05 * (dropped.*requests.*percentile));
            }
    }

    void leavingOutLatencyChangesNoOtherFigure_data() { addSeeds(12); }
    void leavingOutLatencyChangesNoOtherFigure() {
        QFETCH(unsigned, seed);
        verifySameShares(fluidReportOf(seed, {.withLatency = false}), fluidReportOf(seed, {}), 0);
    }

    void theSameScenarioGivesTheSameBytes_data() { addSeeds(6); }
    void theSameScenarioGivesTheSameBytes() {
        QFETCH(unsigned, seed);
        const agreement::RandomScenario drawn = agreement::randomScenario(seed);
        const Scenario scenario = readScenario(drawn.json);
        const RunOptions options{.span = drawn.span, .engine = engineFor(seed)};
        QCOMPARE(bytesOf(*simulate(readScenario(writeScenario(scenario)), options), drawn.span),
                 bytesOf(*simulate(scenario, options), drawn.span));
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
        Scenario scenario = readScenario(agreement::randomScenario(seed).json);
        scenario.start.durationS = 60;
        const RunOptions options{.engine = engineFor(seed)};
        const auto before = simulate(scenario, options);
        scenario.changes.push_back({30.3, 0, {targets[seed % targets.size()]}});
        const auto after = simulate(scenario, options);
        QCOMPARE(bytesOf(*after, {0, 30}), bytesOf(*before, {0, 30}));

        const Series was = seriesOf(*before);
        const Series is = seriesOf(*after);
        for (std::size_t frame = 0; was.timeS[frame] < 30.2; ++frame) {
            QVERIFY(is.sentPerS[Read][frame] == was.sentPerS[Read][frame]);
            QVERIFY(is.failedShare[Write][frame] == was.failedShare[Write][frame]);
            QVERIFY(is.shards.at(frame, 0) == was.shards.at(frame, 0));
        }
    }
};

HOTLAB_SUITE(PropertiesTest);

} // namespace hotlab::test

#include "properties_test.moc"
