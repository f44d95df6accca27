#include "model/results/draft.h"
#include "model/results/moment.h"
#include "model/scenario/profile.h"
#include "tests/support/runs.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class DraftTest : public QObject {
    Q_OBJECT

    static constexpr int spikeMinute = 301;

    /// Of 1,000 writes a second.
    static double timesInMinute(int minute) { return minute == spikeMinute ? 20 : 1 + 0.1 * (minute * 7 % 5); }

    static Scenario byTheMinute(int minutes) {
        Scenario scenario = readScenario(R"({"cluster": {"shards": 4, "shard_ops_per_s": 5000},
            "workload": {"writes_per_s": 0, "hot_keys": [{"key": "a", "writes_per_s": 1000}]}})");
        std::vector<ProfileStep> steps;
        steps.reserve(minutes);
        for (int minute = 0; minute < minutes; ++minute)
            steps.push_back({60.0 * minute, 1, timesInMinute(minute)});
        scenario.start.durationS = 60.0 * minutes;
        scenario.start.families[0].workload.hotKeys[0].profile = profileOf(std::move(steps));
        return scenario;
    }

    static Report reportOf(const Draft& draft, Span span) {
        RunOptions options = draft.options;
        options.span = span;
        return reportOn(*simulate(draft.scenario, options), span);
    }

private slots:
    void aShortProfileIsKeptWhole() { QVERIFY(draftOf(byTheMinute(120), 600).scenario == byTheMinute(120)); }

    void itHasFewStepsButAllTheTraffic() {
        const Draft draft = draftOf(byTheMinute(1440), 60'000);
        QVERIFY(draft.scenario.start.families[0].workload.hotKeys[0].profile->size() < 200);
        double meanPerS = 0;
        for (int minute = 0; minute < 1440; ++minute)
            meanPerS += 1000 * timesInMinute(minute) / 1440;
        VERIFY_NEAR(reportOf(draft, {0, dayS}).writes.perS, meanPerS, 1e-6 * meanPerS);
    }

    void aSpikeFarFromThePlayheadKeepsItsHeight() {
        const Draft draft = draftOf(byTheMinute(1440), 60'000);
        // 20,000 writes a second, at a shard that takes 5,000.
        VERIFY_NEAR(reportOf(draft, {60.0 * spikeMinute + 10, 60.0 * spikeMinute + 60}).writes.failedShare, 0.75,
                    0.001);
    }

    void aKeysSpikeOutranksLargerMovesOfABackgroundThatIsSpread() {
        Scenario scenario = byTheMinute(1440);
        scenario.start.cluster.shards = 1000;
        Workload& workload = scenario.start.families[0].workload;
        workload.writesPerS = 1e6;
        workload.skew = 0;
        std::vector<ProfileStep> steps(1440);
        for (std::size_t minute = 0; minute < steps.size(); ++minute)
            steps[minute] = {60.0 * static_cast<double>(minute), 1, minute % 2 == 0 ? 1 : 1.05};
        workload.profile = profileOf(steps);
        const Profile drafted = draftOf(scenario, 60'000).scenario.start.families[0].workload.hotKeys[0].profile;
        VERIFY_NEAR(peakMultipliers(drafted)[Write], 20, 1e-9);
    }

    void stepsAfterTheEndOfTheRunDoNotCount() {
        Scenario scenario = byTheMinute(1440);
        scenario.start.durationS = 3600;
        QVERIFY(!hasLongProfiles(scenario));
    }

    void theTimeBeforeTheLastChangeHasItsLatency() {
        Scenario scenario = byTheMinute(1440);
        scenario.changes.push_back({30'000, 0, {{"/cluster/timeout_ms", 500.0}}});
        QVERIFY(reportOf(draftOf(scenario, 60'000), {29'700, 30'000}).writes.p50Ms > 1);
    }

    // Most of this day is sampled from turns of the cache's cycle. A write takes a millisecond at least.
    void aStampedeThatIsSampledHasItsLatency() {
        for (const char* ttl : {"/mitigations/cache/ttl_s=3", "/mitigations/cache/ttl_s=3600"}) {
            const Scenario scenario =
                readScenario(R"({"duration_s": 86400, "mitigations": {"cache": {"refill_ms": 500}},
                "workload": {"hot_keys": [{"key": "a", "reads_per_s": 30000, "writes_per_s": 100}]},
                "cluster": {"kind": "redis", "shards": 1, "shard_ops_per_s": 5000}})",
                             std::array<std::string, 1>{ttl});
            const Draft draft = draftOf(scenario, 60'000);
            const Report report = momentOf(*simulate(draft.scenario, draft.options), {60'000}).report;
            QVERIFY(report.span.fromS >= draft.options.timed.fromS);
            QVERIFY(report.writes.p50Ms >= 1);
        }
    }

    void theMinutesAtThePlayheadAreAsTheyWereMeasured() {
        const Draft draft = draftOf(byTheMinute(1440), 60'000);
        for (int minute = 993; minute <= 1001; ++minute) {
            const Requests writes = reportOf(draft, {60.0 * minute, 60.0 * minute + 60}).writes;
            VERIFY_NEAR(writes.perS, 1000 * timesInMinute(minute), 1e-6);
            // An M/M/1 queue's median, after the millisecond that every request takes.
            VERIFY_NEAR(writes.p50Ms, 1 + 1e3 * std::log(2) / (5000 - writes.perS), 0.03);
        }
    }
};

HOTLAB_SUITE(DraftTest);

} // namespace hotlab::test

#include "draft_test.moc"
