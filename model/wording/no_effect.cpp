#include "model/wording/captions.h"

#include <algorithm>

namespace hotlab {
namespace {

/// The settings whose pointer starts with one of these have no effect while the condition holds.
struct IdleRule {
    std::vector<std::string_view> pointers;
    bool holds;
    std::string_view reason;
};

std::vector<IdleRule> idleRules(const Settings& settings) {
    const Workload& workload = settings.workload;
    const Cluster& cluster = settings.cluster;
    const auto& [salt, bucket, cache, flush] = settings.mitigations;
    const auto anyHotKey = [&](auto test) { return std::ranges::any_of(workload.hotKeys, test); };
    const bool reads = workload.readsPerS > 0 || anyHotKey([](const HotKey& key) { return key.readsPerS > 0; });
    const bool writes = workload.writesPerS > 0 || anyHotKey([](const HotKey& key) { return key.writesPerS > 0; });
    const bool counters =
        (workload.writesPerS > 0 && workload.data == Data::Counter) ||
        anyHotKey([&](const HotKey& key) { return key.writesPerS > 0 && workload.dataOf(key) == Data::Counter; });
    const bool grows = anyHotKey([&](const HotKey& key) { return !isOneItem(workload.dataOf(key)); });
    const bool onDemand = cluster.billing == Billing::OnDemand;
    const bool followsSdk = settings.client.sdk != Sdk::Custom && fieldAt("/client/sdk").setting->appliesTo(settings);
    return {
        {{"/workload/skew", "/workload/keys", "/mitigations/salt/top_keys"},
         workload.readsPerS + workload.writesPerS == 0,
         "no background traffic"},
        {{"/workload/timestamp_s"},
         !anyHotKey(std::mem_fn(&HotKey::timestamp)) && cluster.index.key != IndexKey::Time,
         "no key is a timestamp"},
        {{"/mitigations/salt/n"}, salt.topKeys == 0 && !anyHotKey(std::mem_fn(&HotKey::salted)), "no key is salted"},
        {{"/mitigations/salt/separator", "/mitigations/salt/position", "/mitigations/salt/choice",
          "/mitigations/salt/top_keys"},
         salt.n == 1,
         "N is 1"},
        {{"/mitigations/salt/weights"}, salt.choice != SaltChoice::Weights, "salts are not chosen by weights"},
        {{"/mitigations/salt/point_read_share"},
         salt.choice != SaltChoice::Attribute,
         "salts are not chosen by an attribute"},
        {{"/mitigations/bucket/read"}, bucket.sizeS == 0, "buckets are off"},
        {{"/mitigations/cache/ttl_s"}, !reads, "nothing is read, and a cache only answers reads"},
        {{"/mitigations/cache/location", "/mitigations/cache/refill", "/mitigations/cache/jitter_share",
          "/mitigations/cache/invalidate_on_write", "/mitigations/cache/times_emptied"},
         cache.ttlS == 0,
         "the cache is off"},
        {{"/mitigations/flush/"}, !writes, "nothing is written"},
        {{"/mitigations/flush/"}, !counters, "only a counter's writes can be merged, and no counter is written"},
        {{"/client/app_servers", "/client/crashed_servers"},
         flush.intervalS == 0 && (cache.ttlS == 0 || cache.location != CacheLocation::App),
         "the app servers neither buffer nor cache"},
        {{"/client/max_attempts", "/client/backoff", "/client/retry_budget_share"}, followsSdk, "the SDK sets this"},
        {{"/client/backoff", "/client/deadline_ms", "/client/retry_budget_share"},
         settings.client.maxAttempts == 1 && !followsSdk,
         "there is only one attempt"},
        {{"/cluster/consistency"}, cluster.replicas == 1, "there is only one copy"},
        {{"/workload/items_per_read", "/cluster/max_name_mb"},
         !grows && isOneItem(workload.data) && cluster.index.readsPerS == 0,
         "nothing is a log or a collection"},
        {{"/cluster/assignor"},
         cluster.consumers == 0 || cluster.consumers >= cluster.shards,
         "each partition has its own consumer"},
        {{"/cluster/slow_above_mb", "/cluster/tombstones/"}, !grows, "no hot key is a log or a collection"},
        {{"/cluster/rcu", "/cluster/wcu", "/cluster/burst_s", "/cluster/adaptive", "/cluster/index/wcu",
          "/cluster/index/rcu", "/cluster/auto_scaling/"},
         onDemand,
         "the table is on demand"},
        {{"/cluster/quota_units", "/cluster/max_on_demand_units", "/cluster/peak_", "/cluster/grow_after_s"},
         !onDemand,
         "the table is provisioned"},
        {{"/cluster/auto_scaling/delay_s", "/cluster/auto_scaling/max_units"},
         cluster.autoScaling.targetShare == 0,
         "auto scaling is off"},
        {{"/cluster/index/entry_bytes", "/cluster/index/writes_per_write", "/cluster/index/skew", "/cluster/index/r",
          "/cluster/index/values", "/cluster/index/salt_n", "/cluster/index/partitions", "/cluster/index/wcu",
          "/cluster/index/buffer_s"},
         cluster.index.key == IndexKey::None,
         "the table has no index"},
    };
}

} // namespace

std::string whyNoEffect(const Field& field, const Settings& settings) {
    const auto covers = [&](std::string_view start) { return field.setting->pointer.starts_with(start); };
    for (const IdleRule& rule : idleRules(settings))
        if (rule.holds && std::ranges::any_of(rule.pointers, covers))
            return "no effect: " + std::string(rule.reason);
    return {};
}

} // namespace hotlab
