#include "model/advice/levers.h"

#include "model/advice/fix_words.h"
#include "model/base/limits.h"
#include "model/base/zipf.h"
#include "model/results/horizon.h"
#include "model/scenario/setting.h"
#include "model/traffic/key_groups.h"
#include "model/wording/fix_effects.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>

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

std::string mergedIn(const Family& family) {
    return family.mitigations.flush.overwrites ? "writes" : "increments";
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
        if (readsAreStrong() && !bounds_.stalenessS && whole_.stalenessS == 0 && !hasACache()) {
            bounds_.stalenessS = 0;
            found.sparedStrongReads = readsAreHot_ || std::ranges::max(trials_->peaks().mergeablePerS) > 0;
        }
        for (std::size_t family = 0; family < now_->families.size(); ++family) {
            const std::size_t first = levers_.size();
            salts(family);
            flush(family);
            cache(family);
            shorterBuckets(family);
            longerBuckets(family);
            for (Lever& lever : std::span(levers_).subspan(first))
                lever.subject.family = family;
        }
        sharedShards();
        presplit();
        std::ranges::move(systemOf(now_->cluster.kind).levers(*now_, trouble()), std::back_inserter(levers_));
        std::erase_if(levers_, [](const Lever& lever) { return lever.rungs.empty(); });
        std::ranges::stable_sort(levers_, {}, &Lever::rank);
        found.serving = std::move(levers_);
        if (now_->families.size() > 1)
            found.oneForEachFamily = oneForEachFamily(found.serving);
        found.cap = cap();
        found.cacheHelpsAlone = readsAreHot_ || hasACache();
        found.cacheHelpsSalts = std::ranges::any_of(
            *keys_, [](const KeyPeak& key) { return key.load[Write] > 0.2 && key.load[Read] > 0.05; });
        return found;
    }

