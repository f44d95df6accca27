#include "model/base/input_error.h"
#include "model/scenario/edits.h"
#include "model/scenario/timeline.h"
#include "model/systems/validation.h"
#include "tests/support/engines.h"
#include "tests/support/suites.h"

#include <fmt/format.h>

namespace hotlab::test {

namespace {

constexpr std::string_view threeFamilies = R"({"cluster": {"shards": 64}, "client": {"app_servers": 40},
    "workload": {"key_prefix": "likes:", "writes_per_s": 100,
                 "hot_keys": [{"key": "likes:top", "reads_per_s": 10, "writes_per_s": 4000}]},
    "mitigations": {"flush": {"interval_s": 0.5}},
    "more_families": [
      {"workload": {"key_prefix": "comments:", "data": "log", "reads_per_s": 300,
                    "hot_keys": [{"key": "comments:top", "reads_per_s": 200, "writes_per_s": 3000}]},
       "mitigations": {"salt": {"n": 5}}},
      {"workload": {"key_prefix": "profile:", "data": "item",
                    "hot_keys": [{"key": "profile:top", "reads_per_s": 4000, "writes_per_s": 100}]},
       "mitigations": {"cache": {"ttl_s": 0.5, "refill": "single_flight"}}}]})";

constexpr std::string_view oneItem =
    R"({"workload": {"data": "item", "hot_keys": [{"key": "menu", "reads_per_s": 2000, "writes_per_s": 200}]}})";

constexpr std::string_view twoIndexes = R"({"duration_s": 120,
    "workload": {"writes_per_s": 1600, "skew": 0, "data": "item"},
    "cluster": {"kind": "dynamodb", "split_after_s": 0, "index": {"key": "status", "values": 100000},
                "more_indexes": [{"key": "status", "values": 100000, "buffer_s": 1}]}})";

/// Each of the many families has a prefix of its own.
std::string manyFamilies(int count) {
    std::string list;
    for (int family = 1; family < count; ++family)
        list += fmt::format(R"({}{{"workload": {{"key_prefix": "f{}:"}}}})", family > 1 ? "," : "", family);
    return "/more_families=[" + list + "]";
}

} // namespace

class FamiliesTest : public QObject {
    Q_OBJECT

private slots:
    void eachFamilyHasItsOwnFix_data() { addEngines(); }
    void eachFamilyHasItsOwnFix() {
        const Report report = judged(threeFamilies, {10, 60});
        // 40 servers flush twice a second. Nothing else is merged.
        VERIFY_NEAR(report.hotKeys[0].storeWritesPerS, 80, 2);
        VERIFY_NEAR(report.hotKeys[1].storeWritesPerS, 3000, 30);
        VERIFY_NEAR(report.hotKeys[2].storeWritesPerS, 100, 5);
        // Only the comments ask five names, and only the profile is cached.
        VERIFY_NEAR(report.hotKeys[0].storeReadsPerS, 10, 2);
        VERIFY_NEAR(report.hotKeys[1].storeReadsPerS, 5 * 200, 40);
        VERIFY_NEAR(report.hotKeys[2].storeReadsPerS, 2, 0.1);
        QCOMPARE(report.families[1].keyPrefix, "comments:");
        VERIFY_NEAR(report.families[0].writes.perS, 4100, 40);
        VERIFY_NEAR(report.families[1].reads.perS, 500, 12);
        VERIFY_NEAR(report.background.reads.perS, 300, 10);
    }

