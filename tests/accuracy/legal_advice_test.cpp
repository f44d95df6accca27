#include "model/advice/advisor.h"
#include "model/file/scenario_file.h"
#include "model/scenario/timeline.h"
#include "model/scenario/value_json.h"
#include "tests/support/suites.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <set>

namespace hotlab::test {

/// Advice suits the data, sets only what an operator can, and leaves what happens to the scenario as it is.
class LegalAdviceTest : public QObject {
    Q_OBJECT
    using Overrides = std::vector<std::string>;

    /// One key, on shards of 5,000 operations a second.
    static constexpr std::string_view oneKey = R"({"workload": {"hot_keys": [{"key": "k"}]}})";
    static Scenario scenarioWith(const Overrides& overrides) { return readScenario(oneKey, overrides); }
    static Advice adviceOn(const Overrides& overrides, const Bounds& bounds = {}) {
        return advise(scenarioWith(overrides), bounds, {}, {.engine = EngineChoice::Fluid});
    }
    /// With the first fix.
    static Scenario fixed(const Overrides& overrides, const Bounds& bounds = {}) {
        return withFix(scenarioWith(overrides), adviceOn(overrides, bounds).fixes.at(0));
    }
    static bool sets(const Advice& advice, std::string_view part) {
        return std::ranges::any_of(advice.fixes, [part](const Fix& fix) {
            return std::ranges::any_of(
                fix.set, [part](const Assignment& its) { return its.pointer.find(part) != std::string::npos; });
        });
    }
    static std::string writes(int perS) { return fmt::format("/workload/hot_keys/0/writes_per_s={}", perS); }
    static std::string reads(int perS) { return fmt::format("/workload/hot_keys/0/reads_per_s={}", perS); }
    static QString textOf(const std::string& text) { return QString::fromStdString(text); }

private slots:
    void exactDataGetsNoFixButWhatPeopleDoInstead() {
        const Advice lock = adviceOn({"/workload/data=exact", reads(6000), writes(3000)});
        QVERIFY(lock.fixes.empty() && lock.questions.empty());
        for (const char* words : {"no safe fix", "a shorter transaction", "a queue", "split by hand"})
            VERIFY_MENTIONS(textOf(lock.summary), words);
        // 1,000 writes a second may hold the lock for 80% of the time.
        VERIFY_MENTIONS(textOf(adviceOn({"/workload/data=exact", "/cluster/kind=postgres", writes(1000)}).summary),
                        "of at most 0.8 ms");
    }

    void unknownDataIsAskedAboutAndGetsAFixForEachAnswer() {
        const Overrides unknown{"/workload/data=unknown", writes(9000)};
        const Advice advice = adviceOn(unknown);
        QCOMPARE(advice.questions.size(), 1U);
        QCOMPARE(advice.fixes.size(), 4U);
        std::set<Data> supposed;
        for (const Fix& fix : advice.fixes) {
            const Scenario known = withFix(scenarioWith(unknown), fix);
            const Data data = sourceAt(known.start, 0).data();
            supposed.insert(data);
            QVERIFY(fix.kind == Fix::Kind::If && judge(known, {}).passes());
            QVERIFY2(fix.title.starts_with(fmt::format("If the data under k is {}: ", legalMovesOf(data).noun)),
                     fix.title.c_str());
        }
        QCOMPARE(supposed.size(), 4U);
        const Scenario answered = withAssignments(scenarioWith(unknown), advice.questions.front().answer(Data::Log));
        QCOMPARE(advise(answered).fixes.at(0).kind, Fix::Kind::Sure);
    }

