#include "model/results/series.h"
#include "tests/support/engines.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class TableUseTest : public QObject {
    Q_OBJECT
    static constexpr std::string_view indexed = R"({"workload": {"writes_per_s": 400, "skew": 0, "item_bytes": 3000},
        "cluster": {"kind": "dynamodb", "index": {"key": "status", "partitions": 64, "entry_bytes": 500}}})";

private slots:
    void anIndexIsChargedForEachEntryThatChanges_data() { addEngines(); }
    void anIndexIsChargedForEachEntryThatChanges() {
        VERIFY_NEAR(judged(indexed, {10, 60}, {"/cluster/index/writes_per_write=2", "/workload/transaction_share=1"})
                        .units.indexWriteUnitsPerS,
                    800, 20);
        QCOMPARE(judged(indexed, {10, 60}, {"/cluster/index/writes_per_write=0"}).units.indexLoad, 0);
        // The first of 3 values at skew 1 has 6 / 11 of the writes.
        VERIFY_NEAR(judged(indexed, {10, 60}, {"/cluster/index/values=3", "/cluster/index/skew=1"}).units.indexLoad,
                    0.4 * 6 / 11, 0.01);
    }

    // 20 entries of 500 B are 3 started 4 KB, at half a unit: 6,000 units a second on one partition.
    void queriesOfAnIndexAreThrottledOnItsOwnLimits_data() { addEngines(); }
    void queriesOfAnIndexAreThrottledOnItsOwnLimits() {
        const std::vector<std::string> queried{"/cluster/index/reads_per_s=4000", "/workload/items_per_read=20"};
        const Report report = judged(indexed, {10, 40}, queried);
        VERIFY_NEAR(report.reads.failedShare, 0.5, 0.01);
        QCOMPARE(report.writes.failedShare, 0);
        QCOMPARE(report.verdict.kind, VerdictKind::HotKey);
        VERIFY_NEAR(report.units.throttledPerS.at("IndexReadKeyRangeThroughputExceeded"), 2000, 60);
        VERIFY_NEAR(judged(indexed, {10, 40}, {"/cluster/index/reads_per_s=100", "/cluster/index/salt_n=8"})
                        .units.indexReadUnitsPerS,
                    400, 25);
    }

    // Nearly every attempt fails, so each request uses all that it has, or all of the quota.
    void anSdkSetsTheAttempts_data() { addEngines(); }
    void anSdkSetsTheAttempts() {
        const std::string_view hopeless =
            R"({"workload": {"writes_per_s": 2000, "skew": 0}, "cluster": {"kind": "dynamodb", "billing": "provisioned", "wcu": 1, "burst_s": 0}})";
        for (const auto& [sdk, attempts] :
             {std::pair{"java_2", 9.0}, {"boto3_legacy", 10}, {"cpp_legacy", 11}, {"standard", 1.2}})
            VERIFY_NEAR(judged(hopeless, {40, 50}, {std::string("/client/sdk=") + sdk}).store.retryAmplification,
                        attempts, 0.03 * attempts);
    }

    // Demand halves every 20 minutes, so a decrease is always wanted.
    void autoScalingMayLowerCapacityFourTimesAndThenOnceAnHour() {
        Scenario scenario = readScenario(R"({"duration_s": 14400, "workload": {"writes_per_s": 16384, "skew": 0},
    "cluster": {"kind": "dynamodb", "billing": "provisioned", "wcu": 30000, "auto_scaling": {"target_share": 0.7}},
    "changes": [{"at_s": 1, "set": {"/cluster/wcu": 1}}]})");
        for (int step = 1; step < 12; ++step)
            scenario.changes.push_back({1200.0 * step, 0, {{"/workload/writes_per_s", 16384.0 / (1 << step)}}});
        const Series series = seriesOf(*simulate(scenario, {.frames = 240, .engine = EngineChoice::Fluid}));
        std::vector<std::size_t> minutes;
        for (std::size_t minute = 1; minute < series.timeS.size(); ++minute)
            if (series.capacityUnits[Write][minute] < series.capacityUnits[Write][minute - 1])
                minutes.push_back(minute);
        // 15 minutes of evidence and 3 of delay after each halving.
        QCOMPARE(minutes, (std::vector<std::size_t>{38, 58, 78, 98, 158, 218}));
    }

    // 1,000 units a second for three quarters of the run and 3,000 for the rest.
    void aMonthIsPricedByTheRunsOwnCurveInBothWays_data() { addEngines(); }
    void aMonthIsPricedByTheRunsOwnCurveInBothWays() {
        const std::string_view curve =
            R"({"duration_s": 400, "workload": {"writes_per_s": 1000, "skew": 0}, "cluster": {"kind": "dynamodb"},
    "changes": [{"at_s": 300, "set": {"/workload/writes_per_s": 3000}}]})";
        const double onDemandUsd = 1500.0 * 3600 * 730 * 0.625 / 1e6;
        const Bill bill = judged(curve, {0, 400}).units.bill;
        VERIFY_NEAR(bill.usd, onDemandUsd, 0.01 * onDemandUsd);
        VERIFY_NEAR(bill.provisionedUsd, 3000 * 730 * 0.00065, 60);
        const Bill provisioned = judged(curve, {0, 400}, {"/cluster/billing=provisioned", "/cluster/rcu=1"}).units.bill;
        VERIFY_NEAR(provisioned.usd, 4000 * 730 * 0.00065, 0.2);
        VERIFY_NEAR(provisioned.onDemandUsd, onDemandUsd, 0.01 * onDemandUsd);
    }

    // 500 write units a second, for the table and again for an index, whatever limits they are shares of.
    void thePeaksPriceDoesNotDependOnALimit_data() { addEngines(); }
    void thePeaksPriceDoesNotDependOnALimit() {
        const std::string_view steady = R"({"workload": {"writes_per_s": 500, "skew": 0},
            "cluster": {"kind": "dynamodb", "index": {"key": "status", "values": 1000}}})";
        const double usd = 2 * 500 * 730 * 0.00065;
        // A counted second is taken less what chance could explain, which is a few times 4.5% of 500.
        QFETCH(EngineChoice, engine);
        const double share = engine == EngineChoice::Fluid ? 1e-4 : 0.06;
        // Frames are shorter than a second in one run and longer in the other. Most changes fall inside one.
        for (const double durationS : {60, 720})
            for (const char* changes : {R"({"at_s": 30, "set": {"/cluster/quota_units": 400000}})",
                                        R"({"at_s": 31.05, "set": {"/cluster/quota_units": 400000}})",
                                        R"({"at_s": 31.05, "set": {"/cluster/max_on_demand_units": 2000}})",
                                        R"({"at_s": 5, "ramp_s": 20, "set": {"/cluster/quota_units": 4000000}})",
                                        R"({"at_s": 30.01, "set": {"/cluster/quota_units": 1000}},
                     {"at_s": 30.09, "set": {"/cluster/quota_units": 40000}})",
                                        R"({"at_s": 31.05, "set": {"/cluster/index/key": "none"}})",
                                        R"({"at_s": 31.05, "set": {"/cluster/billing": "provisioned"}})",
                                        R"({"at_s": 0, "set": {"/cluster/billing": "provisioned"}},
                     {"at_s": 31.05, "set": {"/cluster/billing": "on_demand"}})"}) {
                const Bill bill =
                    judged(steady, {0, durationS},
                           {"/duration_s=" + std::to_string(durationS), "/changes=[" + std::string(changes) + "]"})
                        .units.bill;
                QVERIFY2(
                    std::abs(bill.provisionedUsd - usd) < share * usd,
                    qPrintable(QString("%1 in %2 s with %3").arg(bill.provisionedUsd).arg(durationS).arg(changes)));
            }
    }

    void anIndexThatNobodyReadsPaysForItsReadCapacity() {
        const std::string_view idle = R"({"duration_s": 3600, "workload": {"writes_per_s": 10, "skew": 0},
            "cluster": {"kind": "dynamodb", "billing": "provisioned", "rcu": 1000, "wcu": 100,
                        "index": {"key": "status", "values": 1000, "rcu": 30000}}})";
        const auto usdWith = [&](const std::vector<std::string>& overrides) {
            return reportOf(idle, {3000, 3600}, overrides).units.bill.usd;
        };
        const auto usdFor = [](double rcu) { return 730 * (rcu * 0.00013 + 2 * 100 * 0.00065); };
        VERIFY_NEAR(usdWith({}), usdFor(1000 + 30000), 0.01);
        VERIFY_NEAR(usdWith({"/cluster/index/rcu=0"}), usdFor(1000 + 1000), 0.01);
        // 4,000 reads of half a unit each scale the table to 2,000 / 0.5 RCU, and leave the index at its minimum.
        VERIFY_NEAR(
            usdWith({"/cluster/index/rcu=0", "/cluster/auto_scaling/target_share=0.5", "/workload/reads_per_s=4000"}),
            usdFor(4000 + 1000), 0.5);
    }
};

HOTLAB_SUITE(TableUseTest);

} // namespace hotlab::test

#include "table_use_test.moc"
