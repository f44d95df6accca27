#include "model/wording/no_effect.h"

#include "model/systems/system.h"

#include <algorithm>
#include <set>

// Each condition is judged on the lowest and the highest values of the whole run. One moment would not do, since what
// is written or salted at one time still counts at a later one.

namespace hotlab {
namespace {

using IdleRules = std::vector<IdleSettings::Rule>;

template <typename Enum>
bool mayBe(Enum choice, Enum least, Enum most) {
    return least <= choice && choice <= most;
}

bool systemHas(std::string_view pointer, const Settings& settings) {
    return fieldAt(pointer).setting->appliesTo(settings);
}

/// What some of the run's keys and indexes do, or may do, at some time.
struct RunFeatures {
    bool background = false, reads = false, writes = false, cacheableData = false, mergeableWrites = false,
         itemWrites = false, hotKeyGrows = false, anyKeyGrows = false, saltedKey = false, timestamps = false,
         deletes = false, caches = false, readsLatest = false, serversHoldData = false, serversTakeTurns = false,
         followsTheDay = false;
    bool index = false, indexQueries = false, indexByTime = false;
    bool countsBytes, countsBytesRead, tablets, neverFails;

    /// Of no keys so far.
    explicit RunFeatures(const Settings& most) {
        const Plan plan = compilePlan(most);
        countsBytes = isBilledByUnit(most.cluster.kind) || plan.table().bytesPerS(Write) != never;
        countsBytesRead = isBilledByUnit(most.cluster.kind) || plan.table().bytesPerS(Read) != never;
        tablets = systemHas("/cluster/new_table", most);
        neverFails = plan.table().rule() == Discipline::Log;
    }

    /// The indexes take the sizes and the timestamps of the first family.
    void addIndexes(const Settings& most) {
        for (const GlobalIndex& its : most.cluster.indexes)
            if (systemHas("/cluster/index/key", most) && its.key != IndexKey::None) {
                index = true;
                indexQueries |= its.readsPerS > 0;
                indexByTime |= its.key == IndexKey::Time;
            }
    }

