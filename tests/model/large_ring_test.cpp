#include "model/placement/places.h"
#include "model/results/inspect.h"
#include "model/scenario/profile.h"
#include "tests/support/runs.h"
#include "tests/support/suites.h"

namespace hotlab::test {

/// Rings with too many sets of copies to step through.
class LargeRingTest : public QObject {
    Q_OBJECT

    static constexpr std::string_view ring = R"({"workload": {"writes_per_s": 1e6, "skew": 0, "keys": 1e9},
        "cluster": {"kind": "cassandra", "shards": 100, "vnodes": 256, "replicas": 3, "tokens": "random",
                    "consistency": "quorum", "shard_ops_per_s": 1e5}})";

    static LayoutPtr layoutOf(const std::vector<std::string>& overrides) {
        return Planner(readScenario(ring, overrides).start).plan()->table().layout;
    }

    /// Visits each range's length and its three nodes, read off the arcs.
    template <typename Visit>
    static void forEachRange(Visit visit) {
        const std::vector<Arc> arcs = layoutOf({})->placement().arcs();
        for (std::size_t first = 0; first < arcs.size(); ++first) {
            std::vector<int> nodes;
            for (std::size_t arc = first; nodes.size() < 3; ++arc)
                if (const int node = arcs[arc % arcs.size()].shard; std::ranges::count(nodes, node) == 0)
                    nodes.push_back(node);
            visit(arcs[first].to - arcs[first].from, nodes);
        }
    }

