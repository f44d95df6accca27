#include "model/advice/levers.h"

#include "model/advice/table_levers.h"
#include "model/analysis/vocabulary.h"
#include "model/scenario/limits.h"
#include "model/traffic/key_groups.h"
#include "model/traffic/zipf.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace hotlab {
namespace {

bool kindHas(const Settings& settings, std::string_view pointer) {
    return fieldAt(pointer).setting->kinds.has(settings.cluster.kind);
}

/// 1, 2, 5, 10 and so on, within a range.
std::vector<double> roundRungs(double least, double most) {
    std::vector<double> rungs;
    for (int exponent = -3; exponent < 7; ++exponent)
        for (const double digit : {1, 2, 5})
            if (const double rung = exponent < 0 ? digit / std::pow(10, -exponent) : digit * std::pow(10, exponent);
                rung >= least && rung <= most)
                rungs.push_back(rung);
    return rungs;
}

std::string listOf(const std::vector<std::string>& names) {
    if (names.size() > 2)
        return fmt::format("{} and {} other keys", names.front(), names.size() - 1);
    return fmt::format("{}", fmt::join(names, " and "));
}

/// Finds the levers that bear on some states.
class LeverFinder {
public:
    LeverFinder(std::span<const Settled> states, const Bounds& bounds)
        : states_(states), bounds_(&bounds), now_(&states.front().settings()) {
        for (const Settled& state : states) {
            const std::vector<KeyGroup> groups = keyGroupsOf(state.settings());
            keyLoads_.resize(groups.size());
            for (std::size_t i = 0; i < groups.size(); ++i)
                for (const Op op : bothOps)
                    keyLoads_[i][op] =
                        std::max(keyLoads_[i][op], state.totals.tally.groups[i].stored[op] /
                                                       state.totals.tally.seconds / std::max(1, groups[i].keys));
        }
    }

    std::vector<Lever> find() {
        salts();
        flush();
        cache();
        buckets();
        replicas();
        dedicatedShards();
        if (vocabularyOf(now_->cluster.kind).metered)
            std::ranges::move(tableLevers(now_->cluster), std::back_inserter(levers_));
        else
            shards();
        std::erase_if(levers_, [](const Lever& lever) { return lever.rungs.empty(); });
        return std::move(levers_);
    }

private:
    struct SaltedKeys {
        std::vector<bool> hot;
        int topKeys = 0;
        bool operator==(const SaltedKeys&) const = default;
    };

    /// Salts spread writes only, so keys are chosen by their writes.
    SaltedKeys keysWrittenAbove(double load) const {
        SaltedKeys keys;
        const std::vector<KeyGroup> groups = keyGroupsOf(*now_);
        for (std::size_t i = 0; i < groups.size(); ++i) {
            if (groups[i].hotKey)
                keys.hot.push_back(keyLoads_[i][Write] > load);
            else if (keyLoads_[i][Write] > load)
                keys.topKeys = std::max(keys.topKeys, groups[i].firstRank + groups[i].keys - 1);
        }
        return keys;
    }

    void salts() {
        const Salt& salt = now_->mitigations.salt;
        if (salt.n > 1)
            levers_.push_back({Family::Salt,
                               {1},
                               [](Settings& settings, double) { settings.mitigations.salt.n = 1; },
                               [](const Settings&) { return "stop salting"; }});
        std::vector<SaltedKeys> tried;
        for (const double load : {0.6, 0.2}) {
            const SaltedKeys keys = keysWrittenAbove(load);
            if (bounds_->keepOrder || (keys.topKeys == 0 && std::ranges::count(keys.hot, true) == 0) ||
                std::ranges::count(tried, keys) > 0)
                continue;
            tried.push_back(keys);
            const bool pointReads = salt.choice == SaltChoice::Attribute;
            levers_.push_back({Family::Salt,
                               wholeRungs(2, pointReads ? 8192 : std::min(8192.0, bounds_->fanOut.value_or(never)), 0),
                               [keys](Settings& settings, double n) { saltKeys(settings, keys, static_cast<int>(n)); },
                               saltWords, true});
        }
    }

