#include "model/file/scenario_file.h"
#include "model/results/moment.h"
#include "model/results/report.h"
#include "model/wording/key_path.h"
#include "tests/support/suites.h"

#include <cmath>

namespace hotlab::test {

class KeyPathTest : public QObject {
    Q_OBJECT

    /// The hot key `foo` takes 1,000 writes and 200 reads a second, far from any limit.
    static KeyPath followed(const std::vector<std::string>& settings, const std::string& key = "foo", double atS = 25) {
        const char* text = R"({"workload": {"hot_keys": [{"key": "foo", "writes_per_s": 1000, "reads_per_s": 200}]},
                               "cluster": {"shard_ops_per_s": 1e6}})";
        const auto run = simulate(readScenario(text, settings));
        return pathOf(*run, atS, momentOf(*run, {.timeS = atS}).report.span, key);
    }

    static PerOp<double> leaving(const KeyPath& path, const std::string& stage) {
        return path.stages
            .at(static_cast<std::size_t>(std::ranges::find(path.stages, stage, &PathStop::label) - path.stages.begin()))
            .perS;
    }

private slots:
    void theBufferAndTheCacheThinTheirOwnSide() {
        const KeyPath path = followed({"/mitigations/flush/interval_s=0.1", "/mitigations/cache/ttl_s=0.01"});
        VERIFY_NEAR(leaving(path, "Buffer")[Write], 50 * (1 - std::exp(-1000 * 0.1 / 50)) / 0.1, 0.5);
        VERIFY_NEAR(leaving(path, "Buffer")[Read], 200, 1e-6);
        // Each cycle is a gap of 5 ms, a fill of 1 ms and a TTL of 10 ms. The fill gathers 0.2 more misses.
        VERIFY_NEAR(leaving(path, "Cache")[Read], 1.2 / 0.016, 3);
    }

    void bucketsAndSaltsMultiplyReadsAndDivideWrites() {
        const KeyPath path = followed(
            {"/mitigations/salt/n=4", "/mitigations/bucket/size_s=10", "/mitigations/bucket/read_window_s=10"});
        VERIFY_NEAR(leaving(path, "Bucket")[Read], 200 * 2, 1e-6);
        VERIFY_NEAR(leaving(path, "Salt")[Read], 200 * 2 * 4, 1e-6);
        QCOMPARE(path.names.size(), 8U);
        QCOMPARE(path.names.front().label, "foo:2#0");
        for (const PathStop& name : path.names) {
            VERIFY_NEAR(name.perS[Write], name.label.starts_with("foo:2#") ? 250 : 0, 1e-6);
            VERIFY_NEAR(name.perS[Read], 200, 1e-6);
        }
    }

    void theNamesAddUpToTheLastStageBeforeThem() {
        const std::vector<std::vector<std::string>> cases{
            {"/mitigations/salt/n=5", "/mitigations/salt/choice=attribute", "/mitigations/salt/point_read_share=0.5"},
            {"/mitigations/salt/n=3", "/mitigations/salt/choice=weights", "/mitigations/salt/weights=[1,5,2]"},
            {"/mitigations/cache/ttl_s=1", "/mitigations/cache/location=cluster"},
            {"/workload/hot_keys/0/cap_per_s=600", "/workload/hot_keys/0/dedicated_shards=2", "/mitigations/salt/n=2"},
            {R"(/changes=[{"at_s": 10, "set": {"/mitigations/salt/n": 1}}])", "/mitigations/salt/n=4"}};
        for (const std::vector<std::string>& settings : cases) {
            const KeyPath path = followed(settings);
            for (const Op op : bothOps) {
                double perS = path.cacheEntry ? path.cacheEntry->perS[op] : 0;
                for (const PathStop& name : path.names)
                    perS += name.perS[op];
                VERIFY_NEAR(perS, leaving(path, "Shard")[op], 1e-6);
            }
        }
    }

    void aCapCutsBothSidesAlike() {
        const PerOp<double> perS = leaving(followed({"/workload/hot_keys/0/cap_per_s=600"}), "Cap");
        VERIFY_NEAR(perS[Write], 500, 1e-6);
        VERIFY_NEAR(perS[Read], 100, 1e-6);
    }

    void aQuorumOfThreeWritesThreeAndReadsTwo() {
        const KeyPath path =
            followed({"/cluster/kind=cassandra", "/cluster/replicas=3", "/cluster/consistency=quorum"});
        VERIFY_NEAR(leaving(path, "Replicas")[Write], 3000, 1e-6);
        VERIFY_NEAR(leaving(path, "Replicas")[Read], 400, 1e-6);
        QCOMPARE(path.names.front().shards.size(), 3U);
    }

    void aBackgroundKeyGetsItsZipfShare() {
        double harmonic = 0;
        for (int rank = 1; rank <= 1000; ++rank)
            harmonic += 1.0 / rank;
        for (const int rank : {1, 500}) {
            const KeyPath path = followed({"/workload/keys=1000", "/workload/skew=1", "/workload/writes_per_s=10000"},
                                          "key:" + std::to_string(rank));
            VERIFY_NEAR(path.names.front().perS[Write] * rank * harmonic / 10000, 1, 1e-4);
        }
    }

    void aKeyWithNoTrafficStillLands() {
        // The slot is the Redis cluster specification's check value, 0x31C3, which the last of three shards owns.
        const KeyPath path = followed({"/cluster/kind=redis", "/cluster/shards=3"}, "123456789");
        QVERIFY(path.summary.find("no traffic") != std::string::npos);
        QCOMPARE(path.names.front().detail, "slot 12739 belongs to shard 2");
        QCOMPARE(leaving(path, "Replicas"), (PerOp<double>{0, 0}));
    }

    /// Java's murmur2 of "foo" is 597,841,616, as Kafka's clients give it.
    void theArithmeticEndsAtTheShard() {
        QCOMPARE(followed({"/cluster/kind=kafka", "/cluster/shards=10"}).names.front().detail,
                 "hash 597841616 mod 10 = partition 6");
    }

    void ratesFromBeforeAChangeDoNotLinger() {
        const KeyPath path =
            followed({R"(/changes=[{"at_s": 10, "set": {"/workload/hot_keys/0/writes_per_s": 40}}])"}, "foo", 10.3);
        VERIFY_NEAR(leaving(path, "App asks")[Write], 40, 1e-6);
    }
};

HOTLAB_SUITE(KeyPathTest);

} // namespace hotlab::test

#include "key_path_test.moc"
