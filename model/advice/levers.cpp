#include "model/advice/levers.h"

#include "model/advice/fix_words.h"
#include "model/base/limits.h"
#include "model/base/zipf.h"
#include "model/results/horizon.h"
#include "model/scenario/setting.h"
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

/// Whether reads are enough of the heat for a cache or replicas to be the cure.
bool readsAreHot(const Totals& totals) {
    const bool shared = totals.atEnd->plan->table().limitOn(Read).counts(Write);
    return totals.gaugePeaks[gaugeOf(Table, Read)].load > 1 ||
           std::ranges::count(totals.tally.hotNames, Read, &HotName::mostly) > 0 ||
           std::ranges::any_of(totals.shards(), [&](const ShardTotals& shard) {
               const double reads = shard.load[Read] / shard.seconds;
               return shard.peak.load > healthyLoad &&
                      (reads > healthyLoad || shard.load[Read] > (shared ? 0.25 : 1) * shard.load[Write]);
           });
}

/// Rounded down to two digits.
double roundRate(double perS) {
    const double step = std::pow(10, std::floor(std::log10(perS)) - 1);
    return std::max(1.0, std::floor(perS / step * fullLoad) * step);
}

/// Finds the levers that bear on a scenario.
class LeverFinder {
public:
    LeverFinder(Trials& trials, const Bounds& bounds)
        : trials_(&trials), bounds_(bounds), now_(&trials.settings()), keys_(&trials.peaks().hotKeys),
          probes_(trials.probes({})), whole_(totalsOf(trials.run(), trials.run().whole())),
          readsAreHot_(readsAreHot(whole_) || std::ranges::any_of(probes_, readsAreHot, &Probe::totals)) {}

    Levers find() {
        Levers found;
        // Whoever asks for strong reads wants no stale answer, unless they say so or already cache or merge.
        if (readsAreStrong() && !bounds_.stalenessS && whole_.stalenessS == 0 &&
            trials_->highest().mitigations.cache.ttlS == 0) {
            bounds_.stalenessS = 0;
            found.sparedStrongReads = readsAreHot_ || trials_->peaks().counterWritesPerS > 0;
        }
        salts();
        flush();
        cache();
        shorterBuckets();
        longerBuckets();
        sharedShards();
        presplit();
        std::ranges::move(systemOf(now_->cluster.kind).levers(*now_, trouble()), std::back_inserter(levers_));
        std::erase_if(levers_, [](const Lever& lever) { return lever.rungs.empty(); });
        std::ranges::stable_sort(levers_, {}, &Lever::family);
        found.serving = std::move(levers_);
        found.cap = cap();
        found.cacheHelpsAlone = readsAreHot_ || trials_->highest().mitigations.cache.ttlS > 0;
        found.cacheHelpsSalts = std::ranges::any_of(
            *keys_, [](const KeyPeak& key) { return key.load[Write] > 0.2 && key.load[Read] > 0.05; });
        return found;
    }

private:
    struct SaltedKeys {
        std::vector<bool> hot;
        int topKeys = 0;
        bool operator==(const SaltedKeys&) const = default;
    };

    bool sortsKeys() const { return !whole_.atEnd->layout().placement().scatters("key"); }

    bool readsAreStrong() const {
        return trials_->highest().cluster.strongReads && fieldAt("/cluster/strong_reads").setting->appliesTo(*now_) &&
               allTraffic(whole_.tally)(OfTraffic::Asked, Read) > 0;
    }

    /// Salts spread writes only, so keys are chosen by their writes.
    SaltedKeys keysWrittenAbove(double load) const {
        SaltedKeys keys;
        for (const KeyPeak& key : *keys_)
            keys.hot.push_back(key.load[Write] > load);
        for (const Probe& probe : probes_) {
            const std::vector<KeyGroup> groups = keyGroupsOf(probe.settings());
            const Tally& tally = probe.totals.tally;
            for (std::size_t i = keys_->size(); i < groups.size(); ++i)
                if (std::max(tally.groups[i].stored[Write], tally.groups[i].locked) >
                    load * tally.seconds * std::max(1, groups[i].keys))
                    keys.topKeys = std::max(keys.topKeys, groups[i].firstRank + groups[i].keys - 1);
        }
        return keys;
    }