    static void saltKeys(Settings& settings, const SaltedKeys& keys, int n) {
        Salt& salt = settings.mitigations.salt;
        salt.n = n;
        salt.topKeys = keys.topKeys;
        if (salt.choice == SaltChoice::Weekday || salt.choice == SaltChoice::Weights)
            salt.choice = SaltChoice::Random;
        if (vocabularyOf(settings.cluster.kind).hash.empty())
            salt.position = SaltPosition::Prefix;
        for (std::size_t i = 0; i < keys.hot.size(); ++i)
            settings.workload.hotKeys[i].salted = keys.hot[i];
    }

    static std::string saltWords(const Settings& settings) {
        const Salt& salt = settings.mitigations.salt;
        std::vector<std::string> names;
        for (const HotKey& key : settings.workload.hotKeys)
            if (key.salted)
                names.push_back(key.key);
        for (int rank = 1; rank <= salt.topKeys; ++rank)
            names.push_back(backgroundKey(rank));
        return fmt::format("salt {} with N = {}{}", listOf(names), salt.n,
                           salt.position == SaltPosition::Prefix ? " as a prefix" : "");
    }

    void flush() {
        double mergeablePerS = 0;
        for (const KeyGroup& group : keyGroupsOf(*now_))
            mergeablePerS += group.data == Data::Counter ? group.askedPerS[Write] : 0;
        if (mergeablePerS == 0)
            return;
        const double mostS = std::min(
            {10.0, bounds_->stalenessS.value_or(never), 2 * bounds_->writesAtRisk.value_or(never) / mergeablePerS});
        levers_.push_back({Family::Flush, roundRungs(now_->mitigations.flush.intervalS * 1.01, mostS),
                           [](Settings& settings, double seconds) { settings.mitigations.flush.intervalS = seconds; },
                           [](const Settings& settings) {
                               return "merge increments and flush every " +
                                      formatDuration(settings.mitigations.flush.intervalS);
                           }});
    }

    void cache() {
        if (vocabularyOf(now_->cluster.kind).lags ||
            std::ranges::none_of(states_, [](const Settled& state) { return state.report.reads.perS > 0; }))
            return;
        const Cache before = now_->mitigations.cache;
        const double mostS = std::min(60.0, bounds_->stalenessS.value_or(never));
        std::vector<double> rungs = roundRungs(std::max(0.01, before.ttlS * 1.01), mostS);
        if (before.ttlS > 0)
            rungs.insert(rungs.begin(), before.ttlS);
        levers_.push_back({Family::Cache, rungs,
                           [](Settings& settings, double ttlS) {
                               Cache& cache = settings.mitigations.cache;
                               if (cache.ttlS == 0 || cache.location == CacheLocation::Cluster)
                                   cache.location = CacheLocation::Tier;
                               cache.ttlS = ttlS;
                               cache.refill = cache.refill == Refill::Naive ? Refill::SingleFlight : cache.refill;
                               cache.invalidateOnWrite = false;
                           },
                           [before](const Settings& settings) {
                               const Cache& cache = settings.mitigations.cache;
                               return fmt::format("cache reads for {}{}{}{}", formatDuration(cache.ttlS),
                                                  cache.location != before.location ? " in a tier of its own" : "",
                                                  cache.refill != before.refill ? " with single flight" : "",
                                                  before.invalidateOnWrite ? " and no invalidation" : "");
                           }});
    }

    /// Buckets move heat and never lower it, so they are offered only against what piles up under a name.
    void buckets() {
        const Bucket& bucket = now_->mitigations.bucket;
        if (std::ranges::none_of(now_->workload.hotKeys,
                                 [&](const HotKey& key) { return isPricedByContents(*now_, key); }))
            return;
        std::vector<double> rungs{7 * dayS, dayS, 6 * 3600, 3600, 600, 60, 10};
        std::erase_if(rungs, [&](double sizeS) {
            return (bucket.sizeS > 0 && sizeS >= bucket.sizeS) || bucket.readWindowS > 100 * sizeS;
        });
        levers_.push_back({Family::Bucket, rungs,
                           [](Settings& settings, double sizeS) { settings.mitigations.bucket.sizeS = sizeS; },
                           [](const Settings& settings) {
                               return "start a new bucket every " + formatDuration(settings.mitigations.bucket.sizeS);
                           },
                           true});
    }