    void aChangeActsOnItsFamilyAlone_data() { addEngines(); }
    void aChangeActsOnItsFamilyAlone() {
        const Report report = judged(threeFamilies, {30, 60}, {R"(/changes=[{"at_s": 20, "set": {
            "/more_families/0/mitigations/salt/n": 9, "/more_families/1/mitigations/cache/ttl_s": 0.1}}])"});
        VERIFY_NEAR(report.hotKeys[0].fanOut, 1, 1e-6);
        VERIFY_NEAR(report.hotKeys[1].fanOut, 9, 1e-6);
        VERIFY_NEAR(report.hotKeys[2].storeReadsPerS, 10, 0.5);
    }

    void eachFamilyHasItsOwnSize_data() { addEngines(); }
    void eachFamilyHasItsOwnSize() {
        const Report report = judged(R"({"cluster": {"kind": "dynamodb"}, "workload": {"writes_per_s": 300, "skew": 0},
            "more_families": [{"workload": {"key_prefix": "doc:", "writes_per_s": 200, "skew": 0, "item_bytes": 4500}}]})",
                                     {0, 60});
        VERIFY_NEAR(report.units.writeUnitsPerS, 300 * 1 + 200 * 5, 30); // a unit for each started KB
    }

    // A key that is read r times a second hits rT / (1 + rT) of the time.
    void theWiderBandsOfSmallFamiliesKeepTheHitShare() {
        constexpr int keys = 20000;
        for (const double skew : {0.4, 0.8, 1.0, 1.5, 3.0}) {
            Scenario scenario = readScenario("{}", std::array{manyFamilies(16)});
            for (auto& [workload, mitigations] : scenario.start.families) {
                workload.keys = keys;
                workload.skew = skew;
                workload.readsPerS = 2000;
                mitigations.cache.ttlS = 1;
            }
            double weights = 0;
            for (int rank = 1; rank <= keys; ++rank)
                weights += std::pow(rank, -skew);
            double hits = 0;
            for (int rank = 1; rank <= keys; ++rank) {
                const double perS = 2000 * std::pow(rank, -skew) / weights;
                hits += perS / 2000 * perS / (1 + perS);
            }
            const auto run = simulate(scenario, {.engine = EngineChoice::Fluid});
            VERIFY_NEAR(reportOn(*run, {10, 60}).cache.hitShare, hits, 0.01);
        }
    }

    // Its 500 keys collide on the shards, whatever made it the heaviest family.
    void aFamilyWithFewRequestsAtFirstIsNotEvenedOut() {
        const auto hottest = [](const std::vector<std::string>& overrides) {
            return reportOf(R"({"cluster": {"shards": 64, "shard_mb_per_s": 1},
                "workload": {"reads_per_s": 4000, "skew": 0, "item_bytes": 10},
                "more_families": [{"workload": {"key_prefix": "doc:", "keys": 500, "skew": 0, "item_bytes": 100000},
                                   "mitigations": {"bucket": {"size_s": 3600, "read_window_s": 0}}}]})",
                            {30, 60}, overrides)
                .load.max;
        };
        const std::string rate = "/more_families/0/workload/reads_per_s";
        const double alone = hottest({rate + "=200", "/workload/reads_per_s=0"});
        QVERIFY(alone > 1.4 * 200 * 0.1 / 64); // its mean load
        VERIFY_NEAR(hottest({rate + "=200"}), alone, 0.01);
        VERIFY_NEAR(hottest({rate + "=0.01", R"(/changes=[{"at_s": 1, "set": {")" + rate + R"(": 200}}])"}), alone,
                    0.01);
        VERIFY_NEAR(hottest({rate + "=0.01", "/more_families/0/workload/profile=[[1, 20000]]"}), alone, 0.01);
    }

    void aWriteGoesToEveryCopyAndAReadToOne_data() { addEngines(); }
    void aWriteGoesToEveryCopyAndAReadToOne() {
        const HotKeyReport key =
            judged(oneItem, {0, 60}, {"/mitigations/salt/n=4", "/mitigations/salt/choice=copies"}).hotKeys[0];
        VERIFY_NEAR(key.fanOut, 1, 1e-6);
        VERIFY_NEAR(key.storeReadsPerS, 2000, 20);
        VERIFY_NEAR(key.storeWritesPerS, 4 * 200, 25);
    }

    // Three copies on one shard of 1,000 records a second. The bucket refuses a write's last legs first.
    void copiesOnOneShardFailTogether_data() { addEngines(); }
    void copiesOnOneShardFailTogether() {
        const Report report = judged(oneItem, {10, 60},
                                     {"/cluster/kind=kinesis", "/cluster/shards=1", "/workload/item_bytes=100",
                                      "/workload/hot_keys/0/reads_per_s=0", "/workload/hot_keys/0/writes_per_s=400",
                                      "/mitigations/salt/n=3", "/mitigations/salt/choice=copies"});
        const double ofLegs = 1 - 1000.0 / 1200;
        QVERIFY(report.writes.failedShare > ofLegs);
        QVERIFY(report.writes.failedShare < 0.8 * (1 - std::pow(1 - ofLegs, 3))); // as if each went its own way
    }

    void onlyAnItemsOverwritesAreMerged_data() { addEngines(); }
    void onlyAnItemsOverwritesAreMerged() {
        const auto writesPerS = [](const std::string& data, const std::string& overwrites) {
            return judged(oneItem, {10, 60},
                          {"/workload/data=" + data, "/client/app_servers=10", "/mitigations/flush/interval_s=1",
                           "/mitigations/flush/overwrites=" + overwrites})
                .hotKeys[0]
                .storeWritesPerS;
        };
        VERIFY_NEAR(writesPerS("item", "true"), 10, 0.5);
        VERIFY_NEAR(writesPerS("item", "false"), 200, 7);
        for (const char* data : {"exact", "unknown", "log", "collection"})
            VERIFY_NEAR(writesPerS(data, "true"), 200, 7);
    }

    void exactDataIsNeverCachedButUnknownMayBe_data() { addEngines(); }
    void exactDataIsNeverCachedButUnknownMayBe() {
        QCOMPARE(judged(oneItem, {10, 60}, {"/workload/data=exact", "/mitigations/cache/ttl_s=1"}).cache.hitShare, 0);
        QVERIFY(judged(oneItem, {10, 60}, {"/workload/data=unknown", "/mitigations/cache/ttl_s=1"}).cache.hitShare >
                0.95);
    }

    void exactAndUnknownDataHoldTheirRowsLock_data() { addEngines(); }
    void exactAndUnknownDataHoldTheirRowsLock() {
        // A lock that is held for 10 ms lets 100 writes a second through.
        for (const std::string data : {"exact", "unknown"})
            VERIFY_NEAR(judged(oneItem, {20, 60},
                               {"/workload/data=" + data, "/cluster/kind=postgres", "/cluster/transaction_ms=10",
                                "/workload/hot_keys/0/reads_per_s=0"})
                            .writes.failedShare,
                        0.5, 0.02);
    }

    void saltsDivideAReadsItems_data() { addEngines(); }
    void saltsDivideAReadsItems() {
        const auto unitsOfARead = [](const std::string& divides) {
            const Report report = judged(R"({"cluster": {"kind": "dynamodb", "strong_reads": true},
                "workload": {"data": "collection", "item_bytes": 1024, "items_per_read": 80,
                             "hot_keys": [{"key": "set", "reads_per_s": 20}]}, "mitigations": {"salt": {"n": 4}}})",
                                         {0, 60}, {"/mitigations/salt/divides_reads=" + divides});
            return report.units.readUnitsPerS / report.reads.perS;
        };
        VERIFY_NEAR(unitsOfARead("true"), 4 * 20 / 4.0, 0.01); // a unit for each 4 KB
        VERIFY_NEAR(unitsOfARead("false"), 4 * 80 / 4.0, 0.01);
    }

    void theOldNameIsSaltZero_data() { addEngines(); }
    void theOldNameIsSaltZero() {
        const std::vector<std::string> counter{"/workload/data=counter", "/cluster/shards=1000",
                                               "/workload/hot_keys/0/reads_per_s=0"};
        const int oldShard = judged(oneItem, {0, 60}, counter).load.hottestShard;
        const auto loadThere = [&](const std::string& keeps) {
            std::vector<std::string> salted = counter;
            salted.insert(salted.end(), {"/mitigations/salt/n=2", "/mitigations/salt/keeps_old_name=" + keeps});
            return judged(oneItem, {0, 60}, salted).shards[oldShard].load;
        };
        VERIFY_NEAR(loadThere("true"), 100.0 / 5000, 0.001);
        QCOMPARE(loadThere("false"), 0);
    }

    void everyIndexIsChargedAndTheHottestHoldsTheTable_data() { addEngines(); }
    void everyIndexIsChargedAndTheHottestHoldsTheTable() {
        const Report even = judged(twoIndexes, {60, 120});
        VERIFY_NEAR(even.units.indexWriteUnitsPerS, 2 * 1600, 40);
        QCOMPARE(even.writes.failedShare, 0);
        const Report hot = judged(twoIndexes, {60, 120}, {"/cluster/more_indexes/0/values=1"});
        VERIFY_NEAR(hot.writes.failedShare, 1 - 1000.0 / 1600, 0.01);
        QVERIFY(hot.units.throttledPerS.contains("IndexWriteKeyRangeThroughputExceeded"));
    }

    void eachMaximumHoldsItsOwnDirection_data() { addEngines(); }
    void eachMaximumHoldsItsOwnDirection() {
        const auto limited = [](const std::string& limit) {
            return judged(twoIndexes, {60, 120},
                          {limit, "/workload/reads_per_s=1600", "/cluster/max_on_demand_units=3000"});
        };
        for (const char* limit : {"/cluster/max_write_units=400", "/cluster/more_indexes/0/max_write_units=400"}) {
            const Report report = limited(limit);
            VERIFY_NEAR(report.writes.failedShare, 0.75, 0.01);
            QCOMPARE(report.reads.failedShare, 0);
        }
        const Report reads = limited("/cluster/max_read_units=400"); // an eventual read takes half a unit
        VERIFY_NEAR(reads.reads.failedShare, 0.5, 0.01);
        QCOMPARE(reads.writes.failedShare, 0);
    }

    void anIndexsWarmThroughputGivesItPartitions() {
        const Report report = reportOf(twoIndexes, {0, 60}, {"/cluster/more_indexes/0/warm_write_units=20000"});
        QCOMPARE(report.plan->tiers[1].shards, 4);
        QCOMPARE(report.plan->tiers[2].shards, 20);
    }

    void anIndexsQueriesAreRetriedAndTimed_data() { addEngines(); }
    void anIndexsQueriesAreRetriedAndTimed() {
        // Retries add no capacity: 500 half units a second answer 1,000 of the 2,000 queries.
        const Report report =
            judged(twoIndexes, {30, 60},
                   {"/workload/writes_per_s=0", "/cluster/index/reads_per_s=2000", "/cluster/index/max_read_units=500",
                    "/client/max_attempts=2", "/client/backoff_ms=300"});
        VERIFY_NEAR(report.reads.failedShare, 0.5, 0.02);
        VERIFY_NEAR(report.indexQueries.perS, 2000, 30);
        QCOMPARE(report.families[0].reads.perS, 0);

        // Each attempt fails with chance p, where p x p = 1/2.
        VERIFY_NEAR(report.store.retryAmplification, 1 + std::sqrt(0.5), 0.03);
        QVERIFY(report.reads.p99Ms > 200 && report.reads.p50Ms < 20);
    }

    void localIndexesChargeTheKeysPartitionWhichNeverSplits_data() { addEngines(); }
    void localIndexesChargeTheKeysPartitionWhichNeverSplits() {
        const std::string_view tenant = R"({"duration_s": 100, "cluster": {"kind": "dynamodb", "split_after_s": 10},
            "workload": {"data": "collection", "hot_keys": [{"key": "tenant:1", "writes_per_s": 1250}]}})";
        QCOMPARE(judged(tenant, {60, 100}).writes.failedShare, 0);
        VERIFY_NEAR(judged(tenant, {60, 100}, {"/cluster/local_indexes=1"}).writes.failedShare, 1 - 1000.0 / 2500,
                    0.01);
    }

    // An item of 100 kB and its entry take 0.2 MB, so 4 writes a second fill 10 GB in 12,500 s.
    void aKeyWithLocalIndexesTakesNoMoreThan10GB_data() { addEngines(); }
    void aKeyWithLocalIndexesTakesNoMoreThan10GB() {
        const std::string_view tenant = R"({"duration_s": 20000, "cluster": {"kind": "dynamodb", "local_indexes": 1},
            "workload": {"data": "log", "item_bytes": 100000, "hot_keys": [{"key": "tenant:1", "writes_per_s": 4}]}})";
        QVERIFY(judged(tenant, {1000, 11000}).writes.failedShare < 0.2); // large items are throttled by chance
        const Report full = judged(tenant, {17000, 20000});
        VERIFY_NEAR(full.writes.failedShare, 1, 1e-6);
        VERIFY_MENTIONS(textOf(full), "has reached the limit of 10 GB");
        // Only the old name is full, and it gets a quarter of the writes.
        const Report salted = judged(tenant, {17000, 20000},
                                     {"/mitigations/salt/keeps_old_name=true",
                                      R"(/changes=[{"at_s": 16000, "set": {"/mitigations/salt/n": 4}}])"});
        VERIFY_NEAR(salted.writes.failedShare, 0.25, 0.03);
    }

    void badInputIsNamed_data() {
        QTest::addColumn<QString>("setting");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const std::string& setting, const char* message) {
            QTest::newRow(name) << QString::fromStdString(setting) << QString(message);
        };
        row("one prefix", "/more_families/1/workload/key_prefix=likes:",
            R"(/more_families/1/workload/key_prefix: two families have the prefix "likes:")");
        row("no prefix", R"(/more_families=[{"workload": {}}])", "/more_families/0/workload/key_prefix: a further");
        row("names in common", "/more_families/0/workload/key_prefix=likes:1",
            "/more_families/0/workload/key_prefix: likes:11 would be a key of");
        row("one hot key", "/more_families/1/workload/hot_keys/0/key=comments:top",
            R"(/more_families/1/workload/hot_keys/0/key: "comments:top" is also a hot key under /more_families/0)");
        row("17 families", manyFamilies(17), "/more_families: ");
        row("no such family", R"(/changes=[{"at_s": 1, "set": {"/more_families/2/mitigations/salt/n": 2}}])",
            "there is no such family");
        row("the report's name", "/families/1/mitigations/salt/n=2", "under /more_families/0");
        row("indexes", "/cluster/indexes=[]", R"(did you mean "more_indexes")");
        row("a family's own scale", "/more_families/0/workload/scale=2", "belongs to the whole run");
        row("an index with no key", "/cluster/more_indexes=[{}]", "/cluster/more_indexes/0/key: a further index");
        std::string indexes = R"({"key": "time"})";
        for (int index = 1; index < 32; ++index)
            indexes += R"(, {"key": "time"})";
        row("33 indexes", "/cluster/more_indexes=[" + indexes + "]", "/cluster/more_indexes: ");
        row("6 local indexes", "/cluster/local_indexes=6", "/cluster/local_indexes: must be");
    }
    void badInputIsNamed() {
        QFETCH(QString, setting);
        QFETCH(QString, message);
        try {
            readScenario(threeFamilies, std::array{setting.toStdString()});
            QFAIL("accepted");
        } catch (const InputError& error) {
            VERIFY_MENTIONS(QString(error.what()), message);
        }
    }

    void sixteenFamiliesAndTheIndexesSurviveSaving() {
        for (const Scenario& scenario : {readScenario(threeFamilies), readScenario(twoIndexes),
                                         readScenario(threeFamilies, std::array{manyFamilies(16)})})
            QVERIFY(readScenario(writeScenario(scenario)) == scenario);
    }

    void removingAnIndexKeepsTheOthersChanges() {
        const Scenario smaller = withoutEntry(readScenario(twoIndexes, std::array<std::string, 1>{R"(/changes=[
            {"at_s": 10, "set": {"/cluster/index/salt_n": 2, "/cluster/more_indexes/0/values": 7}}])"}),
                                              List::Indexes, {.index = 0});
        const std::vector<GlobalIndex> indexes = settingsAt(smaller, 20).cluster.indexes;
        QCOMPARE(indexes.size(), 1U);
        QCOMPARE(indexes[0].values, 7);
        QCOMPARE(indexes[0].saltN, 1);
        const Scenario none = withoutEntry(smaller, List::Indexes, {});
        QCOMPARE(withNewEntry(none, List::Indexes, {}).start.cluster.indexes.size(), 1U);
    }

    void removingAFamilyKeepsTheOthersChanges() {
        const Scenario scenario = readScenario(threeFamilies, std::array<std::string, 1>{R"(/changes=[
            {"at_s": 10, "set": {"/mitigations/salt/n": 2, "/workload/scale": 3}},
            {"at_s": 20, "set": {"/more_families/0/mitigations/salt/n": 7}},
            {"at_s": 30, "set": {"/more_families/1/workload/hot_keys/0/reads_per_s": 9}}])"});
        for (std::size_t removed = 0; removed < 3; ++removed) {
            const Scenario smaller = withoutEntry(scenario, List::Families, {.family = removed});
            validate(smaller);
            Settings expected = settingsAt(scenario, 40);
            expected.families.erase(expected.families.begin() + static_cast<std::ptrdiff_t>(removed));
            QVERIFY(settingsAt(smaller, 40) == expected);
        }
    }
};

HOTLAB_SUITE(FamiliesTest);

} // namespace hotlab::test

#include "families_test.moc"