    void aFixAssumesNoMoreOfUnknownDataThanItNeeds() {
        const Advice read = adviceOn({"/workload/data=unknown", reads(9000)});
        QCOMPARE(read.fixes.size(), 1U);
        QVERIFY(read.fixes[0].kind == Fix::Kind::If && !sets(read, "/data"));
        VERIFY_MENTIONS(textOf(read.fixes[0].title), "a counter, a log, a collection or one item: cache");
        // A log or a collection would grow by 130 GB in 30 days.
        const Advice growing =
            adviceOn({"/workload/data=unknown", "/cluster/kind=cassandra", reads(9000), writes(100)});
        VERIFY_MENTIONS(textOf(growing.fixes.at(0).title), "is a counter or one item: cache");
        const Advice beside = adviceOn(
            {"/workload/data=unknown", "/workload/writes_per_s=100", "/workload/hot_keys/0/data=log", writes(9000)});
        QVERIFY(beside.questions.empty() && !sets(beside, "/data"));
    }

    void anItemIsMergedOrCopiedAndNeverSalted() {
        const Mitigations merged = fixed({"/workload/data=item", writes(9000)}).start.families[0].mitigations;
        QVERIFY(merged.salt.n == 1 && merged.flush.overwrites);
        QVERIFY(adviceOn({"/workload/data=item", writes(9000)}, {.writesAtRisk = 0}).fixes.empty());
        const Advice read = adviceOn({"/workload/data=item", "/cluster/kind=bigtable", reads(9000)});
        QVERIFY(std::ranges::any_of(read.fixes,
                                    [](const Fix& fix) { return fix.title.find("copies of k") != std::string::npos; }));
        QVERIFY(!sets(adviceOn({reads(9000)}), "/salt/"));
    }

    void aSaltedCounterKeepsItsOldName() {
        QVERIFY(fixed({writes(9000)}, {.writesAtRisk = 0}).start.families[0].mitigations.salt.keepsOldName);
        // Salt 0 of a key that has salts already is not the old name, and must stay as it is.
        QVERIFY(!sets(adviceOn({writes(9000), "/mitigations/salt/n=2"}), "keeps_old_name"));
    }

    void saltsThatHoldDataAreKeptOrElsePaidFor() {
        const Overrides salted{"/cluster/kind=redis", "/mitigations/salt/n=4", writes(19000),
                               R"(/workload/hot_keys/1={"key": "quiet", "writes_per_s": 1})"};
        const Fix more = adviceOn(salted, {.writesAtRisk = 0}).fixes.at(0);
        QVERIFY(withFix(scenarioWith(salted), more).start.families[0].workload.hotKeys[1].salted);
        QVERIFY(more.priceText.find("old names") == std::string::npos);
        const Fix fewer =
            adviceOn({"/mitigations/salt/n=256", reads(1000), writes(100)}, {.stalenessS = 0, .shards = 16})
                .fixes.at(0);
        VERIFY_MENTIONS(textOf(fewer.priceText), "stays under its old names");
    }

    void aFlushThatIsBoundedGetsSaltsBesideIt() {
        // With 1,500 of 60,000 writes a second at risk, the flush is 50 ms, and 500 app servers still send 10,000 a
        // second.
        const Mitigations both =
            fixed({"/client/app_servers=500", "/cluster/shards=8", writes(60000)}, {.writesAtRisk = 1500, .shards = 8})
                .start.families[0]
                .mitigations;
        QVERIFY(both.flush.intervalS > 0 && both.flush.intervalS <= 0.05 && both.salt.n > 2);
    }

    void aCapSparesTheKeysThatHaveAFix() {
        const Scenario capped = fixed({"/workload/hot_keys/0/data=exact", writes(9000),
                                       R"(/workload/hot_keys/1={"key": "likes", "writes_per_s": 9000})"});
        const std::vector<HotKey>& keys = capped.start.families[0].workload.hotKeys;
        QVERIFY(keys[0].capPerS > 0 && keys[1].capPerS == 0);
    }

    void whatStandsInTheWayIsNamed() {
        VERIFY_MENTIONS(textOf(adviceOn({"/cluster/kind=redis", "/workload/data=log", "/workload/hot_keys/0/key=a{eu}",
                                         writes(9000)})
                                   .summary),
                        "a hash tag");
        VERIFY_MENTIONS(
            textOf(adviceOn({"/cluster/kind=kafka", "/cluster/paused=true", "/cluster/retention_s=10", writes(100)})
                       .summary),
            "raise the retention");
        VERIFY_MENTIONS(textOf(adviceOn({"/workload/data=exact", "/mitigations/salt/n=2", writes(100)}).summary),
                        "own salts on k can corrupt");
        const Advice growing = adviceOn({"/cluster/kind=cassandra", "/workload/data=collection", writes(100)});
        QVERIFY(growing.fixes.empty());
        VERIFY_MENTIONS(textOf(growing.summary), "Remove old members");
    }

