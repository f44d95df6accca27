#include "model/systems/system.h"

#include "model/systems/registry.h"

namespace hotlab {

const System& systemOf(Kind kind) {
    using namespace systems;
    static const std::array inOrderOfKind{hashShards(), cassandra(), dynamoDb(), redisCluster(), kafka(), bigtable()};
    return inOrderOfKind.at(static_cast<std::size_t>(kind));
}

Plan compilePlan(const Settings& settings) {
    const Client& client = settings.client;
    Plan plan{.tiers = {},
              .operations = {},
              .retries = {client.maxAttempts, client.backoffMs / 1e3, client.backoff,
                          client.deadlineMs > 0 ? client.deadlineMs / 1e3 : never, client.retryBudgetShare},
              .baseLatencyS = settings.cluster.baseLatencyMs / 1e3};
    for (const HotKey& key : settings.workload.hotKeys)
        plan.operations.push_back({Operation{key.costOps}, Operation{key.costOps}});
    plan.operations.emplace_back();
    systemOf(settings.cluster.kind).compile(settings, plan);
    plan.tiers[Table].dedicated.resize(settings.workload.hotKeys.size());
    return plan;
}

} // namespace hotlab