    void salts() {
        const Salt& salt = now_->mitigations.salt;
        if (trials_->highest().mitigations.salt.n > 1)
            levers_.push_back({Family::Salt,
                               {1},
                               [](Settings& settings, double) { settings.mitigations.salt.n = 1; },
                               [](const Settings&) { return "stop salting"; }});
        std::vector<SaltedKeys> tried;
        for (const double load : {0.6, 0.2}) {
            const SaltedKeys keys = keysWrittenAbove(load);
            if (bounds_.keepOrder || (keys.topKeys == 0 && std::ranges::count(keys.hot, true) == 0) ||
                std::ranges::count(tried, keys) > 0)
                continue;
            tried.push_back(keys);
            const bool pointReads = salt.choice == SaltChoice::Attribute;
            levers_.push_back({Family::Salt,
                               wholeRungs(2, pointReads ? 8192 : std::min(8192.0, bounds_.fanOut.value_or(never)), 0),
                               [keys, sorted = sortsKeys()](Settings& settings, double n) {
                                   saltKeys(settings, keys, static_cast<int>(n), sorted);
                               },
                               saltWords, true});
        }
    }

    static void saltKeys(Settings& settings, const SaltedKeys& keys, int n, bool sorted) {
        Salt& salt = settings.mitigations.salt;
        salt.n = n;
        salt.topKeys = keys.topKeys;
        if (salt.choice == SaltChoice::Weekday || salt.choice == SaltChoice::Weights)
            salt.choice = SaltChoice::Random;
        if (sorted)
            salt.position = SaltPosition::Prefix;
        std::vector<std::string>& cuts = settings.cluster.presplitKeys;
        for (int prefix = 0; sorted && settings.cluster.newTable && prefix < n; ++prefix)
            if (std::string cut = std::to_string(prefix) + salt.separator; std::ranges::count(cuts, cut) == 0)
                cuts.push_back(std::move(cut));
        for (std::size_t i = 0; i < keys.hot.size(); ++i)
            settings.workload.hotKeys[i].salted = keys.hot[i];
    }

    static std::string saltWords(const Settings& settings) {
        const Salt& salt = settings.mitigations.salt;
        return fmt::format("salt {} with N = {}{}{}", listOf(saltedKeyNames(settings)), salt.n,
                           salt.position == SaltPosition::Prefix ? " as a prefix" : "",
                           settings.cluster.newTable && !settings.cluster.presplitKeys.empty() ? ", pre-split at each"
                                                                                               : "");
    }

    void flush() {
        const double mergeablePerS = trials_->peaks().counterWritesPerS;
        if (mergeablePerS == 0)
            return;
        // A crash loses what any flush holds, however short it is.
        if (trials_->highest().client.crashedServers > trials_->scenario().start.client.crashedServers) {
            if (trials_->highest().mitigations.flush.intervalS > 0)
                levers_.push_back({Family::Flush,
                                   {0},
                                   [](Settings& settings, double) { settings.mitigations.flush.intervalS = 0; },
                                   [](const Settings&) { return "stop merging increments"; }});
            return;
        }
        const double mostS = std::min(
            {10.0, bounds_.stalenessS.value_or(never), 2 * bounds_.writesAtRisk.value_or(never) / mergeablePerS});
        levers_.push_back({Family::Flush, roundRungs(now_->mitigations.flush.intervalS * 1.01, mostS),
                           [](Settings& settings, double seconds) { settings.mitigations.flush.intervalS = seconds; },
                           [](const Settings& settings) {
                               return "merge increments and flush every " +
                                      formatDuration(settings.mitigations.flush.intervalS);
                           }});
    }