    void unrelatedUnknownKeysAreAnsweredApart() {
        const Overrides unknown{"/workload/data=unknown", "/workload/writes_per_s=10", writes(9000),
                                R"(/workload/hot_keys/1={"key": "config:all", "reads_per_s": 9000})"};
        const Advice advice = adviceOn(unknown);
        QCOMPARE(advice.questions.size(), 3U);
        const Settings answered =
            withAssignments(scenarioWith(unknown), advice.questions.back().answer(Data::Log)).start;
        QVERIFY(backgroundOf(answered, 0).data() == Data::Log && sourceAt(answered, 0).data() == Data::Unknown);
        for (const Fix& fix : advice.fixes)
            QVERIFY2(sourceAt(withFix(scenarioWith(unknown), fix).start, 1).data() == Data::Unknown, fix.title.c_str());
    }

    void onlyTheKeysThatNeedSaltsGetThem() {
        const Overrides keys{"/cluster/kind=redis", "/cluster/shards=64",
                             R"(/workload/hot_keys=[{"key": "chat", "data": "log", "writes_per_s": 7000},
            {"key": "warm", "data": "log", "writes_per_s": 3300}, {"key": "likes", "writes_per_s": 9000, "reads_per_s": 3900}])"};
        const std::vector<Fix> fixes = adviceOn(keys, {.shards = 64}).fixes;
        const auto merging = std::ranges::find_if(fixes, [](const Fix& fix) { return fix.price.writesAtRisk > 0; });
        QVERIFY(merging != fixes.end());
        const Scenario mixed = withFix(scenarioWith(keys), *merging);
        const auto& [workload, mitigations] = mixed.start.families[0];
        QVERIFY(mitigations.flush.intervalS > 0 && mitigations.salt.n > 1 && mixed.start.families.size() == 1);
        QVERIFY(workload.hotKeys[0].salted && !workload.hotKeys[1].salted && !workload.hotKeys[2].salted);
    }

    void bucketsAssumeNoWindowThatWasNotGiven() {
        Overrides log{"/cluster/kind=cassandra", "/workload/data=log", writes(20)};
        const Bucket unset = fixed(log).start.families[0].mitigations.bucket;
        // 10 kB a second make 36 MB in an hour, and 216 MB in six.
        QVERIFY(unset == (Bucket{3600, 30 * dayS, BucketRead::Latest}));
        Overrides today = log;
        today.emplace_back(R"(/mitigations/bucket={"size_s": 86400, "read_window_s": 0})");
        QCOMPARE(fixed(today).start.families[0].mitigations.bucket.readWindowS, dayS);
        log.emplace_back("/mitigations/bucket/read_window_s=7d");
        QVERIFY(fixed(log).start.families[0].mitigations.bucket == (Bucket{3600, 7 * dayS, BucketRead::Window}));
        log.emplace_back(R"(/workload/hot_keys/1={"key": "total", "data": "counter", "writes_per_s": 1})");
        const Advice mixed = adviceOn(log);
        QVERIFY(!sets(mixed, "/bucket/"));
        VERIFY_MENTIONS(textOf(mixed.summary), "they would also apply to total");
    }

    void aRowOnPostgresGetsSaltsAlone() {
        const Advice advice =
            adviceOn({"/cluster/kind=postgres", "/cluster/shards=1", writes(4000)}, {.writesAtRisk = 0});
        // A row takes 500 writes a second, and 80% of that is 400.
        QVERIFY(withFix(scenarioWith({}), advice.fixes.at(0)).start.families[0].mitigations.salt.n >= 10);
        QVERIFY(std::ranges::all_of(
            advice.fixes[0].set, [](const Assignment& its) { return its.pointer.starts_with("/mitigations/salt/"); }));
    }

