#include "model/advice/advisor.h"
#include "tests/support/files.h"
#include "tests/support/runs.h"
#include "tests/support/suites.h"

#include <fmt/format.h>

namespace hotlab::test {

class AdvisorTest : public QObject {
    Q_OBJECT
    static constexpr std::string_view writeHot =
        R"({"workload": {"data": "log", "hot_keys": [{"key": "a", "writes_per_s": 10000}]}})";

    static Advice adviceOn(std::string_view json, const std::vector<std::string>& overrides = {},
                           const Bounds& bounds = {}) {
        return fluidAdviceOn(readScenario(json, overrides), bounds);
    }
    static std::optional<double> valueIn(const Fix& fix, std::string_view pointer) {
        const auto found = std::ranges::find(fix.set, pointer, &Assignment::pointer);
        return found == fix.set.end() ? std::nullopt : std::optional(std::get<double>(found->value));
    }
    static bool offers(const Advice& advice, std::string_view pointer) {
        return std::ranges::any_of(advice.fixes, [&](const Fix& fix) { return valueIn(fix, pointer).has_value(); });
    }

    static Scenario saved(const QString& name) {
        return readScenario(sourceFile("tests/data/advice/" + name + ".json").toStdString());
    }
    /// Without the events engine, which AdviceHoldsTest brings in.
    static Advice fluidAdviceOn(const Scenario& scenario, const Bounds& bounds = {}) {
        return advise(scenario, bounds, {}, {.engine = EngineChoice::Fluid});
    }
    static Report runOf(const Scenario& scenario) {
        return reportOn(*simulate(scenario, {.engine = EngineChoice::Fluid}), {0, scenario.start.durationS});
    }
    static const Fix* firstOf(const Advice& advice, Fix::Kind kind) {
        const auto found = std::ranges::find(advice.fixes, kind, &Fix::kind);
        return found == advice.fixes.end() ? nullptr : &*found;
    }
    static QString textOf(const Fix& fix) { return QString::fromStdString(fix.text()); }

private slots:
    void saysNothingToFixWhenHealthy() {
        const Advice advice = adviceOn(writeHot, {"/workload/hot_keys/0/writes_per_s=3000"});
        QVERIFY(advice.summary.starts_with("Nothing to fix"));
        QVERIFY(advice.fixes.empty());
    }

    void addsCapacityWhenUndersized() {
        // 160,000 a second at 80% of 5,000 need 40 shards.
        const Advice advice = adviceOn(R"({"workload": {"writes_per_s": 160000, "skew": 0, "keys": 1e9}})");
        QVERIFY(advice.summary.starts_with("Add capacity"));
        VERIFY_NEAR(valueIn(advice.fixes.at(0), "/cluster/shards").value(), 41, 1);
    }

    void seesThroughABurstBank() {
        const Advice advice = adviceOn(R"({"duration_s": 10, "workload": {"writes_per_s": 2000, "skew": 0},
            "cluster": {"kind": "dynamodb", "billing": "provisioned", "wcu": 1000}})");
        QCOMPARE(valueIn(advice.fixes.at(0), "/cluster/wcu"), 2200);
    }

    void givesTheSmallestNThatNeedsNoLuck() {
        // A shard fails with more than half of the N salts. On 16 shards: for N = 3, any pair, 18%; for 4, any three,
        // 1.5%, but two make 100%; for 5, any three, 3.6%, and two make 80%.
        const Advice advice = adviceOn(writeHot, {"/workload/hot_keys/0/writes_per_s=9900"}, {.shards = 16});
        const Fix& fix = advice.fixes.at(0);
        const double n = valueIn(fix, "/mitigations/salt/n").value();
        QVERIFY(n == 4 || n == 5);
        VERIFY_NEAR(fix.safePlacements.value(), n == 4 ? 0.985 : 0.964, 0.015);
        QVERIFY(textOf(fix).contains("random placements"));
    }