    void cache() {
        if (systemOf(now_->cluster.kind).isAStream || allTraffic(whole_.tally)(OfTraffic::Asked, Read) == 0)
            return;
        const Cache before = now_->mitigations.cache;
        const double mostS = bounds_.stalenessS.value_or(never);
        // A TTL that the scenario has at some time is one that its owner accepts.
        const double ownS = trials_->highest().mitigations.cache.ttlS;
        const bool keepsOwn = ownS > 0 && ownS <= mostS;
        std::vector<double> rungs = roundRungs(keepsOwn ? ownS * 1.01 : 0.01, std::min(60.0, mostS));
        if (keepsOwn)
            rungs.insert(rungs.begin(), ownS);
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

    void addBuckets(std::vector<double> sizesS) {
        levers_.push_back({Family::Bucket, std::move(sizesS),
                           [](Settings& settings, double sizeS) { settings.mitigations.bucket.sizeS = sizeS; },
                           [](const Settings& settings) {
                               return "start a new bucket every " + formatDuration(settings.mitigations.bucket.sizeS);
                           }});
    }

    /// How long the quickest name takes, at its mean rate, to grow to this size or to this many tombstones.
    double timeToFillS(double megabytes, double tombstones) const {
        const Workload& workload = now_->workload;
        double soonestS = never;
        for (std::size_t index = 0; index < whole_.tally.traffic.size(); ++index) {
            const HotKey& key = workload.keyAt(index);
            const double perS = whole_.tally.traffic[index].sums(OfTraffic::Asked, Write) / whole_.tally.seconds *
                                (index < keys_->size() ? 1 : Zipf(workload.keys, workload.skew).shareOf(1)) /
                                (index < keys_->size() && key.salted ? now_->mitigations.salt.n : 1);
            const double dying = now_->cluster.tombstones.expireAfterS > 0 ? 1 : key.deleteShare;
            if (perS > 0 && !isOneItem(workload.dataOf(key)))
                soonestS = std::min({soonestS, megabytes * 1e6 / workload.itemBytesOf(key) / perS,
                                     dying > 0 ? tombstones / dying / perS : never});
        }
        return soonestS;
    }

    /// Buckets move heat and never lower it, so they are offered only against what piles up under a name. Each size is
    /// a lever of its own, since a short bucket is slow to simulate and may overload by its fan-out.
    void shorterBuckets() {
        constexpr std::size_t sizesTried = 3;
        constexpr double mostBucketsRead = 100;
        const Bucket& bucket = now_->mitigations.bucket;
        const ContentRules& rules = whole_.atEnd->plan->contents;
        const double fullS = timeToFillS(rules.mostMb, rules.tombstones ? rules.tombstones->failAbove : never);
        const double slowS = timeToFillS(rules.slowAboveMb, rules.tombstones ? rules.tombstones->perOp : never);
        const double longestS = std::min(bucket.sizeS > 0 ? bucket.sizeS : never, whole_.span.toS);
        if (!growthMatters(*now_) || (std::min(fullS, slowS) > longestS && !isTooLarge()))
            return;
        std::size_t tried = 0;
        bool isQuick = false;
        for (const double sizeS : bucketSizesS) {
            if (sizeS >= longestS || sizeS > fullS || bucket.readWindowS > mostBucketsRead * sizeS)
                continue;
            if (tried++ < sizesTried || (sizeS <= slowS && !isQuick))
                addBuckets({sizeS});
            isQuick = sizeS <= slowS;
        }
    }

    bool isTooLarge() const {
        return std::ranges::any_of(limitsIn(trials_->run(), whole_), [](const LimitUse& limit) {
            return (limit.of == LimitUse::Of::NameSize || limit.of == LimitUse::Of::Tombstones) && limit.share > 1;
        });
    }

    /// Against the fan-out of a read that spans several.
    void longerBuckets() {
        const Bucket& bucket = now_->mitigations.bucket;
        if (bucket.sizeS == 0 || bucket.readWindowS <= bucket.sizeS || !readsAreHot_)
            return;
        std::vector<double> sizesS(bucketSizesS.rbegin(), bucketSizesS.rend());
        std::erase_if(sizesS, [&](double sizeS) { return sizeS <= bucket.sizeS || sizeS > 10 * bucket.readWindowS; });
        addBuckets(std::move(sizesS));
    }

    /// Shards or connections of its own may be too few for a key.
    void sharedShards() {
        const auto isConfined = [](const HotKey& key) { return key.dedicatedShards + key.reservedConnections > 0; };
        std::vector<std::string> names;
        for (const HotKey& key : trials_->highest().workload.hotKeys)
            if (isConfined(key))
                names.push_back(key.key);
        if (!names.empty())
            levers_.push_back(
                {Family::Dedicated,
                 {0},
                 [](Settings& settings, double) {
                     for (HotKey& key : settings.workload.hotKeys)
                         key.dedicatedShards = key.reservedConnections = 0;
                 },
                 [keys = listOf(names)](const Settings&) { return "stop setting capacity aside for " + keys; }});
    }

    /// A new table that is cut where its traffic divides evenly is like one that has run for long.
    void presplit() {
        if (sortsKeys() && now_->cluster.newTable)
            levers_.push_back({Family::Presplit,
                               {1},
                               [](Settings& settings, double) { settings.cluster.newTable = false; },
                               [](const Settings&) { return "pre-split the new table into ranges of equal traffic"; }});
    }

    /// Its rungs are the share of one shard that each key may take.
    std::optional<Lever> cap() const {
        constexpr double heavyLoad = 0.4;
        constexpr double leastLoad = 0.02;
        const double heaviest = keys_->empty() ? 0 : std::ranges::max(*keys_, {}, &KeyPeak::together).together;
        const auto isAsked = [](const TrafficTally& traffic) {
            return traffic.sums(OfTraffic::Asked, Read) + traffic.sums(OfTraffic::Asked, Write) > 0;
        };
        if (heaviest < heavyLoad || std::ranges::count_if(whole_.tally.traffic, isAsked) < 2)
            return std::nullopt;
        std::vector<double> loads{0.9 * heaviest};
        while (loads.back() > leastLoad)
            loads.push_back(0.9 * loads.back());
        // Where salts spread a key, the rungs above a whole shard are of use too. Light keys are never capped.
        const auto capOf = [keys = *keys_](std::size_t key, double load) {
            const KeyPeak& peak = keys[key];
            return peak.together > std::max(load, heavyLoad / 2) ? roundRate(peak.perS * load / peak.together) : 0;
        };
        return Lever{
            Family::Cap, loads,
            [capOf](Settings& settings, double load) {
                for (std::size_t key = 0; key < settings.workload.hotKeys.size(); ++key)
                    if (const double perS = capOf(key, load); perS > 0)
                        settings.workload.hotKeys[key].capPerS = perS;
            },
            [before = now_->workload.hotKeys](const Settings& settings) { return capWords(before, settings); }};
    }

    static std::string capWords(const std::vector<HotKey>& before, const Settings& settings) {
        std::vector<std::string> names;
        double mostPerS = 0;
        for (std::size_t index = 0; index < before.size(); ++index)
            if (const HotKey& key = settings.workload.hotKeys[index]; key.capPerS != before[index].capPerS) {
                names.push_back(key.key);
                mostPerS = std::max(mostPerS, key.capPerS);
            }
        return fmt::format("cap {} at {}{} {} a second{}", listOf(names), names.size() > 1 ? "up to " : "",
                           formatCount(mostPerS), vocabularyOf(settings.cluster.kind).requests,
                           names.size() > 1 ? " each" : "");
    }

    Trouble trouble() const {
        constexpr double worthOwnShards = 0.2;
        Trouble trouble{.readsAreHot = readsAreHot_,
                        .mostShards = std::min<double>(bounds_.shards.value_or(never), limits::shards)};
        for (const Probe& probe : probes_)
            trouble.meanLoad = std::max(trouble.meanLoad, probe.totals.gaugePeaks[meanLoadGauge].firstLoad);
        if (const auto busiest = std::ranges::max_element(*keys_, {}, &KeyPeak::together);
            busiest != keys_->end() && busiest->together >= worthOwnShards)
            trouble.busiestKey = busiest - keys_->begin();
        return trouble;
    }

    static constexpr std::array<double, 9> bucketSizesS{30 * dayS, 7 * dayS, dayS, 6 * 3600, 3600, 600, 60, 10, 1};

    Trials* trials_;
    Bounds bounds_;
    const Settings* now_;
    const std::vector<KeyPeak>* keys_;
    std::vector<Probe> probes_; // with no fix
    Totals whole_;
    bool readsAreHot_;
    std::vector<Lever> levers_;
};

} // namespace

Levers leversFor(Trials& trials, const Bounds& bounds) {
    return LeverFinder(trials, bounds).find();
}

} // namespace hotlab