    void addFamily(const Settings& least, const Settings& most, std::size_t family) {
        const Mitigations& lowest = least.families[family].mitigations;
        const auto& [salt, bucket, cache, flush] = most.families[family].mitigations;
        for (const Source& source : sourcesOf(most, family)) {
            const bool isWritten = source.perS()[Write] > 0;
            background |= !source.isHot() && source.allPerS() > 0;
            reads |= source.perS()[Read] > 0;
            cacheableData |= source.data() != Data::Exact && (source.isHot() || source.allPerS() > 0);
            writes |= isWritten;
            mergeableWrites |= isWritten && source.isMergeable();
            itemWrites |= isWritten && source.data() == Data::Item;
            serversHoldData |= isWritten && source.isMerged();
            anyKeyGrows |= !isOneItem(source.data());
            hotKeyGrows |= source.isHot() && !isOneItem(source.data());
            saltedKey |= source.isSalted();
            timestamps |= source.key().timestamp;
            deletes |= source.key().deleteShare > 0;
            followsTheDay |= !source.profile() && source.workload().dailyShape != DailyShape::Flat;
        }
        caches |= cache.ttlS > 0;
        readsLatest |= bucket.sizeS > 0 && mayBe(BucketRead::Latest, lowest.bucket.read, bucket.read);
        serversHoldData |= cache.ttlS > 0 && mayBe(CacheLocation::App, lowest.cache.location, cache.location);
        serversTakeTurns |= salt.n > 1 && mayBe(SaltChoice::RoundRobin, lowest.salt.choice, salt.choice);
    }
};

/// `least` and `most` are one family.
IdleRules idleWorkload(const Workload& least, const Workload& most, const RunFeatures& has) {
    const auto everyHotKey = [&](auto test) { return std::ranges::all_of(least.hotKeys, test); };
    // Tablets are cut among the background keys, even if those have no traffic.
    const bool noBackground = !has.background && !has.tablets;
    return {
        {{"/workload/skew", "/workload/keys"}, noBackground, "no background traffic"},
        {{"/workload/skew"}, most.keys == 1, "there is one background key"},
        {{"/workload/daily_shape"},
         most.profile && everyHotKey([](const HotKey& key) { return static_cast<bool>(key.profile); }),
         "all traffic follows its own profile"},
        {{"/workload/timestamp_s"}, !has.timestamps && !has.indexByTime, "no key is a timestamp"},
        {{"/workload/data", "/workload/item_bytes"},
         !has.background && !has.indexQueries && least.hotKeys.empty(),
         "no traffic"},
        {{"/workload/data"},
         !has.background && everyHotKey([](const HotKey& key) { return key.data != OwnData::AsWorkload; }),
         "every key with traffic sets its own"},
        {{"/workload/item_bytes"},
         !has.background && !has.indexQueries && everyHotKey([](const HotKey& key) { return key.itemBytes > 0; }),
         "every key with traffic sets its own"},
        {{"/workload/item_bytes"}, !has.countsBytes && !has.anyKeyGrows, "no limit counts bytes, and no key grows"},
    };
}

IdleRules idleTraffic(const Settings& /*least*/, const Settings& most, const RunFeatures& has) {
    const auto isFlat = [](const Family& family) { return family.workload.dailyShape == DailyShape::Flat; };
    return {
        {{"/workload/reads_per_s", "/workload/writes_per_s", "/workload/hot_keys/*/reads_per_s",
          "/workload/hot_keys/*/writes_per_s", "/cluster/index/reads_per_s"},
         most.scale == 0,
         "the traffic scale is 0"},
        {{"/workload/scale"}, !has.reads && !has.writes && !has.indexQueries, "there is no traffic"},
        {{"/workload/start_hour"}, std::ranges::all_of(most.families, isFlat), "the daily shape is flat"},
        {{"/workload/start_hour"}, !has.followsTheDay, "all traffic follows its own profile"},
        {{"/client/crashed_servers"}, !has.serversHoldData, "the app servers neither buffer nor cache"},
        {{"/client/app_servers"},
         !has.serversHoldData && !has.serversTakeTurns,
         "the app servers neither buffer nor cache"},
        {{"/workload/items_per_read", "/cluster/max_name_mb"},
         !has.anyKeyGrows && !has.indexQueries,
         "nothing is a log or a collection"},
        {{"/workload/items_per_read", "/workload/hot_keys/*/items_per_read"},
         !has.countsBytesRead && !has.readsLatest,
         "no limit counts the bytes of a read"},
        {{"/workload/items_per_read", "/workload/hot_keys/*/items_per_read"},
         !has.reads && !has.indexQueries && !has.readsLatest,
         "nothing is read"},
        {{"/workload/transaction_share", "/cluster/transaction_ms"}, !has.writes && !has.caches, "nothing is written"},
        {{"/cluster/strong_reads", "/cluster/query_ms"}, !has.reads, "nothing is read"},
    };
}

IdleRules idleMitigations(const Mitigations& least, const Mitigations& most, bool isNewTable, const RunFeatures& has) {
    const auto& [salt, bucket, cache, flush] = most;
    const auto mayChoose = [&](SaltChoice choice) { return mayBe(choice, least.salt.choice, most.salt.choice); };
    const bool splitsAtSalts = has.tablets && !isNewTable;
    const bool dropsEntriesInCluster = cache.invalidateOnWrite && cache.location == CacheLocation::Cluster;
    return {
        {{"/mitigations/salt/n", "/mitigations/salt/separator"},
         !has.saltedKey && !(splitsAtSalts && salt.position == SaltPosition::Prefix),
         "no key is salted"},
        {{"/mitigations/salt/position"}, !has.saltedKey && !splitsAtSalts, "no key is salted"},
        {{"/mitigations/salt/choice", "/mitigations/salt/weights", "/mitigations/salt/point_read_share",
          "/mitigations/salt/keeps_old_name", "/mitigations/salt/divides_reads"},
         !has.saltedKey,
         "no key is salted"},
        {{"/mitigations/salt/top_keys"}, !has.background, "no background traffic"},
        {{"/mitigations/salt/separator", "/mitigations/salt/position", "/mitigations/salt/choice",
          "/mitigations/salt/top_keys", "/mitigations/salt/weights", "/mitigations/salt/point_read_share",
          "/mitigations/salt/keeps_old_name", "/mitigations/salt/divides_reads", "/workload/hot_keys/*/salted"},
         salt.n == 1,
         "N is 1"},
        {{"/mitigations/salt/weights"}, !mayChoose(SaltChoice::Weights), "salts are not chosen by weights"},
        {{"/mitigations/salt/point_read_share"},
         !mayChoose(SaltChoice::Attribute),
         "salts are not chosen by an attribute"},
        {{"/mitigations/bucket/read", "/mitigations/bucket/read_window_s"}, bucket.sizeS == 0, "buckets are off"},
        {{"/mitigations/bucket/read", "/mitigations/salt/divides_reads"},
         !has.anyKeyGrows,
         "nothing is a log or a collection"},
        {{"/mitigations/cache/"}, !has.cacheableData && (has.reads || has.writes), "exact data is never cached"},
        {{"/mitigations/cache/ttl_s"},
         !has.reads && !dropsEntriesInCluster,
         "nothing is read, and a cache only answers reads"},
        {{"/mitigations/cache/location", "/mitigations/cache/refill", "/mitigations/cache/refill_ms",
          "/mitigations/cache/jitter_share", "/mitigations/cache/invalidate_on_write",
          "/mitigations/cache/times_emptied", "/mitigations/cache/warm_up_s"},
         cache.ttlS == 0,
         "the cache is off"},
        {{"/mitigations/cache/refill", "/mitigations/cache/refill_ms", "/mitigations/cache/jitter_share",
          "/mitigations/cache/times_emptied", "/mitigations/cache/warm_up_s"},
         !has.reads,
         "nothing is read"},
        {{"/mitigations/flush/"}, !has.writes, "nothing is written"},
        {{"/mitigations/flush/overwrites"}, flush.intervalS == 0, "the flush is off"},
        {{"/mitigations/flush/overwrites"}, !has.itemWrites, "no key that is written holds one item"},
        {{"/mitigations/flush/interval_s"},
         !has.mergeableWrites,
         has.itemWrites ? "an item's writes are merged only with Merge overwrites"
                        : "only a counter's writes can be merged"},
    };
}

IdleRules idleRetries(const Settings& least, const Settings& most, const RunFeatures& has) {
    const bool hasSdks = systemHas("/client/sdk", most);
    const std::vector<std::string_view> ofRetries{"/client/max_attempts", "/client/backoff", "/client/backoff_ms",
                                                  "/client/retry_budget_share", "/client/deadline_ms"};
    const bool alwaysCustom = !hasSdks || most.client.sdk == Sdk::Custom;
    return {
        {ofRetries, has.neverFails, "overload only causes lag, so nothing is retried"},
        {{"/client/max_attempts", "/client/backoff", "/client/backoff_ms", "/client/retry_budget_share"},
         hasSdks && least.client.sdk != Sdk::Custom,
         "the SDK sets this"},
        {{"/client/backoff", "/client/backoff_ms", "/client/retry_budget_share"},
         most.client.maxAttempts == 1,
         "there is only one attempt"},
        {{"/client/deadline_ms"}, most.client.maxAttempts == 1 && alwaysCustom, "there is only one attempt"},
        {{"/client/backoff"}, most.client.backoffMs == 0, "there is no backoff"},
    };
}

/// Each entry of a ring's real tokens starts with its node's number.
std::size_t nodesListedIn(const Cluster& cluster) {
    std::set<long> nodes;
    for (const std::string& entry : cluster.ringTokens)
        nodes.insert(std::strtol(entry.c_str(), nullptr, 10));
    return nodes.size();
}

IdleRules idleServers(const Settings& least, const Settings& most, const RunFeatures& has) {
    const Cluster& cluster = most.cluster;

    return {
        {{"/cluster/consistency"}, cluster.replicas == 1, "there is only one copy"},
        {{"/cluster/tokens"}, !cluster.ringTokens.empty(), "the ring has its real tokens"},
        {{"/cluster/vnodes"},
         static_cast<int>(nodesListedIn(cluster)) >= cluster.shards,
         "every node has its real tokens"},
        {{"/cluster/assignor", "/cluster/assignment"},
         cluster.consumers == 0 || least.cluster.consumers >= cluster.shards,
         "each partition has its own consumer"},
        {{"/cluster/assignment"}, cluster.assignor != Assignor::Listed, "the assignor does not use the list"},
        {{"/cluster/tombstones/"}, !has.anyKeyGrows, "nothing is a log or a collection"},
        {{"/cluster/slow_above_mb", "/cluster/tombstones/per_op", "/cluster/tombstones/warn_above",
          "/cluster/tombstones/fail_above"},
         !has.hotKeyGrows,
         "no hot key is a log or a collection"},
        {{"/cluster/tombstones/grace_s", "/cluster/tombstones/compaction_s", "/cluster/tombstones/per_op",
          "/cluster/tombstones/warn_above", "/cluster/tombstones/fail_above"},
         !has.deletes && cluster.tombstones.expireAfterS == 0,
         "nothing is deleted, and nothing expires"},
    };
}

/// `least` and `most` are one index.
IdleRules idleOfIndex(const GlobalIndex& least, const GlobalIndex& most) {
    return {
        {{"/cluster/index/"}, most.key == IndexKey::None, "the table has no index"},
        {{"/cluster/index/values", "/cluster/index/skew"}, least.key == IndexKey::Time, "the index's key is the time"},
        {{"/cluster/index/skew"}, most.values == 1, "the index's key has one value"},
    };
}

IdleRules idleTable(const Settings& least, const Settings& most, const RunFeatures& /*has*/) {
    const Cluster& cluster = most.cluster;
    const auto sizing = [](const Cluster& of) {
        return std::tie(of.billing, of.rcu, of.wcu, of.warmReadUnits, of.warmWriteUnits);
    };
    return {
        {{"/cluster/rcu", "/cluster/wcu", "/cluster/burst_s", "/cluster/adaptive", "/cluster/index/wcu",
          "/cluster/index/rcu", "/cluster/auto_scaling/"},
         cluster.billing == Billing::OnDemand,
         "the table is on demand"},
        {{"/cluster/quota_units", "/cluster/max_on_demand_units", "/cluster/peak_read_units",
          "/cluster/peak_write_units", "/cluster/grow_after_s", "/cluster/max_read_units", "/cluster/max_write_units",
          "/cluster/index/max_read_units", "/cluster/index/max_write_units"},
         least.cluster.billing == Billing::Provisioned,
         "the table is provisioned"},
        {{"/cluster/auto_scaling/delay_s", "/cluster/auto_scaling/max_units"},
         cluster.autoScaling.targetShare == 0,
         "auto scaling is off"},
        // A number of partitions that is given stands until the table is asked for more than at the start.
        {{"/cluster/peak_read_units", "/cluster/peak_write_units"},
         cluster.partitions > 0 && sizing(least.cluster) == sizing(cluster) &&
             (cluster.billing == Billing::OnDemand || cluster.autoScaling.targetShare == 0),
         "the starting partitions are set by hand"},
    };
}

/// `least` and `source` are one hot key, at its lowest and its highest.
IdleRules idleOfHotKey(const HotKey& least, const Source& source, bool countsBytes) {
    const HotKey& most = source.key();
    const bool isAsked = most.readsPerS + most.writesPerS > 0;
    const bool oneItem = isOneItem(source.data());
    const std::vector<std::string_view> ofRequests{"/workload/hot_keys/*/cap_per_s", "/workload/hot_keys/*/cost_ops",
                                                   "/workload/hot_keys/*/item_bytes",
                                                   "/workload/hot_keys/*/delete_share"};
    return {
        {ofRequests, !isAsked, "this key has no traffic"},
        {{"/workload/hot_keys/*/blocked"}, !isAsked, "this key has no traffic"},
        {ofRequests, least.blocked, "this key is blocked"},
        {{"/workload/hot_keys/*/items_per_read", "/workload/hot_keys/*/delete_share"},
         oneItem,
         "this key is not a log or a collection"},
        {{"/workload/hot_keys/*/delete_share"}, most.writesPerS == 0, "this key is not written"},
        {{"/workload/hot_keys/*/item_bytes"},
         oneItem && !countsBytes,
         "no limit counts bytes, and this key does not grow"},
    };
}

std::string firstIdleNote(const IdleRules& rules, const Setting& setting, std::string_view where = "") {
    const auto covers = [&](std::string_view pointer) {
        return pointer.ends_with('/') ? setting.pointer.starts_with(pointer) : setting.pointer == pointer;
    };
    for (const IdleSettings::Rule& rule : rules)
        if (rule.holds && std::ranges::any_of(rule.pointers, covers))
            return "no effect" + std::string(where) + ": " + std::string(rule.reason);
    return {};
}

} // namespace

IdleSettings::IdleSettings(const Scenario& scenario) : least_(scenario.start), most_(scenario.start) {
    Settings changed = scenario.start;
    // Changes after the run's end count too, since the judge's horizon goes past them.
    for (const Change& change : scenario.changes) {
        for (const Assignment& assignment : change.set) {
            const Field field = fieldAt(assignment.pointer);
            field.set(changed, assignment.value);
            // A binding gives a choice as its index, so choices are ordered as their enumerators are.
            const Binding& binding = field.setting->binding;
            const Value value = binding.get(changed, field.at);
            if (value < binding.get(least_, field.at))
                binding.set(least_, field.at, value);
            if (value > binding.get(most_, field.at))
                binding.set(most_, field.at, value);
        }
    }
    RunFeatures all(most_);
    countsBytes_ = all.countsBytes;
    const RunFeatures none = all;
    all.addIndexes(most_);
    for (std::size_t family = 0; family < most_.families.size(); ++family) {
        RunFeatures own = family == 0 ? all : none;
        own.addFamily(least_, most_, family);
        all.addFamily(least_, most_, family);
        const Family& least = least_.families[family];
        const Family& most = most_.families[family];
        IdleRules& rules = familyRules_.emplace_back(idleWorkload(least.workload, most.workload, own));
        std::ranges::move(idleTraffic(least_, most_, own), std::back_inserter(rules));
        std::ranges::move(idleMitigations(least.mitigations, most.mitigations, most_.cluster.newTable, own),
                          std::back_inserter(rules));
    }
    for (const auto rulesOf : {idleTraffic, idleRetries, idleServers, idleTable})
        std::ranges::move(rulesOf(least_, most_, all), std::back_inserter(rules_));
}

std::string IdleSettings::noteOn(const Field& field) const {
    const Setting& setting = *field.setting;
    if (!setting.appliesTo(most_))
        return "no effect: it does not apply to " + fieldAt("/cluster/kind").textIn(most_);
    if (!field.existsIn(most_))
        return {};
    std::string note;
    if (setting.perIndex() && setting.pointer != "/cluster/index/key")
        note = firstIdleNote(idleOfIndex(least_.cluster.indexes[field.at.index], most_.cluster.indexes[field.at.index]),
                             setting);
    if (note.empty() && setting.perFamily())
        note = firstIdleNote(familyRules_[field.at.family], setting, familyRules_.size() > 1 ? " in this family" : "");
    else if (note.empty())
        note = firstIdleNote(rules_, setting);
    if (note.empty() && setting.perHotKey())
        note = firstIdleNote(idleOfHotKey(sourceAt(least_, field.at).key(), sourceAt(most_, field.at), countsBytes_),
                             setting);
    return note;
}

std::string whyNoEffect(const Field& field, const Settings& settings) {
    return IdleSettings(Scenario{settings, {}}).noteOn(field);
}

} // namespace hotlab