    void trustsARealHash() {
        // Redis publishes its hash, so no share of placements comes into it.
        const Advice advice = adviceOn(writeHot, {"/cluster/kind=redis"}, {.shards = 16});
        const auto n = static_cast<int>(valueIn(advice.fixes.at(0), "/mitigations/salt/n").value());
        QVERIFY(!advice.fixes.front().safePlacements);
        for (int fewer = 1; fewer <= n; ++fewer) {
            const Report report =
                reportOf(writeHot, {10, 60}, {"/cluster/kind=redis", "/mitigations/salt/n=" + std::to_string(fewer)});
            QCOMPARE(report.verdict.kind == VerdictKind::Healthy, fewer == n);
        }
    }

    void onDynamoDbSaltsComeWithThePartitionsToHoldThem() {
        // At 80% of 1,000 a second, 10,000 writes need at least 13 names and 13 partitions. A new table has 4.
        const Advice advice = adviceOn(writeHot, {"/cluster/kind=dynamodb"});
        const Fix& fix = advice.fixes.at(0);
        const double warmUnits = valueIn(fix, "/cluster/warm_write_units").value();
        QVERIFY(valueIn(fix, "/mitigations/salt/n") >= 13 && warmUnits >= 13000);
        VERIFY_NEAR(fix.price.usdOnce, (warmUnits - 4000) * 0.00065, 1e-9);
        QVERIFY(fix.report.worst.failedShare < 0.001);
        QVERIFY(firstOf(advice, Fix::Kind::Waits) == nullptr);
    }

    void saysWhenAFlushIsLongerThanTheLoadNeeds() {
        // A partition takes 1,000 writes a second, so 2 ms between flushes would do. Only a bill calls for more.
        for (const bool isBilled : {true, false}) {
            const Advice advice = adviceOn(
                writeHot, {"/workload/data=counter", isBilled ? "/cluster/kind=dynamodb" : "/cluster/kind=redis"});
            const auto flush = std::ranges::find_if(
                advice.fixes, [](const Fix& fix) { return valueIn(fix, "/mitigations/flush/interval_s").has_value(); });
            QVERIFY(flush != advice.fixes.end());
            QCOMPARE(valueIn(*flush, "/mitigations/flush/interval_s") > 0.02, isBilled);
            QCOMPARE(textOf(*flush).contains("A shorter flush interval would also do, at a higher bill"), isBilled);
        }
    }

