#include "model/file/scenario_file.h"
#include "model/results/inspect.h"
#include "model/results/report.h"
#include "model/results/simulate.h"
#include "model/results/stations.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class StationsTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<const Run> runOf(const std::vector<std::string>& settings,
                                            EngineChoice engine = EngineChoice::Fluid) {
        const char* text =
            R"({"workload": {"hot_keys": [{"key": "k", "writes_per_s": 6000}]}, "cluster": {"shards": 1}})";
        return simulate(readScenario(text, settings), {.engine = engine});
    }

    static StationState stateAt(const Run& run, double timeS, Station::Of of = Station::Of::Shards) {
        return stateOf({of, {0}}, run, run.frameAt(timeS));
    }

private slots:
    /// Once the backlog is gone, a lock that is busy 30% of the time has 0.3^2 / (2 * 0.7) waiters.
    void aPoolEmptiesWhenItsLockHasCaughtUp() {
        const auto run =
            runOf({"/cluster/kind=postgres", "/cluster/transaction_ms=5", "/workload/hot_keys/0/writes_per_s=300",
                   R"(/changes=[{"at_s": 10, "set": {"/workload/hot_keys/0/writes_per_s": 60}}])"});
        QVERIFY(stateAt(*run, 10.3).lockWaiters > 10);
        VERIFY_NEAR(stateAt(*run, 20).lockWaiters, 0.09 / 1.4, 0.01);
    }

    /// 1,000 more a second than the 5,000 served are 0.2 s of wait each second, up to the timeout of 2 s.
    void aQueueFillsBeforeItOverflows() {
        const auto run = runOf({});
        VERIFY_NEAR(stateAt(*run, 5).waitS / fullWaitS(*run, *run->frames[0].snapshot.plan), 0.5, 0.02);
        QCOMPARE(stateAt(*run, 5).failedPerS, 0);
        VERIFY_NEAR(stateAt(*run, 30).failedPerS, 1000, 10);
    }

    void aConsumerFallsBehindWithoutEnd() {
        const auto run = runOf({"/cluster/kind=kafka"});
        VERIFY_NEAR(stateAt(*run, 30).waitS, 6, 0.1);
        VERIFY_NEAR(fullWaitS(*run, *run->frames[0].snapshot.plan), 12, 0.1);
    }

    /// A bank of 300 s of 500 units loses 400 a second.
    void aTablesBankDrains() {
        const auto run = runOf({"/cluster/kind=dynamodb", "/cluster/billing=provisioned", "/cluster/wcu=500",
                                "/workload/hot_keys/0/writes_per_s=900"});
        VERIFY_NEAR(stateAt(*run, 59, Station::Of::Table).tokensLeft, 1 - 59 * 400 / 150000.0, 0.005);
    }

    /// Reads miss for the first second. The last of them stores its entry at 2 s, for 10 s.
    void anEntrysTimeRunsOut() {
        for (const EngineChoice engine : {EngineChoice::Fluid, EngineChoice::Events}) {
            const auto run = runOf({"/workload/hot_keys/0/writes_per_s=0", "/workload/hot_keys/0/reads_per_s=2000",
                                    "/mitigations/cache/ttl_s=10", "/mitigations/cache/refill_ms=1000"},
                                   engine);
            const KeyRates key = ratesOf(*run, Instant(*run, 5), {4, 5}, "k");
            const Cache& cache = run->scenario.start.families[0].mitigations.cache;
            VERIFY_NEAR(entryLeftS(*run, key, cache, 5).value_or(-1), 7, 0.2);
            QCOMPARE(entryLeftS(*run, key, cache, 0.5).value_or(0), 0);
        }
    }

    /// A ninth node takes a ninth of the ring, all of it for itself.
    void theArcsThatMoveAreTheNewNodes() {
        const auto run = runOf({"/cluster/kind=cassandra", "/cluster/shards=8",
                                R"(/changes=[{"at_s": 30, "set": {"/cluster/shards": 9}}])"});
        QVERIFY(keyMapAt(*run, 20, "k").moved.empty());
        double share = 0;
        for (const Arc& arc : keyMapAt(*run, 40, "k").moved) {
            QCOMPARE(arc.shard, 8);
            share += arc.to - arc.from;
        }
        VERIFY_NEAR(share, 1.0 / 9, 0.015);
    }
};

HOTLAB_SUITE(StationsTest);

} // namespace hotlab::test

#include "stations_test.moc"
