#include "model/file/scenario_file.h"
#include "model/wording/captions.h"
#include "model/wording/tiles.h"
#include "tests/support/suites.h"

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
        QCOMPARE(caption(writes), "one shard can take 5,000 writes /s");
        // A write takes 2 units of the partition's 1,000.
        QCOMPARE(caption(writes, {"/cluster/kind=dynamodb", "/workload/item_bytes=1500"}),
                 "one partition can take 500 writes /s");
        QCOMPARE(caption(writes, {"/cluster/kind=postgres", "/cluster/transaction_ms=5"}),
                 "one row can take 200 writes /s");
    }

    /// The key's 10,100 requests a second are 202% of 5,000.
    void theKeysOfAShardSayWhatTheyAddUpTo() {
        const auto run = runWith({"/workload/reads_per_s=0"});
        QCOMPARE(shardKeysSubtitle(momentOf(*run, {.timeS = 50})), "these add up to the load of 202%");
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
        for (const char* words : {"reaches 2 shards", "salts share one", "fetches 20 keys", "order is lost"})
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
                 "Writes throttled: 0%; 90% before 30 s");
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
