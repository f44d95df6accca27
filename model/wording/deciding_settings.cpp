#include "model/wording/deciding_settings.h"

#include "model/systems/system.h"
#include "model/wording/no_effect.h"

#include <algorithm>
#include <array>

namespace hotlab {
namespace {

constexpr std::string_view itemSizePointer = "/workload/item_bytes";

constexpr auto trafficPointers = std::to_array<std::string_view>({
    "/workload/hot_keys/0/key",
    "/workload/hot_keys/0/writes_per_s",
    "/workload/hot_keys/0/reads_per_s",
    "/workload/writes_per_s",
    "/workload/reads_per_s",
});

constexpr auto decidingPointers = std::to_array<std::string_view>({
    "/workload/data",
    itemSizePointer,
    "/cluster/billing",
    "/cluster/wcu",
    "/cluster/rcu",
    "/cluster/shards",
    "/cluster/shard_ops_per_s",
    "/cluster/consumers",
    "/cluster/replicas",
    "/cluster/consistency",
    "/cluster/pool",
    "/cluster/transaction_ms",
});

} // namespace

bool isDeciding(const Setting& setting) {
    return std::ranges::count(decidingPointers, setting.pointer) > 0;
}

std::vector<Field> fieldsOfANewScenario(const Settings& settings) {
    const Plan plan = compilePlan(settings);
    const bool sizeCounts = isBilledByUnit(settings.cluster.kind) || plan.table().limitBy(Dimension::Bytes) != nullptr;
    std::vector<Field> fields;
    for (const std::string_view pointer : trafficPointers)
        if (const Field field = fieldAt(pointer);
            field.existsIn(settings) &&
            !(systemOf(settings.cluster.kind).isAStream && pointer.ends_with("reads_per_s")))
            fields.push_back(field);
    for (const std::string_view pointer : decidingPointers) {
        const Field field = fieldAt(pointer);
        const bool isCapacity = pointer == "/cluster/wcu" || pointer == "/cluster/rcu";
        const bool isUnused =
            (pointer == itemSizePointer && !sizeCounts) || (isCapacity && !whyNoEffect(field, settings).empty());
        if (field.setting->appliesTo(settings) && !isUnused)
            fields.push_back(field);
    }
    return fields;
}

} // namespace hotlab