private:
    struct SaltedKeys {
        std::vector<bool> hot; // of one family's
        int topKeys = 0;
        bool operator==(const SaltedKeys&) const = default;
    };

    bool sortsKeys() const { return !whole_.atEnd->layout().placement().scatters("key"); }

    bool hasACache() const { return std::ranges::any_of(sourcesOf(trials_->highest()), &Source::isCached); }
    const Mitigations& highestOf(std::size_t family) const { return trials_->highest().families[family].mitigations; }
    double askedOf(const Source& source, Op op) const {
        return whole_.tally.traffic[source.number].sums(OfTraffic::Asked, op);
    }

    bool readsExactData() const {
        return std::ranges::any_of(sourcesOf(*now_), [this](const Source& source) {
            return mayBeExact(source.data()) && askedOf(source, Read) > 0;
        });
    }

    bool readsAreStrong() const {
        return trials_->highest().cluster.strongReads && fieldAt("/cluster/strong_reads").setting->appliesTo(*now_) &&
               allTraffic(whole_.tally)(OfTraffic::Asked, Read) > 0;
    }

    /// Each salt of one item would keep a different version. A stream holds records, whatever they are about.
    bool mayBeSalted(Data data) const {
        return !mayBeExact(data) && (data != Data::Item || systemOf(now_->cluster.kind).isAStream);
    }

    /// Salts spread writes only, so keys are chosen by their writes.
    SaltedKeys keysWrittenAbove(std::size_t family, double load) const {
        SaltedKeys keys;
        for (const Source& source : sourcesOf(*now_, family))
            if (source.isHot())
                keys.hot.push_back((*keys_)[source.number].load[Write] > load && mayBeSalted(source.data()));
        for (const Probe& probe : probes_) {
            const std::vector<KeyGroup> groups = KeyGrouping(probe.run->scenario).groupsOf(probe.settings());
            const Tally& tally = probe.totals.tally;
            for (std::size_t i = keys_->size(); i < groups.size(); ++i)
                if (groups[i].family == family && mayBeSalted(groups[i].data) &&
                    std::max(tally.groups[i].stored[Write], tally.groups[i].locked) >
                        load * tally.seconds * std::max(1, groups[i].keys))
                    keys.topKeys = std::max(keys.topKeys, groups[i].firstRank + groups[i].keys - 1);
        }
        return keys;
    }

    /// A flush where it can take the family's write heat, or else salts, and a cache for its read heat.
    std::vector<std::size_t> oneForEachFamily(const std::vector<Lever>& levers) const {
        constexpr double hotLoad = 0.6;
        std::vector<std::size_t> chosen;
        std::set<std::size_t> families;
        const auto choose = [&](Remedy remedy, std::size_t family) {
            const auto found = std::ranges::find_if(levers, [&](const Lever& lever) {
                return lever.rank() == std::pair{remedy, Subject{Table, family}} &&
                       (remedy != Remedy::Salt || lever.overshoots);
            });
            if (found != levers.end()) {
                chosen.push_back(static_cast<std::size_t>(found - levers.begin()));
                families.insert(family);
            }
            return found != levers.end();
        };
        for (std::size_t family = 0; family < now_->families.size(); ++family) {
            const auto hotBy = [&](Op op) {
                std::vector<Source> hot = sourcesOf(*now_, family);
                std::erase_if(hot, [&](const Source& source) {
                    return source.isHot() ? (*keys_)[source.number].load[op] <= hotLoad
                                          : op == Read || keysWrittenAbove(family, hotLoad).topKeys == 0;
                });
                return hot;
            };
            if (const std::vector<Source> written = hotBy(Write);
                !written.empty() &&
                !(std::ranges::all_of(written, &Source::isMergeable) && choose(Remedy::Flush, family)))
                choose(Remedy::Salt, family);
            if (!hotBy(Read).empty())
                choose(Remedy::Cache, family);
        }
        std::ranges::sort(chosen);
        return families.size() > 1 ? chosen : std::vector<std::size_t>();
    }

    void salts(std::size_t family) {
        const Salt& salt = now_->families[family].mitigations.salt;
        if (highestOf(family).salt.n > 1)
            levers_.push_back(
                {Remedy::Salt,
                 {1},
                 [family](Settings& settings, double) { settings.families[family].mitigations.salt.n = 1; },
                 [family](const Settings& settings) { return "stop salting" + forFamily(settings, family); }});
        // Copies that became salts would each keep a different version.
        if (salt.choice == SaltChoice::Copies)
            return;
        std::vector<SaltedKeys> tried;
        for (const double load : {0.6, 0.2}) {
            const SaltedKeys keys = keysWrittenAbove(family, load);
            if (bounds_.keepOrder || (keys.topKeys == 0 && std::ranges::count(keys.hot, true) == 0) ||
                std::ranges::count(tried, keys) > 0)
                continue;
            tried.push_back(keys);
            const bool pointReads = salt.choice == SaltChoice::Attribute;
            levers_.push_back({Remedy::Salt,
                               wholeRungs(2, pointReads ? 8192 : std::min(8192.0, bounds_.fanOut.value_or(never)), 0),
                               [family, keys, sorted = sortsKeys()](Settings& settings, double n) {
                                   saltKeys(settings, family, keys, static_cast<int>(n), sorted);
                               },
                               [family](const Settings& settings) { return saltWords(settings, family); }, true});
        }
    }

    static void saltKeys(Settings& settings, std::size_t family, const SaltedKeys& keys, int n, bool sorted) {
        Salt& salt = settings.families[family].mitigations.salt;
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
            settings.families[family].workload.hotKeys[i].salted = keys.hot[i];
        // A member of a collection must keep one name. Nothing says that any read knows the member.
        const auto breaks = [&](const Source& source) {
            return source.isSalted() && source.data() == Data::Collection &&
                   !whatSaltsBreak(source, settings.cluster.kind).empty();
        };
        if (std::ranges::any_of(sourcesOf(settings, family), breaks))
            std::tie(salt.choice, salt.pointReadShare) = std::pair{SaltChoice::Attribute, 0.0};
    }

    static std::string saltWords(const Settings& settings, std::size_t family) {
        const Salt& salt = settings.families[family].mitigations.salt;
        return fmt::format("salt {} with N = {}{}{}{}", listOf(saltedKeyNames(settings.families[family])), salt.n,
                           salt.choice == SaltChoice::Attribute ? " by a hash of each item" : "",
                           salt.position == SaltPosition::Prefix ? " as a prefix" : "",
                           settings.cluster.newTable && !settings.cluster.presplitKeys.empty() ? ", pre-split at each"
                                                                                               : "");
    }

    void flush(std::size_t family) {
        const double mergeablePerS = trials_->peaks().mergeablePerS[family];
        if (mergeablePerS == 0)
            return;
        const auto setInterval = [family](Settings& settings, double seconds) {
            settings.families[family].mitigations.flush.intervalS = seconds;
        };
        // A crash loses what any flush holds, however short it is.
        if (trials_->highest().client.crashedServers > trials_->scenario().start.client.crashedServers) {
            if (highestOf(family).flush.intervalS > 0)
                levers_.push_back({Remedy::Flush, {0}, setInterval, [family](const Settings& settings) {
                                       return "stop merging " + mergedIn(settings.families[family]) +
                                              forFamily(settings, family);
                                   }});
            return;
        }
        const double mostS = std::min(
            {10.0, bounds_.stalenessS.value_or(never), 2 * bounds_.writesAtRisk.value_or(never) / mergeablePerS});
        levers_.push_back({Remedy::Flush, roundRungs(now_->families[family].mitigations.flush.intervalS * 1.01, mostS),
                           setInterval, [family](const Settings& settings) {
                               return fmt::format(
                                   "merge {}{} and flush every {}", mergedIn(settings.families[family]),
                                   forFamily(settings, family),
                                   formatDuration(settings.families[family].mitigations.flush.intervalS));
                           }});
    }

    void cache(std::size_t family) {
        std::vector<Source> read = sourcesOf(*now_, family);
        std::erase_if(
            read, [this](const Source& source) { return askedOf(source, Read) == 0 || source.data() == Data::Exact; });
        if (systemOf(now_->cluster.kind).isAStream || read.empty() ||
            std::ranges::count(read, Data::Unknown, &Source::data) > 0)
            return;
        const Cache before = now_->families[family].mitigations.cache;
        const double mostS = bounds_.stalenessS.value_or(never);
        // A TTL that the scenario has at some time is one that its owner accepts.
        const double ownS = highestOf(family).cache.ttlS;
        const bool keepsOwn = ownS > 0 && ownS <= mostS;
        std::vector<double> rungs = roundRungs(keepsOwn ? ownS * 1.01 : 0.01, std::min(60.0, mostS));
        if (keepsOwn)
            rungs.insert(rungs.begin(), ownS);
        levers_.push_back({Remedy::Cache, rungs,
                           [family](Settings& settings, double ttlS) {
                               Cache& cache = settings.families[family].mitigations.cache;
                               if (cache.ttlS == 0 || cache.location == CacheLocation::Cluster)
                                   cache.location = CacheLocation::Tier;
                               cache.ttlS = ttlS;
                               cache.refill = cache.refill == Refill::Naive ? Refill::SingleFlight : cache.refill;
                               cache.invalidateOnWrite = false;
                           },
                           [before, family](const Settings& settings) {
                               const Cache& cache = settings.families[family].mitigations.cache;
                               return fmt::format("cache reads{} for {}{}{}{}", forFamily(settings, family, "of"),
                                                  formatDuration(cache.ttlS),
                                                  cache.location != before.location ? " in a tier of its own" : "",
                                                  cache.refill != before.refill ? " with single flight" : "",
                                                  before.invalidateOnWrite ? " and no invalidation" : "");
                           }});
    }

    void addBuckets(std::size_t family, std::vector<double> sizesS) {
        // Where buckets are on already, another size breaks nothing more.
        const auto breaks = [&](const Source& source) {
            return askedOf(source, Read) + askedOf(source, Write) > 0 &&
                   (mayBeExact(source.data()) ||
                    (highestOf(family).bucket.sizeS == 0 && !whatBucketsBreak(source, now_->cluster.kind).empty()));
        };
        if (std::ranges::any_of(sourcesOf(*now_, family), breaks))
            return;
        levers_.push_back(
            {Remedy::Bucket, std::move(sizesS),
             [family](Settings& settings, double sizeS) { settings.families[family].mitigations.bucket.sizeS = sizeS; },
             [family](const Settings& settings) {
                 return fmt::format("start a new bucket{} every {}", forFamily(settings, family),
                                    formatDuration(settings.families[family].mitigations.bucket.sizeS));
             }});
    }

    /// How long the quickest name takes, at its mean rate, to grow to this size or to this many tombstones.
    double timeToFillS(std::size_t family, double megabytes, double tombstones) const {
        const Workload& workload = now_->families[family].workload;
        double soonestS = never;
        for (const Source& source : sourcesOf(*now_, family)) {
            const double perS = askedOf(source, Write) / whole_.tally.seconds *
                                (source.isHot() ? 1 : Zipf(workload.keys, workload.skew).shareOf(1)) /
                                (source.isHot() && source.isSalted() ? source.mitigations().salt.n : 1);
            const double dying = now_->cluster.tombstones.expireAfterS > 0 ? 1 : source.key().deleteShare;
            if (perS > 0 && !isOneItem(source.data()))
                soonestS = std::min({soonestS, megabytes * 1e6 / source.itemBytes() / perS,
                                     dying > 0 ? tombstones / dying / perS : never});
        }
        return soonestS;
    }

    /// Buckets move heat and never lower it, so they are offered only against what piles up under a name. Each size is
    /// a lever of its own, since a short bucket is slow to simulate and may overload by its fan-out.
    void shorterBuckets(std::size_t family) {
        constexpr std::size_t sizesTried = 3;
        constexpr double mostBucketsRead = 100;
        const Bucket& bucket = now_->families[family].mitigations.bucket;
        const ContentRules& rules = whole_.atEnd->plan->contents;
        const double fullS = timeToFillS(family, rules.mostMb, rules.tombstones ? rules.tombstones->failAbove : never);
        const double slowS = timeToFillS(family, rules.slowAboveMb, rules.tombstones ? rules.tombstones->perOp : never);
        const double longestS = std::min(bucket.sizeS > 0 ? bucket.sizeS : never, whole_.span.toS);
        if (!growthMatters(*now_) || (std::min(fullS, slowS) > longestS && !isTooLarge(family)))
            return;
        std::size_t tried = 0;
        bool isQuick = false;
        for (const double sizeS : bucketSizesS) {
            if (sizeS >= longestS || sizeS > fullS || bucket.readWindowS > mostBucketsRead * sizeS)
                continue;
            if (tried++ < sizesTried || (sizeS <= slowS && !isQuick))
                addBuckets(family, {sizeS});
            isQuick = sizeS <= slowS;
        }
    }

    bool isTooLarge(std::size_t family) const {
        return std::ranges::any_of(limitsIn(trials_->run(), whole_), [&](const LimitUse& limit) {
            return (limit.of == LimitUse::Of::NameSize || limit.of == LimitUse::Of::Tombstones) && limit.share > 1 &&
                   keyNamed(*now_, limit.key).source.at.family == family;
        });
    }

    /// Against the fan-out of a read that spans several.
    void longerBuckets(std::size_t family) {
        const Bucket& bucket = now_->families[family].mitigations.bucket;
        if (bucket.sizeS == 0 || bucket.readWindowS <= bucket.sizeS || !readsAreHot_)
            return;
        std::vector<double> sizesS(bucketSizesS.rbegin(), bucketSizesS.rend());
        std::erase_if(sizesS, [&](double sizeS) { return sizeS <= bucket.sizeS || sizeS > 10 * bucket.readWindowS; });
        addBuckets(family, std::move(sizesS));
    }

    /// Shards or connections of its own may be too few for a key.
    void sharedShards() {
        const auto isConfined = [](const HotKey& key) { return key.dedicatedShards + key.reservedConnections > 0; };
        std::vector<std::string> names;
        for (const Source& source : hotKeysOf(trials_->highest()))
            if (isConfined(source.key()))
                names.push_back(source.name());
        if (!names.empty())
            levers_.push_back(
                {Remedy::Dedicated,
                 {0},
                 [](Settings& settings, double) {
                     for (Family& family : settings.families)
                         for (HotKey& key : family.workload.hotKeys)
                             key.dedicatedShards = key.reservedConnections = 0;
                 },
                 [keys = listOf(names)](const Settings&) { return "stop setting capacity aside for " + keys; }});
    }

    /// A new table that is cut where its traffic divides evenly is like one that has run for long.
    void presplit() {
        if (sortsKeys() && now_->cluster.newTable)
            levers_.push_back({Remedy::Presplit,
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
        return Lever{Remedy::Cap, loads,
                     [capOf](Settings& settings, double load) {
                         for (const Source& source : hotKeysOf(settings))
                             if (const double perS = capOf(source.number, load); perS > 0)
                                 settings.families[source.at.family].workload.hotKeys[source.at.hotKey].capPerS = perS;
                     },
                     [before = *now_](const Settings& settings) { return capWords(before, settings); }};
    }

    static std::string capWords(const Settings& before, const Settings& settings) {
        std::vector<std::string> names;
        double mostPerS = 0;
        for (const Source& source : hotKeysOf(settings))
            if (const HotKey& key = source.key(); key.capPerS != sourceAt(before, source.at).key().capPerS) {
                names.push_back(key.key);
                mostPerS = std::max(mostPerS, key.capPerS);
            }
        return fmt::format("cap {} at {}{} {} a second{}", listOf(names), names.size() > 1 ? "up to " : "",
                           formatCount(mostPerS), vocabularyOf(settings.cluster.kind).requests,
                           names.size() > 1 ? " each" : "");
    }

    Trouble trouble() const {
        constexpr double worthOwnShards = 0.2;
        Trouble trouble{.wantsReplicas = readsAreHot_ && !readsExactData(),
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
