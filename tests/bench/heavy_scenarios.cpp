#include "tests/bench/heavy_scenarios.h"

#include "model/base/limits.h"
#include "model/file/scenario_file.h"

#include <fmt/format.h>

namespace hotlab {
namespace {

Scenario largeCluster(const std::vector<std::string>& overrides = {}) {
    return readScenario(R"({"cluster": {"shards": 1024}, "mitigations": {"bucket": {"read_window_s": 10}},
        "workload": {"reads_per_s": 900000, "writes_per_s": 24000, "skew": 0.6,
                     "hot_keys": [{"key": "post", "reads_per_s": 800, "writes_per_s": 7000}]}})",
                        overrides);
}

Scenario withKeys(Scenario scenario, int count) {
    scenario.start.families[0].workload.hotKeys.clear();
    for (int key = 0; key < count; ++key)
        scenario.start.families[0].workload.hotKeys.push_back(
            {fmt::format("post:{}", key), 10.0 / count, 1000.0 + key});
    return scenario;
}

/// One change every 10 s, to values that jump about between two bounds.
Scenario withMostChanges(Scenario scenario, const std::string& pointer, double least, double most, double rampS = 0) {
    scenario.start.durationS = 10.0 * limits::changes;
    for (std::size_t change = 0; change < limits::changes; ++change)
        scenario.changes.push_back(
            {10.0 * static_cast<double>(change),
             rampS,
             {{pointer, least + (most - least) * static_cast<double>(change * 37 % 128) / 128}}});
    return scenario;
}

} // namespace

std::vector<std::pair<std::string, Scenario>> heaviestScenarios() {
    const std::string rate = "/workload/hot_keys/0/writes_per_s";
    const auto mitigatedYear = [](const std::string& shards) {
        return largeCluster({"/duration_s=366d", "/mitigations/salt/n=8", "/mitigations/bucket/size_s=5",
                             "/mitigations/cache/ttl_s=2", "/mitigations/flush/interval_s=0.02",
                             "/cluster/shards=" + shards});
    };
    return {{"a million salts in 1 s buckets",
             withKeys(largeCluster({"/mitigations/salt/n=65536", "/mitigations/bucket/size_s=1"}), 15)},
            {"1,000 hot keys with 1,000 salts each", withKeys(largeCluster({"/mitigations/salt/n=1000"}), 1000)},
            {"a year, with four mitigations", mitigatedYear("1024")},
            {"the same, with 1,000 hot keys on 4,096 shards", withKeys(mitigatedYear("4096"), 1000)},
            {"a year of hourly buckets that split DynamoDB",
             largeCluster({"/duration_s=366d", "/cluster/kind=dynamodb", "/mitigations/bucket/size_s=1h",
                           "/workload/reads_per_s=9000", "/workload/writes_per_s=2400"})},
            {"100 attempts on 4,096 overloaded shards",
             largeCluster({"/cluster/shards=4096", "/cluster/shard_ops_per_s=250", "/client/max_attempts=100"})},
            {"a ring of 4,096 nodes, 256 vnodes and 16 copies",
             largeCluster(
                 {"/cluster/kind=cassandra", "/cluster/shards=4096", "/cluster/vnodes=256", "/cluster/replicas=16"})},
            {"10,000 changes to a rate", withMostChanges(largeCluster(), rate, 0, 20000)},
            {"10,000 changes to N", withMostChanges(largeCluster(), "/mitigations/salt/n", 1, 1025)},
            {"10,000 changes to the skew", withMostChanges(largeCluster(), "/workload/skew", 0, 1.2)},
            {"10,000 ramps of a rate", withMostChanges(largeCluster(), rate, 0, 20000, 8)},
            {"10,000 changes to the number of shards", withMostChanges(largeCluster(), "/cluster/shards", 896, 1024)},
            {"10,000 changes to a rate, with 1,000 hot keys",
             withMostChanges(withKeys(largeCluster(), 1000), rate, 0, 20000)}};
}

} // namespace hotlab