    void aBurstOfAMillisecondIsSalted() {
        const Overrides burst{
            "/cluster/kind=kinesis", "/workload/data=log", "/workload/timestamp_s=0.001",
            R"(/workload/hot_keys/0={"key": "t", "timestamp": true, "writes_per_s": 3e6, "profile": [[0, 0], [7, 1], [7.001, 0]]})"};
        QVERIFY(judge(fixed(burst), {}).passes());
    }

    void onlyWhatAnOperatorCanSetIsSet() {
        const std::string heavy = "/workload/writes_per_s=9000";
        for (const Overrides& overrides :
             {Overrides{"/cluster/kind=dynamodb", "/cluster/partitions=5", "/cluster/index/key=status",
                        "/cluster/index/values=500", "/cluster/index/partitions=2"},
              {"/cluster/kind=dynamodb", "/cluster/billing=provisioned", "/cluster/wcu=6000",
               "/cluster/adaptive=false"},
              {"/cluster/kind=bigtable", "/cluster/new_table=true"},
              {"/cluster/kind=kafka", "/cluster/shards=2"},
              {"/cluster/kind=kinesis", "/cluster/shards=2"}}) {
            Overrides all{"/workload/data=log", "/workload/skew=0", heavy, writes(2500)};
            all.insert(all.end(), overrides.begin(), overrides.end());
            const Advice advice = adviceOn(all);
            QCOMPARE(advice.fixes.at(0).kind, Fix::Kind::Sure);
            for (const char* part : {"/partitions", "/new_table", "/adaptive"})
                QVERIFY2(!sets(advice, part), part);
            QVERIFY(!systemOf(scenarioWith(all).start.cluster.kind).isAStream || !sets(advice, "cap_per_s"));
        }
    }

    void redisIsCachedInTheAppServers() {
        QCOMPARE(fixed({"/cluster/kind=redis", reads(9000)}).start.families[0].mitigations.cache.location,
                 CacheLocation::App);
    }

    void whatIsLostIsStillLost() {
        // 26,000 writes at 80% of 5,000 need 7 servers, after three are lost.
        const Overrides even{"/workload/data=exact", "/workload/writes_per_s=26000", "/workload/skew=0",
                             "/workload/keys=1e9"};
        for (const auto& [kind, pointer] : {std::pair{"hash", "/cluster/shards"}, {"kafka", "/cluster/consumers"}}) {
            Overrides all = even;
            all.insert(
                all.end(),
                {fmt::format("/cluster/kind={}", kind), "/cluster/shards=70", fmt::format("{}=8", pointer),
                 fmt::format(R"(/changes=[{{"at_s": 20, "set": {{"{0}": 5}}}}, {{"at_s": 40, "set": {{"{0}": 8}}}}])",
                             pointer)});
            const Fix fix = adviceOn(all).fixes.at(0);
            const Scenario after = withFix(scenarioWith(all), fix);
            for (const auto& [timeS, servers] : {std::pair{0, 10.0}, {30, 7.0}, {50, 10.0}})
                QCOMPARE(std::get<double>(fieldAt(pointer).get(settingsAt(after, timeS))), servers);
            for (const Assignment& assignment : overridesFor(scenarioWith(all), fix.set))
                all.push_back(assignment.pointer + "=" + valueToJson(assignment.value).dump());
            QVERIFY(scenarioWith(all) == after);
        }
    }

    void aCacheThatGoesDownStillDoes() {
        const Overrides outage{reads(9000), "/mitigations/cache/ttl_s=1",
                               R"(/changes=[{"at_s": 20, "set": {"/mitigations/cache/ttl_s": 0}}])"};
        const Advice advice = adviceOn(outage);
        QVERIFY(!advice.fixes.empty());
        for (const Fix& fix : advice.fixes)
            QCOMPARE(settingsAt(withFix(scenarioWith(outage), fix), 30).families[0].mitigations.cache.ttlS, 0);
    }

