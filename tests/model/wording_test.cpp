#include "model/file/scenario_file.h"
#include "model/wording/captions.h"
#include "model/wording/fix_costs.h"
#include "model/wording/tiles.h"
#include "tests/support/suites.h"

#include <fmt/format.h>

namespace hotlab::test {

/// The captions and the tiles. Each figure expected here is worked out beside it.
class WordingTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<const Run> runWith(const std::vector<std::string>& settings) {
        return simulate(readScenario(R"({"workload": {"reads_per_s": 100, "keys": 4, "skew": 1,
            "hot_keys": [{"key": "likes", "reads_per_s": 100, "writes_per_s": 10000}]}})",
                                     settings));
    }

    static QString caption(const char* pointer, const std::vector<std::string>& settings = {}) {
        const auto run = runWith(settings);
        return QString::fromStdString(
            captionOf(fieldAt(pointer), momentOf(*run, {.timeS = 50}), IdleSettings(scenarioOf(*run))));
    }

    /// "label: value; detail", or nothing if there is no such tile.
    static QString tile(const std::string& id, const std::vector<std::string>& settings = {}) {
        const auto run = runWith(settings);
        const Moment moment = momentOf(*run, {.timeS = 50});
        for (const std::vector<Tile>& tiles : {mainTiles(moment), sideTiles(moment, seriesOf(*run).resizes)})
            for (const Tile& found : tiles)
                if (found.id == id)
                    return QString::fromStdString(found.label + ": " + found.value + "; " + found.detail);
        return {};
    }

