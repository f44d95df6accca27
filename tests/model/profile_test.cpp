#include "model/base/input_error.h"
#include "model/run/health.h"
#include "model/scenario/profile.h"
#include "tests/support/engines.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class ProfileTest : public QObject {
    Q_OBJECT

    static QString refusalOf(const std::string& workload) {
        try {
            readScenario(R"({"workload": )" + workload + "}");
            return "accepted";
        } catch (const InputError& error) {
            return error.what();
        }
    }

private slots:
    void theKeyThatSpikesHighestIsFollowedFirst() {
        Settings settings;
        Workload& workload = settings.families[0].workload;
        workload.hotKeys = {{"steady", 500, 0}, {"spiking", 10, 100}, {"largest", 700, 0}};
        QCOMPARE(mostSpikingKey(settings).hotKey, 0U);
        workload.hotKeys[1].profile = profileOf({{10, 1, 8}, {20, 1, 1}});
        QCOMPARE(mostSpikingKey(settings).hotKey, 1U);
        workload.hotKeys[1].profile = profileOf({{10, 8, 1}, {20, 1, 1}});
        QCOMPARE(mostSpikingKey(settings).hotKey, 2U);
    }

    void theScaleMultipliesRatesThatChangesSetToo_data() { addEngines(); }
    void theScaleMultipliesRatesThatChangesSetToo() {
        const std::string text =
            R"({"workload": {"scale": 3, "reads_per_s": 100, "hot_keys": [{"key": "k", "writes_per_s": 50, "cap_per_s": 900}]},
            "changes": [{"at_s": 20, "ramp_s": 10, "set": {"/workload/reads_per_s": 300, "/workload/hot_keys/0/writes_per_s": 600}}]})";
        VERIFY_NEAR(judged(text, {0, 20}).reads.perS, 300, 15);
        VERIFY_NEAR(judged(text, {20, 30}).reads.perS, 600, 30);
        VERIFY_NEAR(judged(text, {30, 60}).hotKeys[0].refusedPerS, 1800 - 900, 30);
    }

    void aProfileMultipliesItsOwnKeysRates_data() { addEngines(); }
    void aProfileMultipliesItsOwnKeysRates() {
        const std::string text = R"({"workload": {"reads_per_s": 400, "profile": [[10, 0], [40.5, 2]],
            "hot_keys": [{"key": "k", "reads_per_s": 100, "writes_per_s": 200, "profile": [[0, 1, 0], [20, 4, 3]]}]},
            "changes": [{"at_s": 50, "set": {"/workload/hot_keys/0/writes_per_s": 400}}]})";
        const Report early = judged(text, {0, 20});
        VERIFY_NEAR(early.background.reads.perS, 200, 12);
        QCOMPARE(early.writes.perS, 0);
        const Report late = judged(text, {40, 60});
        VERIFY_NEAR(late.background.reads.perS, 800 * 19.5 / 20, 25);
        VERIFY_NEAR(late.hotKeys[0].reads.perS, 400, 18);
        VERIFY_NEAR(late.writes.perS, 3 * 300, 27);
        QVERIFY(readScenario(writeScenario(readScenario(text))) == readScenario(text));
    }

    void aMinutesOverloadLateInADayFailsWhatTheShardCannotServe_data() { addEngines(); }
    void aMinutesOverloadLateInADayFailsWhatTheShardCannotServe() {
        const std::string text = R"({"duration_s": 86400, "cluster": {"shard_ops_per_s": 100},
            "workload": {"hot_keys": [{"key": "k", "writes_per_s": 1, "profile": [[80000, 250], [80060, 1]]}]}})";
        const Report report = judged(text, {0, 86400});
        // Of 15,000 it serves 6,000, and the 200 that are waiting at the end.
        VERIFY_NEAR(report.writes.failedShare * report.writes.perS * 86400, 8800, 400);
        // Where requests are counted, the worst second is given less what chance explains.
        VERIFY_NEAR(report.load.peak, 2.5,
                    report.engine == Engine::Events ? chanceDeviations * std::sqrt(250) / 100 : 0.001);
    }

    // A step in a profile is followed less closely than a change, and must come to the same.
    void aProfileGivesWhatTheSameChangesDo() {
        const std::string common =
            R"({"duration_s": 4000, "workload": {"writes_per_s": 500, "hot_keys": [{"key": "k", "reads_per_s": 300, "writes_per_s": 300}]},
            "cluster": {"shards": 4, "shard_ops_per_s": 1000, "rcu": 1000, "wcu": 900, "partitions": 4}})";
        const std::string changes =
            R"(/changes=[{"at_s": 3000, "set": {"/workload/hot_keys/0": {"reads_per_s": 1200, "writes_per_s": 1200}}},
            {"at_s": 3600, "set": {"/workload/hot_keys/0": {"reads_per_s": 300, "writes_per_s": 300}}}])";
        const std::vector<std::vector<std::string>> systems{{"/client/max_attempts=1"},
                                                            {"/client/max_attempts=3"},
                                                            {"/cluster/kind=redis"},
                                                            {"/cluster/kind=kafka"},
                                                            {"/cluster/kind=postgres"},
                                                            {"/mitigations/cache/ttl_s=1"},
                                                            {"/cluster/kind=dynamodb", "/client/sdk=standard"},
                                                            {"/cluster/kind=dynamodb", "/cluster/billing=provisioned"}};
        for (std::vector<std::string> overrides : systems) {
            overrides.push_back(changes);
            const Report changed = reportOf(common, {0, 4000}, overrides);
            overrides.back() = "/workload/hot_keys/0/profile=[[3000, 4], [3600, 1]]";
            const Report profiled = reportOf(common, {0, 4000}, overrides);
            VERIFY_NEAR(profiled.writes.failedShare, changed.writes.failedShare,
                        0.02 * changed.writes.failedShare + 1e-9);
            VERIFY_NEAR(profiled.load.peak, changed.load.peak, 0.02 * changed.load.peak);
            VERIFY_NEAR(profiled.store.lagS, changed.store.lagS, 0.02 * changed.store.lagS + 0.01);
        }
    }

    void aDailyShapeKeepsTheAverageAndHasItsStatedPeak() {
        const std::string text =
            R"({"duration_s": 86400, "cluster": {"shards": 1, "shard_ops_per_s": 1000}, "workload": {"reads_per_s": 100}})";
        for (const auto& [shape, peak, hour] :
             {std::tuple{"office", 2.2, 10}, {"evening", 2.0, 20}, {"batch", 5.0, 2}}) {
            const std::string chosen = std::string("/workload/daily_shape=") + shape;
            const Report day = reportOf(text, {0, 86400}, {chosen, "/workload/start_hour=7.3"});
            VERIFY_NEAR(day.reads.perS, 100, 1e-6);
            VERIFY_NEAR(day.load.peak, peak / 10, 1e-4);
            VERIFY_NEAR(reportOf(text, {0, 60}, {chosen, "/workload/start_hour=" + std::to_string(hour)}).reads.perS,
                        100 * peak, 1e-6);
        }
    }

    void aWrongProfileIsRefusedWithItsPlace() {
        VERIFY_MENTIONS(refusalOf(R"({"profile": [1, 2]})"), "/workload/profile/0: must be [from_s, multiplier]");
        VERIFY_MENTIONS(refusalOf(R"({"profile": [[5, 1], [5, 2]]})"), "/workload/profile/1: must start at least");
        VERIFY_MENTIONS(refusalOf(R"({"hot_keys": [{"key": "k", "profile": [[0, 1, -1]]}]})"),
                        "/workload/hot_keys/0/profile/0: a multiplier");
        VERIFY_MENTIONS(refusalOf(R"({"profile": [[-1, 1]]})"), "its time must be");
    }
};

HOTLAB_SUITE(ProfileTest);

} // namespace hotlab::test

#include "profile_test.moc"
