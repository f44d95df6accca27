#include "model/file/scenario_file.h"
#include "model/review/pseudocode.h"
#include "model/review/rollout.h"
#include "tests/support/suites.h"

#include <QRegularExpression>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab::test {

/// The pseudocode, the rollout and the cautions of a report.
class HandOffTest : public QObject {
    Q_OBJECT
    using Overrides = std::vector<std::string>;

    static Settings settingsWith(Overrides common, const Overrides& more = {}) {
        common.insert(common.end(), more.begin(), more.end());
        return readScenario(
                   R"({"workload": {"hot_keys": [{"key": "k", "writes_per_s": 1}]}, "cluster": {"kind": "redis"}})",
                   common)
            .start;
    }
    static QString joined(const std::vector<std::string>& lines) {
        return QString::fromStdString(fmt::format("{}", fmt::join(lines, "\n")));
    }
    static QString rollout(const Overrides& before, const Overrides& change) {
        return joined(rolloutSteps(settingsWith(before), settingsWith(before, change)));
    }
    static QString cautions(const Overrides& settings) {
        return joined(cautionsFor(settingsWith(settings), settingsWith(settings)));
    }

    static void expectInOrder(const QString& text, std::initializer_list<const char*> phrases) {
        qsizetype at = 0;
        for (const char* words : phrases) {
            at = text.indexOf(words, at);
            QVERIFY2(at >= 0, qPrintable(words + (" in: " + text)));
        }
    }

    static Overrides salts(int n) {
        return {fmt::format("/mitigations/salt/n={}", n), "/mitigations/salt/keeps_old_name=true"};
    }

private slots:
    void aCountIsNeverMovedOnAnySystem() {
        for (const char* kind : {"hash", "cassandra", "dynamodb", "redis", "bigtable", "postgres"}) {
            const Overrides before{std::string("/cluster/kind=") + kind};
            const QString steps = rollout(before, salts(4));
            expectInOrder(steps, {"Deploy readers that add up all N names", "Only then switch the writers",
                                  "switch only the writers back"});
            QVERIFY(!steps.contains(QRegularExpression("transaction|[Mm]ove|expire")));
            expectInOrder(joined(cautionsFor(settingsWith(before), settingsWith(before, salts(4)))),
                          {"Never move a count", "a retry can count it twice"});
        }
        VERIFY_MENTIONS(cautions({"/cluster/kind=cassandra", "/mitigations/salt/n=4"}), "Counters cannot have a TTL");
    }

    void namesThatAreNoLongerWrittenAreStillRead() {
        for (const QString& steps :
             {rollout(salts(8), salts(2)), rollout(salts(8), salts(1)), rollout({}, {"/mitigations/salt/n=4"}),
              rollout(salts(4), {"/mitigations/salt/separator=|"})})
            expectInOrder(steps,
                          {"the new names and all the old ones", "switch the writers", "their counts are final"});
        QVERIFY(!rollout(salts(2), salts(8)).contains("retired"));
        for (const int n : {1, 2}) {
            expectInOrder(joined(pseudocodeOf(settingsWith(salts(8)), settingsWith(salts(n)))),
                          {"names += the key's other names", "return sum("});
            VERIFY_MENTIONS(joined(cautionsFor(settingsWith(salts(8)), settingsWith(salts(n)))), "Never move a count");
        }
        QVERIFY(!joined(pseudocodeOf(settingsWith({}), settingsWith(salts(8)))).contains("other names"));
    }

    void whatTakesLoadOffGoesInFirstAndComesOutLast() {
        expectInOrder(rollout(salts(8), {"/mitigations/salt/n=1", "/mitigations/flush/interval_s=1"}),
                      {"Turn the flush on", "switch the writers"});
        expectInOrder(
            rollout({"/mitigations/flush/interval_s=1"}, {"/mitigations/salt/n=8", "/mitigations/flush/interval_s=0"}),
            {"switch the writers", "turn the flush off"});
    }

    void copiesAreWrittenAndFilledBeforeAnyIsRead() {
        const auto copies = [](int n) {
            return Overrides{"/workload/data=item", "/mitigations/salt/choice=copies",
                             fmt::format("/mitigations/salt/n={}", n)};
        };
        for (const auto& [from, to] : {std::pair{1, 3}, {3, 5}, {3, 1}})
            expectInOrder(rollout(copies(from), copies(to)),
                          {"Make every writer write both", "Pause each key's writes", "Only then switch the readers"});
    }

    void membersMoveWhileNothingIsWritten() {
        expectInOrder(
            rollout({"/workload/data=collection", "/mitigations/salt/choice=attribute"}, salts(4)),
            {"take each member once", "Pause the key's writes", "delete it from its old name", "only then resume"});
    }

