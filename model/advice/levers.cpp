#include "model/advice/levers.h"

#include "model/base/limits.h"
#include "model/base/zipf.h"
#include "model/traffic/key_groups.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab {
namespace {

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
                        std::max(keyLoads_[i][op], std::max(state.totals.tally.groups[i].stored[op],
                                                            op == Write ? state.totals.tally.groups[i].locked : 0) /
                                                       state.totals.tally.seconds / std::max(1, groups[i].keys));
        }
    }

    std::vector<Lever> find() {
        salts();
        flush();
        cache();
        buckets();
        std::ranges::move(systemOf(now_->cluster.kind).levers(*now_, trouble()), std::back_inserter(levers_));
        std::erase_if(levers_, [](const Lever& lever) { return lever.rungs.empty(); });
        std::ranges::stable_sort(levers_, {}, &Lever::family);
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
        const bool sortsKeys = !states_.front().report.plan->layout().placement().scatters("key");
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
                               [keys, sortsKeys](Settings& settings, double n) {
                                   saltKeys(settings, keys, static_cast<int>(n), sortsKeys);
                               },
                               saltWords, true});
        }
    }

    static void saltKeys(Settings& settings, const SaltedKeys& keys, int n, bool sortsKeys) {
        Salt& salt = settings.mitigations.salt;
        salt.n = n;
        salt.topKeys = keys.topKeys;
        if (salt.choice == SaltChoice::Weekday || salt.choice == SaltChoice::Weights)
            salt.choice = SaltChoice::Random;
        if (sortsKeys)
            salt.position = SaltPosition::Prefix;
        std::vector<std::string>& cuts = settings.cluster.presplitKeys;
        for (int prefix = 0; sortsKeys && settings.cluster.newTable && prefix < n; ++prefix)
            if (std::string cut = std::to_string(prefix) + salt.separator; std::ranges::count(cuts, cut) == 0)
                cuts.push_back(std::move(cut));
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
        return fmt::format("salt {} with N = {}{}{}", listOf(names), salt.n,
                           salt.position == SaltPosition::Prefix ? " as a prefix" : "",
                           settings.cluster.newTable && !settings.cluster.presplitKeys.empty() ? ", pre-split at each"
                                                                                               : "");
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
        if (systemOf(now_->cluster.kind).isAStream ||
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
        if (!growthMatters(*now_))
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

    Trouble trouble() const {
        constexpr double worthOwnShards = 0.2;
        Trouble trouble{.readsAreHot = std::ranges::any_of(states_, readsAreHot),
                        .mostShards = std::min<double>(bounds_->shards.value_or(never), limits::shards)};
        for (const Settled& state : states_)
            trouble.meanLoad =
                std::max(trouble.meanLoad, state.report.load.mean / state.report.store.retryAmplification);
        const auto hotKeys = std::span(keyLoads_).first(now_->workload.hotKeys.size());
        const auto weight = [](const PerOp<double>& load) { return load[Read] + load[Write]; };
        if (const auto busiest = std::ranges::max_element(hotKeys, {}, weight);
            busiest != hotKeys.end() && weight(*busiest) >= worthOwnShards)
            trouble.busiestKey = busiest - hotKeys.begin();
        return trouble;
    }

    std::span<const Settled> states_;
    const Bounds* bounds_;
    const Settings* now_;
    std::vector<PerOp<double>> keyLoads_; // of one key of each group, were it one name
    std::vector<Lever> levers_;
};

} // namespace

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
    const bool shared = state.report.plan->table().limitOn(Read).counts(Write);
    return state.totals.gaugePeaks[TableReadLoad].load > 1 ||
           std::ranges::count(state.totals.tally.hotNames, Read, &HotName::mostly) > 0 ||
           std::ranges::any_of(state.totals.shards, [&](const ShardTotals& shard) {
               const double reads = shard.load[Read] / shard.seconds;
               return shard.peak.load > healthyLoad &&
                      (reads > healthyLoad || shard.load[Read] > (shared ? 0.5 : 1) * shard.load[Write]);
           });
}

} // namespace hotlab