    // A shorter flush means more writes: past the bound in one case, and past the fix's capacity in the other.
    void offersNoShorterFlushThatWouldBreakABoundOrNeedMoreCapacity() {
        const std::string_view counter = R"({"cluster": {"kind": "dynamodb"}, "workload": {"data": "counter",
            "reads_per_s": 0, "writes_per_s": 0, "hot_keys": [{"key": "k", "writes_per_s": 4000}]}})";
        const Fix cheap = adviceOn(counter, {}).fixes.at(0);
        VERIFY_MENTIONS(textOf(cheap), "A shorter flush");
        const Fix bounded = adviceOn(counter, {}, {.usdPerMonth = 1.1 * cheap.price.usdPerMonth}).fixes.at(0);
        QVERIFY(!textOf(bounded).contains("A shorter flush"));
        const Fix provisioned = adviceOn(R"({"client": {"app_servers": 50},
            "cluster": {"kind": "dynamodb", "billing": "provisioned", "rcu": 200, "wcu": 100},
            "workload": {"data": "counter", "reads_per_s": 0, "writes_per_s": 200,
                "hot_keys": [{"key": "k", "writes_per_s": 20000, "reads_per_s": 500}]}})",
                                         {})
                                    .fixes.at(0);
        QVERIFY(valueIn(provisioned, "/mitigations/flush/interval_s") && valueIn(provisioned, "/cluster/wcu"));
        QVERIFY(!textOf(provisioned).contains("A shorter flush"));
    }

    void namesNoSaltsThatAFlushHasMadeNeedless() {
        const Advice advice = fluidAdviceOn(readScenario(sourceFile("presets/three-kinds-of-key.json").toStdString()));
        QVERIFY(advice.fixes.size() > 1);
        for (const Fix& fix : advice.fixes)
            QVERIFY2(!textOf(fix).contains("salt  with"), fix.title.c_str());
    }

    void waitsForSplitsOnlyWhereNothingElseWorksAndSaysForHowLong() {
        // 125 salts of 800 writes each need a partition each. Even on 4,096, two share one in 85% of placements.
        const Scenario scenario =
            readScenario(writeHot, std::vector<std::string>{"/cluster/kind=dynamodb", "/cluster/quota_units=200000",
                                                            "/workload/hot_keys/0/writes_per_s=100000"});
        const Advice advice = fluidAdviceOn(scenario, {.fanOut = 125});
        const Fix& fix = advice.fixes.at(0);
        QCOMPARE(fix.kind, Fix::Kind::Waits);
        // From 4 partitions to 125 takes at least 5 rounds of splits, each after 10 minutes.
        QVERIFY(fix.waitS >= 5 * 600);
        VERIFY_MENTIONS(textOf(fix), "splits take about");
        const Scenario fixed = withFix(scenario, fix);
        const std::shared_ptr<const Run> run = simulate(fixed, {.engine = EngineChoice::Fluid});
        VERIFY_NEAR(reportOn(*run, {10, 60}).writes.failedShare, 0.96, 0.01);
        QVERIFY(reportOn(*run, {fix.waitS, fixed.start.durationS}).writes.failedShare < 0.001);
    }

    void theFirstFixMendsTheWholeRun_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"bucket-too-large", "dismisses-a-spike", "misses-a-stampede",
                                 "prewarms-past-the-quota", "stays-hot", "waits-for-splits", "price-of-a-day"})
            QTest::newRow(name) << name;
    }
    void theFirstFixMendsTheWholeRun() {
        QFETCH(QString, name);
        const Scenario scenario = saved(name);
        const Advice advice = fluidAdviceOn(scenario);
        QVERIFY(!advice.summary.starts_with("Nothing to fix"));
        const Fix& fix = advice.fixes.at(0);
        QCOMPARE(fix.kind, Fix::Kind::Sure);
        const Scenario fixed = withFix(scenario, fix);
        QCOMPARE(fixed.start.durationS, scenario.start.durationS);
        QCOMPARE(runOf(fixed).verdict.kind, VerdictKind::Healthy);
        QVERIFY(fix.headroom.factor > 1);
    }

    void aBucketFitsItsLimitAndHasAPrice() {
        // 20 kB a second make 72 MB in an hour, and 432 MB in six.
        const Fix fix = fluidAdviceOn(saved("bucket-too-large")).fixes.at(0);
        QCOMPARE(valueIn(fix, "/mitigations/bucket/size_s"), 3600);
        VERIFY_MENTIONS(textOf(fix), "a read goes back bucket by bucket until it has its items");
        VERIFY_NEAR(fix.headroom.factor, 100.0 / 72, 0.02);
    }

    void aNameThatOutgrowsItsLimitAfterTheRunGetsBuckets() {
        // 500 kB a second make 100 MB in 200 s.
        const Advice advice = adviceOn(writeHot, {"/cluster/kind=cassandra", "/workload/hot_keys/0/writes_per_s=1000"});
        QCOMPARE(advice.report.verdict.kind, VerdictKind::TooLarge);
        QCOMPARE(advice.fixes.at(0).title, "Start a new bucket every 60 s");
    }

    void aCapThatRefusesOnlyByChanceIsLiftedToo() {
        const Advice advice = advise(readScenario(R"({"duration_s": 300, "workload": {"hot_keys": [
{"key": "k", "writes_per_s": 9.9, "cap_per_s": 10}, {"key": "hot", "writes_per_s": 6000}]}})"));
        QVERIFY(advice.fixes.at(0).kind == Fix::Kind::Sure && advice.fixes.at(0).passes);
    }

    void aNameThatOutgrowsItsLimitAfterTheHorizonIsMentioned() {
        // 10 bytes a second make 100 MB in 116 days.
        const Advice advice = adviceOn(writeHot, {"/cluster/kind=cassandra", "/workload/hot_keys/0/writes_per_s=0.02"});
        VERIFY_MENTIONS(QString::fromStdString(advice.summary), "of a passes 100 MB after 116 d");
    }

    void whereRefusalsFailAFixLiftsTheCap() {
        for (const char* writes : {"2000", "9000"}) {
            const Scenario capped =
                readScenario(R"({"workload": {"hot_keys": [{"key": "k", "cap_per_s": 100}]}})",
                             std::vector{std::string("/workload/hot_keys/0/writes_per_s=") + writes});
            const Advice advice = fluidAdviceOn(capped);
            QVERIFY(advice.fixes.at(0).title.starts_with("Lift the limit on requests for k"));
            QVERIFY(judge(withFix(capped, advice.fixes.front()), {}).passes());
            QVERIFY(advise(capped, {}, {}, {.allowLimited = true}).fixes.empty());
        }
    }

    void strongReadsGetNoCacheUnlessStalenessIsAllowed() {
        const Advice advice = fluidAdviceOn(saved("caches-strong-reads"));
        QVERIFY(advice.fixes.empty());
        VERIFY_MENTIONS(QString::fromStdString(advice.summary), "strongly consistent");
        QVERIFY(offers(fluidAdviceOn(saved("caches-strong-reads"), {.stalenessS = 1}), "/mitigations/cache/ttl_s"));
    }

    void preWarmingPastTheQuotaRaisesItAndHasAFee() {
        // 30,000 writes at 80% need 38 partitions if they are even, and the busiest key alone takes 29% of one.
        const Fix fix = fluidAdviceOn(saved("prewarms-past-the-quota")).fixes.at(0);
        const double warmUnits = valueIn(fix, "/cluster/warm_write_units").value();
        QVERIFY(warmUnits > 40000);
        QCOMPARE(valueIn(fix, "/cluster/quota_units"), warmUnits);
        VERIFY_MENTIONS(textOf(fix), "must first raise the table's quota from 40k");
        VERIFY_MENTIONS(textOf(fix), "once, for pre-warming");
    }

    void aMonthIsPricedByTheRunsOwnCurve() {
        // The traffic is five times as high for 6,600 s, and three times on average for 4,200 s. A write is 3 units in
        // the table and 3 in the index; a read is half a unit, at each salt of its key.
        const Fix fix = fluidAdviceOn(saved("price-of-a-day")).fixes.at(0);
        const double meanFactor = 1 + (4 * 6600 + 2 * 4200) / 86400.0;
        const double readUnits = 0.5 * (120 + 20 * valueIn(fix, "/mitigations/salt/n").value_or(1));
        const double usd = meanFactor * (320 * 6 * 0.625 + readUnits * 0.125) * 730 * 3600 / 1e6;
        VERIFY_NEAR(fix.price.usdPerMonth, usd, 0.005 * usd);
    }

    void autoScalingThatIsLateGetsAHigherMinimum() {
        // The sale asks for 15,000 units at once. A tenth more, to two digits, is 17,000.
        const Advice advice = fluidAdviceOn(readScenario(sourceFile("presets/auto-scaling.json").toStdString()));
        QVERIFY(std::ranges::any_of(advice.fixes, [](const Fix& fix) {
            return valueIn(fix, "/cluster/wcu") == 17000 && fix.title.find("minimum") != std::string::npos;
        }));
    }

    void aLuckyFixIsListedWithItsOddsAndNeverFirst() {
        // Two salts at 60% each fit unless they share one of the 8 shards: in 7 placements of 8.
        const Advice advice = adviceOn(writeHot, {"/workload/hot_keys/0/writes_per_s=6000", "/cluster/shards=8"});
        const Fix& lucky = advice.fixes.back();
        QCOMPARE(lucky.kind, Fix::Kind::Lucky);
        QCOMPARE(valueIn(lucky, "/mitigations/salt/n"), 2);
        VERIFY_NEAR(lucky.safePlacements.value(), 0.875, 0.03);
        QVERIFY(advice.fixes.front().safePlacements >= 0.95);

        const Advice viral = fluidAdviceOn(readScenario(sourceFile("presets/viral-post.json").toStdString()));
        QCOMPARE(viral.fixes.back().title, "Salt post:24 with N = 4");
        VERIFY_MENTIONS(textOf(viral.fixes.back()), "needs luck");
    }

    void aCapProtectsTheBystanders() {
        // Each shard has 1,000 a second of the background, which leaves the key 3,000 under 80%.
        const std::vector<std::string> shared{"/workload/writes_per_s=16000", "/workload/skew=0", "/workload/keys=1e9"};
        const Advice advice = adviceOn(writeHot, shared, {.keepOrder = true});
        const Fix& cap = advice.fixes.at(0);
        QCOMPARE(cap.kind, Fix::Kind::Cap);
        const double perS = valueIn(cap, "/workload/hot_keys/0/cap_per_s").value();
        QVERIFY(perS <= 3000 && perS > 2600);
        VERIFY_NEAR(cap.price.refusedShare, 1 - perS / 10000, 1e-6);
        QCOMPARE(cap.report.verdict.kind, VerdictKind::Limited);
        QVERIFY(cap.report.background.writes.failedShare < 1e-6);
        const Advice free = adviceOn(writeHot, shared);
        QVERIFY(free.fixes.at(0).kind == Fix::Kind::Sure && firstOf(free, Fix::Kind::Cap) != nullptr);
    }

    void aRunTooLongToFollowIsConfirmedAtItsPeak() {
        // A day of 10,000 writes a second is 864 million requests. A billion a second are too many for any peak.
        const auto confirmationWith = [](const std::vector<std::string>& settings) {
            return advise(readScenario(writeHot, settings), {.shards = 16}).fixes.at(0).confirmation;
        };
        QCOMPARE(confirmationWith({"/duration_s=10"}), Fix::Confirmation::Events);
        QCOMPARE(confirmationWith({"/duration_s=1d"}), Fix::Confirmation::EventsAtPeak);
        QCOMPARE(confirmationWith({"/workload/scale=1e5", "/cluster/shard_ops_per_s=5e8"}), Fix::Confirmation::Fluid);
    }

    void aNewSortedTableIsPreSplit() {
        // 20,000 writes a second are 400% of the first tablet's server, and 25% of each of the 16.
        const Advice advice = adviceOn(R"({"workload": {"writes_per_s": 20000, "skew": 0, "data": "log"},
            "cluster": {"kind": "bigtable", "new_table": true}})");
        QVERIFY(advice.fixes.at(0).title.starts_with("Pre-split the new table"));
        VERIFY_NEAR(advice.fixes.front().report.load.peak, 0.25, 0.02);
    }

    void aFlushThatACrashLosesIsTurnedOff() {
        const Advice advice =
            adviceOn(R"({"workload": {"writes_per_s": 1000}, "mitigations": {"flush": {"interval_s": 5}},
            "changes": [{"at_s": 30, "set": {"/client/crashed_servers": 1}}]})");
        QCOMPARE(valueIn(advice.fixes.at(0), "/mitigations/flush/interval_s"), 0);
    }

    void aShortPeakOfEachOfManyKeysIsMended() {
        // More keys than are probed at first, each at 150% of a shard for one minute of a day.
        std::vector<std::string> keys{"/duration_s=1d", "/cluster/kind=redis", "/cluster/shards=4"};
        for (int key = 0; key < 8; ++key)
            keys.push_back(fmt::format(
                R"(/workload/hot_keys/{}={{"key": "k{}", "writes_per_s": 75, "profile": [[{}, 100], [{}, 1]]}})", key,
                key, 9000 * (key + 1), 9000 * (key + 1) + 60));
        const Scenario scenario = readScenario(writeHot, keys);
        QCOMPARE(runOf(withFix(scenario, fluidAdviceOn(scenario).fixes.at(0))).verdict.kind, VerdictKind::Healthy);
    }

    void neverMergesALogOrCachesWriteHeat() {
        const Advice log = adviceOn(writeHot, {"/workload/reads_per_s=20000"});
        QVERIFY(!log.fixes.empty());
        QVERIFY(!offers(log, "/mitigations/flush/interval_s"));
        QVERIFY(!offers(log, "/mitigations/cache/ttl_s"));
        QVERIFY(offers(adviceOn(writeHot, {"/workload/data=counter"}), "/mitigations/flush/interval_s"));
    }

    void cachesOrCopiesReadHeatAndSaltsNoColdKey() {
        const Advice reads = adviceOn(R"({"workload": {"hot_keys": [{"key": "a", "reads_per_s": 11000}]}})");
        QVERIFY(valueIn(reads.fixes.at(0), "/mitigations/cache/ttl_s").has_value());
        QCOMPARE(valueIn(reads.fixes.at(1), "/cluster/replicas"), 3);
        const Advice writes = adviceOn(writeHot, {R"(/workload/hot_keys/1={"key": "cold", "reads_per_s": 50})"});
        QVERIFY(std::ranges::count(writes.fixes.at(0).set, Assignment{"/workload/hot_keys/1/salted", false}) == 1);
    }

    void keepsToTheBoundsAndSaysWhatBinds() {
        const Advice ordered = adviceOn(writeHot, {}, {.keepOrder = true});
        QVERIFY(ordered.fixes.empty());
        QVERIFY2(QString::fromStdString(ordered.summary).contains("No safe fix within your bounds"),
                 ordered.summary.c_str());
        // Two salts leave 5,000 writes a second on each name.
        VERIFY_MENTIONS(QString::fromStdString(adviceOn(writeHot, {}, {.fanOut = 2}).summary),
                        "still binds in the nearest attempt: a alone takes");
        const Advice fresh = adviceOn(writeHot, {"/workload/data=counter"}, {.writesAtRisk = 0});
        QVERIFY(!fresh.fixes.empty() && !offers(fresh, "/mitigations/flush/interval_s"));
    }

    void judgesTheHeaviestMomentAndDropsTheChangesThatItOverrides() {
        const Scenario spike = readScenario(writeHot, std::vector<std::string>{R"(/changes=[
            {"at_s": 20, "set": {"/mitigations/salt/n": 2}}, {"at_s": 30, "set": {"/workload/hot_keys/0/writes_per_s": 10}}])"});
        const Scenario fixed = withFix(spike, advise(spike).fixes.at(0));
        QCOMPARE(fixed.changes.size(), 1U);
        QCOMPARE(reportOn(*simulate(fixed), {0, 60}).verdict.kind, VerdictKind::Healthy);
    }

    void holdsInEveryBucketOfTheRun() {
        const Scenario hourly =
            readScenario(writeHot, std::vector<std::string>{"/duration_s=1d", "/workload/hot_keys/0/timestamp=true"});
        const Scenario fixed = withFix(hourly, fluidAdviceOn(hourly, {.shards = 16}).fixes.at(0));
        QCOMPARE(reportOn(*simulate(fixed), {0, 86400}).verdict.kind, VerdictKind::Healthy);
    }

    void stopsInTheMiddleOfARun() {
        double reached = 1;
        const Checkpoint first([&](double share) {
            reached = share;
            throw Abandoned();
        });
        QVERIFY_THROWS_EXCEPTION(Abandoned, advise(readScenario(writeHot), {}, first));
        QVERIFY(reached < 0.5);
    }
};

HOTLAB_SUITE(AdvisorTest);

} // namespace hotlab::test

#include "advisor_test.moc"