    void saltsOrBucketsThatCorruptGetNoRollout() {
        for (const char* data : {"item", "collection", "exact", "unknown"})
            for (const Overrides& change : {salts(4), {"/mitigations/bucket/size_s=60"}}) {
                const QString steps = rollout({std::string("/workload/data=") + data}, change);
                QVERIFY2(steps.contains("Do not roll out") && !steps.contains("Deploy"), qPrintable(steps));
            }
    }

    void eachKindOfDataInAFamilyHasItsOwnCode() {
        const Settings settings =
            settingsWith(salts(4), {R"(/workload/hot_keys=[{"key": "likes", "writes_per_s": 9000},
            {"key": "chat", "writes_per_s": 5, "data": "log"}, {"key": "seen", "writes_per_s": 5, "data": "item", "salted": false},
            {"key": "lock", "writes_per_s": 5, "data": "exact", "salted": false}])",
                                    R"(/mitigations/flush={"interval_s": 1, "overwrites": true})"});
        expectInOrder(joined(pseudocodeOf(settings, settings)),
                      {"# likes (a counter)", "name if s is 0", "pending[key] += amount", "store.increment", "sum(",
                       "# chat (a log)", R"(SALTED = {"chat"})", "store.append", "merge_by_time(", "# seen (one item)",
                       "pending[key] = (value, now)", "put_if_newer(name, value, time)",
                       "# lock (exact data): written and read as today"});
    }

    void aStepForSeveralFamiliesIsSaidOnce() {
        const Overrides before{
            R"(/more_families=[{"workload": {"key_prefix": "b:", "hot_keys": [{"key": "b:1x", "writes_per_s": 1}]}}])"};
        const QString steps =
            rollout(before, {"/mitigations/flush/interval_s=1", "/more_families/0/mitigations/flush/interval_s=2"});
        QCOMPARE(steps.count("Turn the flush on"), 1);
        VERIFY_MENTIONS(steps, "For k; b:1x. Turn the flush on");
    }

    void bufferedOverwritesCarryTheirTime() {
        const Overrides merged{"/mitigations/flush/interval_s=1", "/mitigations/flush/overwrites=true"};
        const Overrides item{"/cluster/kind=cassandra", "/workload/data=item"};
        expectInOrder(rollout(item, merged), {"store the time of its change", "Turn the flush on"});
        VERIFY_MENTIONS(joined(cautionsFor(settingsWith(item), settingsWith(item, merged))), "USING TIMESTAMP");
    }

    void anIndexSaltNeverChanges() {
        const Overrides index{"/cluster/kind=dynamodb", "/cluster/index/key=status"};
        const Settings salted = settingsWith(index, {"/cluster/index/salt_n=8"});
        const QString code = joined(pseudocodeOf(salted, salted));
        QVERIFY2(code.contains("hash(item.id) % 8") && !code.contains("random"), qPrintable(code));
        VERIFY_MENTIONS(joined(cautionsFor(salted, salted)), "must never change");
        expectInOrder(rollout(index, {"/cluster/index/salt_n=8"}), {"Deploy queries", "Only then make the writers"});
    }

    void eachSystemGetsTheStepsThatItNeeds() {
        const Overrides kafka{"/cluster/kind=kafka", "/cluster/shards=6", "/workload/data=log"};
        expectInOrder(rollout(kafka, {"/workload/hot_keys/0/dedicated_shards=1"}),
                      {"partitioner.class", "auto.offset.reset=earliest", "from 6 to 7 partitions", "send only k there",
                       "pause the producers"});
        expectInOrder(rollout(kafka, {"/cluster/shards=12"}),
                      {"auto.offset.reset=earliest", "from 6 to 12 partitions", "Run 12 consumers"});
        VERIFY_MENTIONS(rollout({"/cluster/kind=kinesis", "/cluster/shards=4"}, {"/cluster/shards=20"}),
                        "from 4 to 8, then 16, then 20 shards");
        VERIFY_MENTIONS(rollout({}, {"/cluster/replicas=3"}), "READONLY");
        expectInOrder(rollout({"/cluster/kind=dynamodb", "/cluster/index/key=status"},
                              {"/cluster/quota_units=90000", "/cluster/warm_write_units=90000",
                               "/cluster/index/warm_write_units=90000"}),
                      {"Ask AWS", "the table's WarmThroughput", "the index's own WarmThroughput"});
    }
};

HOTLAB_SUITE(HandOffTest);

} // namespace hotlab::test

#include "hand_off_test.moc"
