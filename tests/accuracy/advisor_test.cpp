#include "model/advice/advisor.h"
#include "model/advice/settled.h"
#include "tests/agreement/random_scenario.h"
#include "tests/support/runs.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class AdvisorTest : public QObject {
    Q_OBJECT
    static constexpr std::string_view writeHot =
        R"({"workload": {"data": "log", "hot_keys": [{"key": "a", "writes_per_s": 10000}]}})";

    static Advice adviceOn(std::string_view json, const std::vector<std::string>& overrides = {},
                           const Bounds& bounds = {}) {
        return advise(readScenario(json, overrides), bounds);
    }
    static std::optional<double> valueIn(const Fix& fix, std::string_view pointer) {
        const auto found = std::ranges::find(fix.set, pointer, &Assignment::pointer);
        return found == fix.set.end() ? std::nullopt : std::optional(std::get<double>(found->value));
    }
    static bool offers(const Advice& advice, std::string_view pointer) {
        return std::ranges::any_of(advice.fixes, [&](const Fix& fix) { return valueIn(fix, pointer).has_value(); });
    }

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
        QVERIFY(QString::fromStdString(fix.text).contains("random placements"));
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

    void onDynamoDbNIsTheRateOver800() {
        const Advice advice = adviceOn(writeHot, {"/cluster/kind=dynamodb"});
        QCOMPARE(valueIn(advice.fixes.at(0), "/mitigations/salt/n"), 13);
        const QString text = QString::fromStdString(advice.fixes.front().text);
        // Four partitions take 4,000 of the 10,000 at most.
        QVERIFY2(text.contains("60% of requests are throttled") && text.contains("re-warming to"), qPrintable(text));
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
        QVERIFY2(QString::fromStdString(ordered.summary).contains("still binds in the nearest attempt: a alone"),
                 ordered.summary.c_str());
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
        const Scenario fixed = withFix(hourly, advise(hourly, {.shards = 16}).fixes.at(0));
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

    void theFirstFixIsHealthyRequestByRequest() {
        const int wanted = std::max(10, qEnvironmentVariableIntValue("HOTLAB_ADVICE_SCENARIOS"));
        for (int seed = 1, checked = 0; checked < wanted; ++seed) {
            Scenario scenario{heaviestStates(readScenario(agreement::randomScenario(seed).json)).front(), {}};
            // Single requests cannot be followed through the weeks that growth and weekdays take to settle.
            scenario.start.cluster.splitAfterS = std::min(scenario.start.cluster.splitAfterS, 1.0);
            scenario.start.cluster.slowAboveMb = 0;
            if (scenario.start.mitigations.salt.choice == SaltChoice::Weekday)
                continue;
            const Advice advice = advise(scenario);
            if (advice.fixes.empty())
                continue;
            ++checked;
            scenario = withFix(scenario, advice.fixes.front());
            const Span settled = advice.fixes.front().report.span;
            scenario.start.durationS = settled.toS;
            const auto isHealthy = [&](unsigned stream) {
                const Report report = reportOn(
                    *simulate(scenario,
                              {.span = settled, .frames = 20, .engine = EngineChoice::Events, .stream = stream}),
                    settled);
                return report.verdict.isWell();
            };
            // A stampede can run away by chance, which no rate foresees, so two runs of three decide.
            QVERIFY2(isHealthy(0) || (isHealthy(1) && isHealthy(2)),
                     qPrintable(QString("seed %1: %2").arg(seed).arg(advice.fixes.front().text.c_str())));
        }
    }
};

HOTLAB_SUITE(AdvisorTest);

} // namespace hotlab::test

#include "advisor_test.moc"