    void noClusterIsSizedForAColdCache() {
        const std::string emptied = R"(/changes=[{"at_s": 40, "set": {"/mitigations/cache/times_emptied": 1}}])";
        const Advice stampede =
            adviceOn({reads(9000), R"(/mitigations/cache={"ttl_s": 100, "refill_ms": 2000})", emptied});
        QCOMPARE(stampede.fixes.at(0).title, "Refill the cache with single flight");
        QVERIFY(!sets(stampede, "/cluster/"));
        const Overrides manyKeys{"/cluster/shards=4", "/workload/reads_per_s=60000", "/workload/skew=0",
                                 "/mitigations/cache/ttl_s=600", emptied};
        const Advice cold = adviceOn(manyKeys);
        QVERIFY(sets(cold, "/warm_up_s") && !sets(cold, "/cluster/"));
        QVERIFY(fixed(manyKeys).changes == scenarioWith(manyKeys).changes);
        // No cache, warm or not, holds these keys.
        const Advice spike =
            adviceOn({"/cluster/shards=4", "/workload/reads_per_s=1000", "/workload/skew=0", "/workload/keys=1e8",
                      "/mitigations/cache/ttl_s=60", emptied, "/workload/profile=[[40, 60], [50, 1]]"});
        QVERIFY(sets(spike, "/cluster/") && !sets(spike, "/warm_up_s"));
    }

    void aFixForARingHoldsOnOtherRings() {
        Scenario after = fixed({"/cluster/kind=cassandra", "/cluster/replicas=3", "/cluster/shards=12",
                                "/workload/writes_per_s=6000", writes(6000)},
                               {.writesAtRisk = 0});
        for (after.start.seed = 100; after.start.seed < 120; ++after.start.seed)
            QVERIFY(judge(after, {.engine = EngineChoice::Fluid}).passes());
    }

    void aBillIsComparedWithThatOfTheSameDemandServed() {
        // A partition takes 1,000 of the 3,000 writes. All of them cost 3,000 x 730 x 3,600 x $0.625 / 10^6 =
        // $4,927.50.
        const Advice advice =
            adviceOn({"/cluster/kind=dynamodb", "/workload/data=log", "/client/max_attempts=3", writes(3000)});
        VERIFY_NEAR(advice.report.units.bill.usd, 4927.5 / 3, 40);
        VERIFY_NEAR(advice.report.units.bill.servedUsd, 4927.5, 0.5);
        VERIFY_MENTIONS(textOf(advice.fixes.at(0).priceText), "if today's design served every request");
        // Provisioned, it would take 900 WCU in place of 300.
        const Bill provisioned = adviceOn({"/cluster/kind=dynamodb", "/cluster/billing=provisioned", "/cluster/wcu=300",
                                           "/cluster/burst_s=0", writes(900)})
                                     .report.units.bill;
        VERIFY_NEAR(provisioned.servedUsd - provisioned.usd, 600 * 730 * 0.00065, 0.5);
    }

    void theCheapFixForMixedKeysComesFirst() {
        // Salted, the counter's 6,000 writes alone would cost $9,855 a month.
        const Advice advice =
            adviceOn({"/cluster/kind=dynamodb",
                      R"(/workload/hot_keys=[{"key": "likes", "reads_per_s": 300, "writes_per_s": 6000},
            {"key": "page", "data": "item", "reads_per_s": 9000}, {"key": "chat", "data": "log", "reads_per_s": 50, "writes_per_s": 1200}])"});
        QVERIFY(advice.fixes.at(0).kind == Fix::Kind::Sure && advice.fixes[0].price.usdPerMonth < 3000);
    }

    void progressNeverFalls() {
        std::vector<double> shares;
        advise(scenarioWith({"/workload/data=unknown", writes(9000)}), {},
               Checkpoint([&](double share) { shares.push_back(share); }));
        QVERIFY(std::ranges::is_sorted(shares) && shares.front() < 0.1 && shares.back() > 0.8 && shares.back() <= 1);
    }
};

HOTLAB_SUITE(LegalAdviceTest);

} // namespace hotlab::test

#include "legal_advice_test.moc"