private slots:
    void aRateIsSetAgainstOneShard() {
        const char* writes = "/workload/hot_keys/0/writes_per_s";
        QCOMPARE(caption(writes), "with no other traffic, one shard can take 5,000 writes /s");
        // A write takes 2 units of the partition's 1,000.
        QCOMPARE(caption(writes, {"/cluster/kind=dynamodb", "/workload/item_bytes=1500"}),
                 "with no other traffic, one partition can take 500 writes /s");
        QCOMPARE(caption(writes, {"/cluster/kind=postgres", "/cluster/transaction_ms=5"}),
                 "with no other traffic, one row can take 200 writes /s");
    }

    /// Without adaptive capacity, each of two partitions has half of the table's 1,000 units.
    void aPartitionsLimitIsItsShareOfTheTable() {
        const std::vector<std::string> table{"/cluster/kind=dynamodb",   "/cluster/billing=provisioned",
                                             "/cluster/rcu=1000",        "/cluster/wcu=1000",
                                             "/cluster/partitions=2",    "/cluster/adaptive=false",
                                             "/cluster/split_after_s=0", "/workload/item_bytes=100"};
        VERIFY_MENTIONS(caption("/workload/hot_keys/0/writes_per_s", table), "can take 500 writes /s");
        VERIFY_MENTIONS(caption("/cluster/partitions", table), "500 RCU, 500 WCU");
    }

    /// The key's 10,000 writes are 99% of its own requests. With 4 salts they are 96% of them and their 400 reads, and
    /// beside 100,000 reads of other keys on one shard they are 9%.
    void aCacheIsJudgedByWhatLoadsTheHottestShard() {
        VERIFY_MENTIONS(caption("/mitigations/cache/ttl_s", {"/workload/reads_per_s=0"}), "writes are 99.0% of shard");
        VERIFY_MENTIONS(caption("/mitigations/cache/ttl_s", {"/workload/reads_per_s=0", "/mitigations/salt/n=4"}),
                        "writes are 96% of shard");
        VERIFY_MENTIONS(caption("/mitigations/cache/ttl_s", {"/workload/reads_per_s=100000", "/cluster/shards=1"}),
                        "a cache answers repeated reads");
    }

    void everyFixHasItsCostAndHarmComesFirst() {
        const auto costs = [](const std::vector<std::string>& settings) {
            return QString::fromStdString(
                fmt::format("{}", fmt::join(fixCostsOf(momentOf(*runWith(settings), {.timeS = 50})), " ")));
        };
        QCOMPARE(costs({}), "");
        QCOMPARE(costs({"/mitigations/salt/n=4"}),
                 "Each read of likes fetches 4 keys: 400 reads a second. A salted key's writes lose their order.");
        QCOMPARE(costs({"/mitigations/cache/ttl_s=2"}), "An answer can be 2 s old.");
        VERIFY_MENTIONS(costs({"/mitigations/flush/interval_s=1"}), "5,000 writes are only in memory");
        VERIFY_MENTIONS(costs({"/workload/hot_keys/0/cap_per_s=100"}), "refuses 10k requests a second for likes");
        VERIFY_MENTIONS(costs({"/workload/hot_keys/0/dedicated_shards=1"}), "1 more shard to itself");
        QVERIFY(
            costs({"/mitigations/salt/n=4", "/workload/data=exact"}).startsWith("Salts on likes can corrupt its data"));
    }

    /// A day's frames are 144 s long, and the burst's two changes fall into one.
    void aMomentInsideAShortBurstShowsIt() {
        const auto run = runWith(
            {"/duration_s=1d", "/workload/hot_keys/0/writes_per_s=0",
             R"(/changes=[{"at_s": 1010, "set": {"/workload/hot_keys/0/writes_per_s": 10000}}, {"at_s": 1020, "set": {"/workload/hot_keys/0/writes_per_s": 0}}])"});
        for (const double timeS : {1015.0, 1025.0, timeShowing(scenarioOf(*run), incidentsIn(*run).front())})
            QCOMPARE(momentOf(*run, {.timeS = timeS}).report.verdict.kind, VerdictKind::HotKey);
    }

    /// The overload lasts from 1,010 s to 1,140 s, within one frame. A cache does nothing for writes, and a flush ends
    /// it.
    void aChangeHidesAnOverloadOnlyByEndingIt() {
        const auto verdictAfter = [](const std::string& fix) {
            const auto run =
                runWith({"/duration_s=1d", "/workload/hot_keys/0/writes_per_s=100",
                         "/workload/hot_keys/0/profile=[[1010,100],[1140,1]]", "/workload/hot_keys/0/reads_per_s=0",
                         fmt::format(R"(/changes=[{{"at_s": 1020, "set": {{"/mitigations/{}": 1}}}}])", fix)});
            return momentOf(*run, {.timeS = 1080}).report.verdict.kind;
        };
        QCOMPARE(verdictAfter("cache/ttl_s"), VerdictKind::HotKey);
        QCOMPARE(verdictAfter("flush/interval_s"), VerdictKind::Healthy);
    }

    void aChangesLabelLeavesNothingOut() {
        const Settings start = scenarioOf(*runWith({})).start;
        const Assignment reads{"/workload/hot_keys/0/reads_per_s", 800.0};
        const Assignment writes{"/workload/hot_keys/0/writes_per_s", 7000.0};
        const Assignment salts{"/mitigations/salt/n", 4.0};
        QCOMPARE(changeLabel(start, {3, 0, {reads, writes}}), "likes gets 800 reads and 7,000 writes /s");
        QCOMPARE(changeLabel(start, {3, 0, {salts}}), "Salts, N = 4");
        QCOMPARE(changeLabel(start, {3, 0, {writes, salts}}), "2 settings change");
    }

    void skewIsTheTopKeysShare() {
        VERIFY_MENTIONS(caption("/workload/skew"), "48%"); // 1 / (1 + 1/2 + 1/3 + 1/4)
    }

    void saltsNameTheirCollisionsAndTheirPrice() {
        const QString salts = caption("/mitigations/salt/n", {"/mitigations/salt/n=20", "/cluster/shards=2"});
        for (const char* words : {"reaches 2 shards", "salts on one", "fetches 20 keys", "order is lost"})
            VERIFY_MENTIONS(salts, words);
        VERIFY_MENTIONS(caption("/mitigations/salt/n",
                                {"/mitigations/salt/n=20", "/cluster/kind=redis", "/workload/hot_keys/0/key={tag}"}),
                        "all salts land on one shard");
    }

    void aBucketedCounterIsNotTheTotal() {
        VERIFY_MENTIONS(caption("/mitigations/bucket/size_s", {"/mitigations/bucket/size_s=10"}),
                        "for the last 60 s, not the total");
    }

    void aSliderWithNoEffectSaysWhy() {
        VERIFY_MENTIONS(caption("/mitigations/flush/interval_s", {"/workload/data=log"}), "no effect: only a counter");
        VERIFY_MENTIONS(caption("/mitigations/salt/n", {"/workload/hot_keys/0/salted=false"}), "no key is salted");
        VERIFY_MENTIONS(caption("/workload/skew", {"/workload/reads_per_s=0"}), "no background traffic");
        VERIFY_MENTIONS(
            caption("/mitigations/cache/ttl_s", {"/workload/reads_per_s=0", "/workload/hot_keys/0/reads_per_s=0"}),
            "nothing is read");
        VERIFY_MENTIONS(caption("/cluster/wcu", {"/cluster/kind=dynamodb"}), "on demand");
    }

    void eachSystemHasItsOwnSymptom() {
        VERIFY_MENTIONS(tile("failing"), "timing out");
        VERIFY_MENTIONS(tile("failing", {"/cluster/kind=dynamodb"}), "Writes throttled: 90%"); // 1,000 of 10,000 pass
        VERIFY_MENTIONS(tile("failing", {"/cluster/kind=kafka"}), "Consumer lag");
        VERIFY_MENTIONS(tile("hottest", {"/cluster/kind=cassandra"}), "Hottest node");
    }

    void aTileRemembersWhatItWasBeforeAChange() {
        QCOMPARE(tile("failing", {"/cluster/kind=dynamodb",
                                  R"(/changes=[{"at_s": 30, "set": {"/mitigations/flush/interval_s": 1}}])"}),
                 "Writes throttled: 0%; was 90%");
    }

    void pricesAppearOnlyWithTheirMitigation() {
        for (const char* id : {"at_risk", "staleness", "order", "retries", "dollars", "lost", "moved"})
            QCOMPARE(tile(id), "");
        VERIFY_MENTIONS(tile("staleness", {"/mitigations/cache/ttl_s=2"}), ": 2 s;");
        VERIFY_MENTIONS(tile("order", {"/mitigations/salt/n=4"}), "lost");
        // Half an interval's writes wait, on average.
        VERIFY_MENTIONS(tile("at_risk", {"/mitigations/flush/interval_s=1"}), ": 5,0");
        // 730 hours of 12,000 RCU at $0.00013 and 4,000 WCU at $0.00065.
        VERIFY_MENTIONS(tile("dollars", {"/cluster/kind=dynamodb", "/cluster/billing=provisioned"}), "$3,037");
        // A key stays only if its hash is the same modulo 4 and 5: one in five.
        VERIFY_MENTIONS(
            tile("moved", {"/cluster/shards=4", R"(/changes=[{"at_s": 30, "set": {"/cluster/shards": 5}}])"}),
            ": 80%; 4 to 5 shards");
    }
};

HOTLAB_SUITE(WordingTest);

} // namespace hotlab::test

#include "wording_test.moc"