    void replicas() {
        if (!kindHas(*now_, "/cluster/replicas") || kindHas(*now_, "/cluster/consistency") ||
            std::ranges::none_of(states_, readsAreHot))
            return;
        levers_.push_back(
            {Family::Replicas, wholeRungs(now_->cluster.replicas + 1, 16, 0),
             [](Settings& settings, double copies) { settings.cluster.replicas = static_cast<int>(copies); },
             [](const Settings& settings) {
                 return fmt::format("serve reads from {} copies of each shard", settings.cluster.replicas);
             }});
    }

    void dedicatedShards() {
        const auto hotKeys = std::span(keyLoads_).first(now_->workload.hotKeys.size());
        const auto weight = [](const PerOp<double>& load) { return load[Read] + load[Write]; };
        const auto busiest = std::ranges::max_element(hotKeys, {}, weight);
        if (!kindHas(*now_, "/workload/hot_keys/0/dedicated_shards") || busiest == hotKeys.end() ||
            weight(*busiest) < 0.2)
            return;
        const auto key = static_cast<std::size_t>(busiest - hotKeys.begin());
        // One shard for each salt, so this follows the salt lever.
        levers_.push_back({Family::Dedicated,
                           {1},
                           [key](Settings& settings, double) {
                               HotKey& its = settings.workload.hotKeys[key];
                               its.dedicatedShards = its.salted ? settings.mitigations.salt.n : 1;
                           },
                           [key](const Settings& settings) {
                               const HotKey& its = settings.workload.hotKeys[key];
                               const Vocabulary& words = vocabularyOf(settings.cluster.kind);
                               return fmt::format("give {} {} of its own", its.key,
                                                  countOf(its.dedicatedShards, words.shard, words.shards));
                           }});
    }

    void shards() {
        double meanLoad = 0;
        for (const Settled& state : states_)
            meanLoad = std::max(meanLoad, state.report.load.mean / state.report.store.retryAmplification);
        const double most = std::min({now_->cluster.shards * std::max(4.0, meanLoad / 0.1),
                                      bounds_->shards.value_or(never), static_cast<double>(limits::shards)});
        levers_.push_back({Family::Shards, wholeRungs(now_->cluster.shards + 1, most, 0.05),
                           [](Settings& settings, double count) { settings.cluster.shards = static_cast<int>(count); },
                           [before = now_->cluster.shards](const Settings& settings) {
                               return fmt::format("add capacity, from {} to {} {}", before, settings.cluster.shards,
                                                  vocabularyOf(settings.cluster.kind).shards);
                           }});
    }

    std::span<const Settled> states_;
    const Bounds* bounds_;
    const Settings* now_;
    std::vector<PerOp<double>> keyLoads_; // of one key of each group, were it one name
    std::vector<Lever> levers_;
};

} // namespace

std::vector<double> wholeRungs(double least, double most, double growth) {
    std::vector<double> rungs;
    for (auto rung = static_cast<std::int64_t>(least); static_cast<double>(rung) <= most;
         rung += std::max<std::int64_t>(1, std::llround(static_cast<double>(rung) * growth)))
        rungs.push_back(static_cast<double>(rung));
    return rungs;
}

std::vector<Lever> leversFor(std::span<const Settled> states, const Bounds& bounds) {
    return LeverFinder(states, bounds).find();
}

bool fanOutWouldWeigh(const Settled& state) {
    const Tally& tally = state.totals.tally;
    const std::vector<KeyGroup> groups = keyGroupsOf(state.settings());
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const double perKey = 1 / tally.seconds / std::max(1, groups[i].keys);
        if (tally.groups[i].stored[Write] * perKey > 0.2 && tally.groups[i].stored[Read] * perKey > 0.05)
            return true;
    }
    return false;
}

bool readsAreHot(const Settled& state) {
    const bool shared = state.totals.atEnd->service.limitIsShared;
    return state.totals.gaugePeaks[TableReadLoad].load > 1 ||
           std::ranges::count(state.totals.tally.hotNames, Read, &HotName::mostly) > 0 ||
           std::ranges::any_of(state.totals.shards, [&](const ShardTotals& shard) {
               const double reads = shard.load[Read] / shard.seconds;
               return shard.peak.load > healthyLoad &&
                      (reads > healthyLoad || shard.load[Read] > (shared ? 0.5 : 1) * shard.load[Write]);
           });
}

} // namespace hotlab