private slots:
    void eachNodeTakesWhatItsRangesHold() {
        std::vector<double> held(100);
        forEachRange([&](double length, const std::vector<int>& nodes) {
            for (const int node : nodes)
                held[node] += length;
        });
        const Report report = reportOf(ring, {0, 60});
        for (std::size_t node = 0; node < held.size(); ++node)
            VERIFY_NEAR(report.shards[node].peakLoad, held[node] * 1e6 / 1e5, 1e-5);
    }

    void aQuorumFailsAsOftenAsOnTheRealRanges() {
        // Twenty hot keys overload about half of the nodes, each by its own amount.
        Scenario scenario = readScenario(ring);
        for (int key = 0; key < 20; ++key)
            scenario.start.families[0].workload.hotKeys.push_back({"hot:" + std::to_string(key), 0, 1e5 + 2e4 * key});
        const Report report = reportOn(*simulate(scenario), {20, 60});
        double fails = 0;
        forEachRange([&](double length, const std::vector<int>& nodes) {
            const auto failed = [&](int copy) { return std::max(0.0, 1 - 1 / report.shards[nodes[copy]].peakLoad); };
            fails += length * (failed(0) * failed(1) + failed(0) * failed(2) + failed(1) * failed(2) -
                               2 * failed(0) * failed(1) * failed(2));
        });
        QVERIFY(fails > 0.1);
        VERIFY_NEAR(report.background.writes.failedShare, fails, 0.005);
    }

    void aMovingKeyAndItsRetriesStayOnItsRealNodes() {
        // Each name overloads its nodes for 5 s. Its retries come back 13 s later, two names further on.
        const Scenario scenario = readScenario(
            ring,
            std::vector<std::string>{"/workload/writes_per_s=0", "/workload/timestamp_s=5", "/cluster/timeout_ms=10",
                                     R"(/workload/hot_keys=[{"key": "t", "timestamp": true, "writes_per_s": 2e5}])",
                                     R"(/client={"max_attempts": 2, "backoff": "fixed", "backoff_ms": 13000})"});
        const Report report = reportOn(*simulate(scenario), {16, 17});
        std::vector<double> loads(100);
        // Each copy turns half away, and so does a quorum of three.
        for (const auto& [name, load] : {std::pair{"t:0000003", 2.0}, std::pair{"t:0000000", 1.0}}) {
            const Landing landing = placeNames(scenario, {name}).front();
            for (const int node : landing.shards)
                loads[node] += load;
        }
        for (std::size_t node = 0; node < loads.size(); ++node)
            VERIFY_NEAR(report.shards[node].peakLoad, loads[node], 0.01);
    }

    void likeStepsOfStampedesShareTheirLatencyAndBarelyMoveAPercentile() {
        Scenario scenario = readScenario(R"({"duration_s": 120,
            "workload": {"reads_per_s": 60000, "writes_per_s": 12000, "keys": 2e6, "skew": 0.5},
            "cluster": {"kind": "cassandra", "shards": 48, "shard_ops_per_s": 6000, "replicas": 3, "consistency": "quorum"},
            "mitigations": {"salt": {"n": 8}, "cache": {"ttl_s": 1, "refill_ms": 20}}})");
        for (int rank = 1; rank <= 24; ++rank)
            scenario.start.families[0].workload.hotKeys.push_back(
                {"k:" + std::to_string(rank), 12000.0 / rank, 500.0 / rank});
        const auto shared = simulate(scenario, {.engine = EngineChoice::Fluid});
        const auto eachOnItsOwn = simulate(scenario, {.engine = EngineChoice::Fluid, .keepsDerived = false});
        QVERIFY(shared->distributions.size() < eachOnItsOwn->distributions.size());
        const Report report = reportOn(*shared, {60, 120});
        const Report exact = reportOn(*eachOnItsOwn, {60, 120});
        for (const auto& [its, right] : {std::pair{report.background.reads, exact.background.reads},
                                         std::pair{report.background.writes, exact.background.writes},
                                         std::pair{report.hotKeys[0].writes, exact.hotKeys[0].writes},
                                         std::pair{report.hotKeys[5].reads, exact.hotKeys[5].reads}}) {
            VERIFY_NEAR(its.p50Ms, right.p50Ms, 0.03 * right.p50Ms);
            VERIFY_NEAR(its.p99Ms, right.p99Ms, 0.06 * right.p99Ms); // the tail is steep, and comes from few steps
        }
    }

    void aSaturatedShardDoesNotFreezeTheOthersLatency() {
        Scenario scenario = readScenario(R"({"duration_s": 86400, "cluster": {"shards": 16, "shard_ops_per_s": 1000},
            "workload": {"writes_per_s": 16000, "skew": 0, "hot_keys": [{"key": "full", "writes_per_s": 3000}]},
            "mitigations": {"salt": {"n": 4}}})");
        Workload& workload = scenario.start.families[0].workload;
        workload.hotKeys[0].salted = false;
        for (int key = 0; key < 60; ++key)
            workload.hotKeys.push_back({"light:" + std::to_string(key), 1, 1});
        std::vector<ProfileStep> steps(1440);
        for (std::size_t minute = 0; minute < steps.size(); ++minute)
            steps[minute] = {60.0 * static_cast<double>(minute), 1,
                             0.45 + 0.35 * std::sin(static_cast<double>(minute) / 40)};
        workload.profile = profileOf(steps);
        const auto shared = simulate(scenario, {.engine = EngineChoice::Fluid});
        const auto eachOnItsOwn = simulate(scenario, {.engine = EngineChoice::Fluid, .keepsDerived = false});
        for (int frame = 400; frame < 600; frame += 10) {
            const Span span = shared->frames[frame].span;
            const double rightMs = reportOn(*eachOnItsOwn, span).background.writes.p50Ms;
            VERIFY_NEAR(reportOn(*shared, span).background.writes.p50Ms, rightMs, 0.05 * rightMs);
        }
    }

    void numbersThatAreLetGoServeAgain() {
        Places places(layoutOf({}));
        const int standIns = places.count();
        const Placement& placement = places.layout().placement();
        const int kept = places.numberOf(placement.placeOf("kept"));
        for (int name = 1; name < 200; ++name) {
            const int range = placement.placeOf(std::to_string(name));
            QVERIFY(std::ranges::equal(places.shardsOf(places.numberOf(range)), places.layout().shardsOf(range)));
            std::vector<bool> marked(places.count());
            marked[kept] = true;
            places.keepOnly(marked);
        }
        QCOMPARE(places.count(), standIns + 2);
        QCOMPARE(places.numberOf(placement.placeOf("kept")), kept);
    }

    void balancedTokensLeaveNoNodeFarAboveTheRest() {
        for (const auto& [nodes, vnodes] : {std::pair{128, 16}, std::pair{4096, 16}, std::pair{1024, 256}}) {
            const LayoutPtr layout = layoutOf({"/cluster/tokens=balanced", "/cluster/shards=" + std::to_string(nodes),
                                               "/cluster/vnodes=" + std::to_string(vnodes)});
            // Half of what a typical node is off by with 16 random tokens, 1 / sqrt(48).
            VERIFY_NEAR(std::ranges::max(layout->shardShares()) * nodes, 1, 0.072);
        }
    }

    void aRunIsAbandonedWhileItsRingIsMade() {
        const Scenario largest = readScenario(
            ring, std::vector<std::string>{"/cluster/tokens=balanced", "/cluster/shards=4096", "/cluster/replicas=16"});
        double reached = 1;
        const Checkpoint first([&](double share) {
            reached = share;
            throw Abandoned();
        });
        QVERIFY_THROWS_EXCEPTION(Abandoned, simulate(largest, {.checkpoint = first}));
        QCOMPARE(reached, 0);
    }
};

HOTLAB_SUITE(LargeRingTest);

} // namespace hotlab::test

#include "large_ring_test.moc"
