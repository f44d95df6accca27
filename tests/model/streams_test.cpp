#include "model/advice/advisor.h"
#include "model/results/inspect.h"
#include "model/systems/planner.h"
#include "tests/support/engines.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class StreamsTest : public QObject {
    Q_OBJECT
    static constexpr std::string_view topic =
        R"({"duration_s": 100, "workload": {"data": "log", "hot_keys": [{"key": "k", "writes_per_s": 1500}]},
        "cluster": {"kind": "kafka", "shards": 12, "shard_ops_per_s": 1000}})";

    static std::vector<std::size_t> leadersUnder(const std::string& assignor) {
        const Settings settings =
            readScenario(topic, std::vector<std::string>{"/cluster/consumers=5", "/cluster/assignor=" + assignor})
                .start;
        const Planner planner(settings);
        std::vector<std::size_t> leaders(12);
        for (std::size_t partition = 0; partition < leaders.size(); ++partition)
            leaders[partition] = planner.plan()->table().leaders.of(partition);
        return leaders;
    }

private slots:
    void partitionsAreAssignedAsKafkaDoes() {
        QCOMPARE(leadersUnder("range"), (std::vector<std::size_t>{0, 0, 0, 3, 3, 3, 6, 6, 8, 8, 10, 10}));
        QCOMPARE(leadersUnder("round_robin"), (std::vector<std::size_t>{0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 1}));
    }

    void aConsumersPartitionsShareItsLoadAndOneCause_data() { addEngines(); }
    void aConsumersPartitionsShareItsLoadAndOneCause() {
        const Report report = judged(topic, {10, 20}, {"/cluster/consumers=4"});
        QCOMPARE(std::ranges::count_if(report.shards, [](const ShardReport& shard) { return shard.load > 1.4; }), 3);
        QCOMPARE(report.verdict.causes.size(), 1);
        VERIFY_MENTIONS(textOf(report), "the consumer of partition");
    }

    void lagGoesWithItsPartitionToANewConsumer_data() { addEngines(); }
    void lagGoesWithItsPartitionToANewConsumer() {
        const Report report = judged(
            topic, {50, 60}, {"/cluster/consumers=2", R"(/changes=[{"at_s": 30, "set": {"/cluster/consumers": 12}}])"});
        VERIFY_NEAR(report.store.backlog, 500 * 60, 1200);
        VERIFY_NEAR(report.store.lagS, 30, 1.2);
    }

    // The loss begins at 10 s x 1,500 / 500 = 30 s. From then on the log holds 10 s of records, and loses 500 a second.
    void retentionLosesWhatTheConsumerNeverReaches_data() { addEngines(); }
    void retentionLosesWhatTheConsumerNeverReaches() {
        QCOMPARE(judged(topic, {0, 27}, {"/cluster/retention_s=10"}).flush.lostWrites, 0);
        const Report report = judged(topic, {40, 100}, {"/cluster/retention_s=10"});
        VERIFY_NEAR(report.store.expiredWrites, 500 * 60, 1500);
        VERIFY_NEAR(report.store.backlog, 1500 * 10, 600);
        QCOMPARE(report.writes.failedShare, 0);
        QCOMPARE(report.verdict.kind, VerdictKind::WritesLost);
    }

    // 9,000 a second need 12 consumers to stay under 80%, since 11 leave one with two partitions.
    void theAdvisorAddsConsumers() {
        const Advice advice = advise(readScenario(
            topic, std::vector<std::string>{"/workload/hot_keys/0/writes_per_s=0", "/workload/writes_per_s=9000",
                                            "/workload/skew=0", "/cluster/consumers=4"}));
        QVERIFY(!advice.fixes.empty());
        QCOMPARE(advice.fixes.front().title, "Go from 4 to 12 consumers");
    }

    // The digests are md5sum's, and the shards follow from the ranges in AWS's example.
    void kinesisPlacesKeysByTheirMd5() {
        const std::vector<std::string> keys{"tenant:acme", "post:42#0", "post:42#1", "user:7", "ключ"};
        for (const auto& [shards, wanted] : {std::pair{1, std::array{0, 0, 0, 0, 0}},
                                             {3, {1, 0, 1, 1, 2}},
                                             {4, {1, 1, 1, 1, 3}},
                                             {16, {5, 4, 6, 7, 12}}}) {
            const auto landings =
                placeNames(readScenario(R"({"cluster": {"kind": "kinesis"}})",
                                        std::vector<std::string>{"/cluster/shards=" + std::to_string(shards)}),
                           keys);
            QCOMPARE(landings.back().hash, "c3657b66c60a307292aae11f07b04ae7");
            for (std::size_t key = 0; key < keys.size(); ++key)
                QCOMPARE(landings[key].shards.front(), wanted.at(key));
        }
    }

    void kinesisReadsCountAgainstNothing_data() { addEngines(); }
    void kinesisReadsCountAgainstNothing() {
        const Report report =
            judged(topic, {5, 20}, {"/cluster/kind=kinesis", "/workload/hot_keys/0/reads_per_s=5000"});
        QCOMPARE(report.reads.failedShare, 0);
        VERIFY_NEAR(report.writes.failedShare, 1.0 / 3, 0.02);
        VERIFY_MENTIONS(textOf(report), "of its 1,000 records a second");
    }
};

HOTLAB_SUITE(StreamsTest);

} // namespace hotlab::test

#include "streams_test.moc"
