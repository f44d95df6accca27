#include "model/systems/system.h"

#include "model/systems/registry.h"

namespace hotlab {

const System& systemOf(Kind kind) {
    using namespace systems;
    static const std::array inOrderOfKind{hashShards(), cassandra(), dynamoDb(), redisCluster(),
                                          kafka(),      bigtable(),  postgres(), kinesis()};
    return inOrderOfKind.at(static_cast<std::size_t>(kind));
}

Plan compilePlan(const Settings& settings) {
    const Client& client = settings.client;
    Plan plan{.tiers = {},
              .operations = {},
              .retries = {client.maxAttempts, client.backoffMs / 1e3, client.backoff,
                          client.deadlineMs > 0 ? client.deadlineMs / 1e3 : never, client.retryBudgetShare},
              .baseLatencyS = settings.cluster.baseLatencyMs / 1e3};
    for (const Source& source : sourcesOf(settings)) {
        const HotKey& key = source.key();
        const double bytes = source.itemBytes();
        const double items = source.itemsPerRead();
        plan.operations.push_back({Operation{{{.work = key.costOps, .bytes = items * bytes, .items = items}}},
                                   Operation{{{.work = key.costOps, .bytes = bytes}}}});
    }
    if (settings.cluster.maxNameMb > 0 && !systemOf(settings.cluster.kind).isAStream)
        plan.contents.mostMb = settings.cluster.maxNameMb;
    systemOf(settings.cluster.kind).compile(settings, plan);
    if (plan.table().rule() == Discipline::Log) // it refuses nothing
        plan.retries.attempts = 1;
    plan.tiers[Table].dedicated.resize(hotKeyCount(settings));
    return plan;
}

Scenario templateOf(Kind kind) {
    Scenario scenario;
    Settings& settings = scenario.start;
    settings.cluster.kind = kind;
    systemOf(kind).fillTemplate(settings);
    return scenario;
}

Settings withoutRetries(Settings settings) {
    settings.client.maxAttempts = 1;
    settings.client.sdk = Sdk::Custom;
    return settings;
}

} // namespace hotlab
