#include "model/advice/levers.h"

#include "model/advice/fix_words.h"
#include "model/advice/salt_levers.h"
#include "model/base/limits.h"
#include "model/base/zipf.h"
#include "model/results/horizon.h"
#include "model/scenario/overriding_changes.h"
#include "model/scenario/setting.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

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

std::string cacheWords(const Cache& before, const Settings& settings, std::size_t family) {
    const Cache& cache = settings.families[family].mitigations.cache;
    const bool moves = cache.location != before.location || (before.ttlS == 0 && cache.location == CacheLocation::App);
    if (cache.ttlS == before.ttlS && !moves && cache.refill != before.refill && !before.invalidateOnWrite)
        return fmt::format("refill the cache{} with single flight", forFamily(settings, family));
    const char* const place =
        cache.location == CacheLocation::App ? " in each app server's memory" : " in a tier of its own";
    return fmt::format("cache reads{} for {}{}{}{}", forFamily(settings, family, "of"), formatDuration(cache.ttlS),
                       moves ? place : "", cache.refill != before.refill ? " with single flight" : "",
                       before.invalidateOnWrite ? " and no invalidation" : "");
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
        : trials_(&trials), bounds_(bounds), now_(&trials.settings()), keyPeaks_(&trials.peaks().hotKeys),
          probes_(trials.probes({})), totals_(&trials.totals()),
          readsAreHot_(readsAreHot(*totals_) || std::ranges::any_of(probes_, readsAreHot, &Probe::totals)) {}

    Levers find() {
        // Whoever asks for strong reads wants no stale answer, unless they say so or already cache or merge.
        if (readsAreStrong() && !bounds_.stalenessS && totals_->stalenessS == 0 && !hasACache()) {
            bounds_.stalenessS = 0;
            if (readsAreHot_ || std::ranges::any_of(sourcesOf(*now_), [this](const Source& source) {
                    return source.isMergeable() && askedOf(source, Write) > 0;
                }))
                found_.withheld.emplace_back("No cache or flush is offered, since reads are strongly consistent; to "
                                             "allow them, set a bound on staleness.");
        }
        std::vector<Lever>& levers = found_.serving;
        for (std::size_t family = 0; family < now_->families.size(); ++family) {
            const std::size_t first = levers.size();
            const bool buckets = mayBeBucketed(family);
            addFlushes(family);
            const double longestS =
                levers.size() > first && !levers[first].rungs.empty() ? levers[first].rungs.back() : 0;
            std::ranges::move(saltLevers(*trials_, probes_, family, {buckets, longestS}, bounds_),
                              std::back_inserter(levers));
            addCache(family);
            found_.areTooWeak |= !buckets && outgrowsAnySalts(family);
            if (buckets) {
                addShorterBuckets(family);
                addLongerBuckets(family);
            }
            for (Lever& lever : std::span(levers).subspan(first))
                lever.subject.family = family;
        }
        addReturnToSharedShards();
        std::ranges::move(system().levers(*now_, trouble()), std::back_inserter(levers));
        std::erase_if(levers, [](const Lever& lever) { return lever.rungs.empty(); });
        std::ranges::stable_sort(levers, {}, &Lever::rank);
        found_.cap = cap(*keyPeaks_);
        std::vector<KeyPeak> unfixable = *keyPeaks_;
        for (const Source& key : hotKeysOf(*now_))
            if (key.legalMoves().staleReads)
                unfixable[key.number] = {};
        found_.capOfTheRest = cap(unfixable);
        noteHashTags();
        return std::move(found_);
    }

private:
    const System& system() const { return systemOf(now_->cluster.kind); }
    bool hasACache() const { return std::ranges::any_of(sourcesOf(trials_->highest()), &Source::isCached); }
    const Mitigations& highestOf(std::size_t family) const { return trials_->highest().families[family].mitigations; }
    double askedOf(const Source& source, Op op) const {
        return totals_->tally.traffic[source.number].sums(OfTraffic::Asked, op);
    }

    bool readsAreStrong() const {
        return trials_->highest().cluster.strongReads && fieldAt("/cluster/strong_reads").setting->appliesTo(*now_) &&
               allTraffic(totals_->tally)(OfTraffic::Asked, Read) > 0;
    }

    /// An item's writes are merged only if some item is written often enough for that to matter.
    void addFlushes(std::size_t family) {
        const Flush& own = highestOf(family).flush;
        double incrementsPerS = 0;
        double overwritesPerS = 0;
        bool hasAHotItem = false;
        for (const Source& source : sourcesOf(*now_, family)) {
            const double perS = trials_->peaks().writesPerS[source.number];
            if (source.legalMoves().flush == Merging::Increments)
                incrementsPerS += perS;
            if (source.legalMoves().flush != Merging::Overwrites)
                continue;
            overwritesPerS += perS;
            hasAHotItem |= source.isHot() ? (*keyPeaks_)[source.number].load[Write] > lightLoad
                                          : !backgroundWriteLoads(probes_, family).empty();
        }
        // A crash loses what any flush holds, however short it is.
        if (trials_->highest().client.crashedServers > trials_->scenario().start.client.crashedServers) {
            if (own.intervalS > 0)
                addFlush(family, {0}, own.overwrites);
            return;
        }
        constexpr double longestFlushS = 10;
        const double ownS = now_->families[family].mitigations.flush.intervalS;
        const auto rungsFor = [&](double perS, double leastS) {
            return roundRungs(leastS, std::min({longestFlushS, bounds_.stalenessS.value_or(never),
                                                2 * bounds_.writesAtRisk.value_or(never) / perS}));
        };
        if (const double perS = incrementsPerS + (own.overwrites ? overwritesPerS : 0); perS > 0)
            addFlush(family, rungsFor(perS, ownS * 1.01), own.overwrites);
        if (hasAHotItem && !own.overwrites)
            addFlush(family, rungsFor(incrementsPerS + overwritesPerS, ownS), true);
    }

    void addFlush(std::size_t family, std::vector<double> intervalsS, bool overwrites) {
        found_.serving.push_back({.remedy = Remedy::Flush,
                                  .rungs = std::move(intervalsS),
                                  .pull =
                                      [family, overwrites](Settings& settings, double seconds) {
                                          settings.families[family].mitigations.flush = {seconds, overwrites};
                                      },
                                  .words =
                                      [family](const Settings& settings) {
                                          const Flush& flush = settings.families[family].mitigations.flush;
                                          const std::string what = (flush.overwrites ? "writes" : "increments") +
                                                                   forFamily(settings, family);
                                          return flush.intervalS == 0 ? "stop merging " + what
                                                                      : fmt::format("merge {} and flush every {}", what,
                                                                                    formatDuration(flush.intervalS));
                                      },
                                  .cools = Write});
    }

    void addCache(std::size_t family) {
        std::vector<Source> read = sourcesOf(*now_, family);
        std::erase_if(
            read, [this](const Source& source) { return askedOf(source, Read) == 0 || source.data() == Data::Exact; });
        if (system().isAStream || read.empty() ||
            !std::ranges::all_of(read, &LegalMoves::staleReads, &Source::legalMoves))
            return;
        const Cache before = now_->families[family].mitigations.cache;
        const double mostS = bounds_.stalenessS.value_or(never);
        // A TTL that the scenario has at some time is one that its owner accepts.
        const double ownS = highestOf(family).cache.ttlS;
        const bool keepsOwn = ownS > 0 && ownS <= mostS;
        std::vector<double> rungs = roundRungs(keepsOwn ? ownS * 1.01 : 0.01, std::min(60.0, mostS));
        if (keepsOwn)
            rungs.insert(rungs.begin(), ownS);
        const CacheLocation usual = system().isACache ? CacheLocation::App : CacheLocation::Tier;
        const bool staysPut =
            before.location == CacheLocation::App || (ownS > 0 && before.location == CacheLocation::Tier);
        found_.serving.push_back(
            {.remedy = Remedy::Cache,
             .rungs = rungs,
             .pull =
                 [family, location = staysPut ? before.location : usual](Settings& settings, double ttlS) {
                     Cache& cache = settings.families[family].mitigations.cache;
                     cache.ttlS = ttlS;
                     cache.location = location;
                     cache.refill = cache.refill == Refill::Naive ? Refill::SingleFlight : cache.refill;
                     cache.invalidateOnWrite = false;
                 },
             .words = [before, family](const Settings& settings) { return cacheWords(before, settings, family); },
             .cools = Read});
        if (!readsAreHot_ || !failsWhileCold(family))
            return;
        Lever& warmUp = found_.serving.emplace_back(numberLever(
            Remedy::WarmUp, fieldAt("/mitigations/cache/warm_up_s").movedTo({family}),
            roundRungs(std::max(1.0, before.warmUpS * 1.01), 1000),
            fmt::format("let a cold cache{} take over the reads gradually, in ", forFamily(*now_, family))));
        warmUp.cools = Read;
        warmUp.needs = ownS > 0 ? std::nullopt : std::optional(Remedy::Cache);
    }

    /// Whether a limit is passed just after the start, or just after a change to the family's cache.
    bool failsWhileCold(std::size_t family) const {
        constexpr double coldS = 2;
        const std::string pointer = fieldAt("/mitigations/cache/ttl_s").movedTo({family}).pointer();
        std::vector<double> timesS{0};
        for (const OverridingChange& change :
             changesOverriding(trials_->scenario(), pointer.substr(0, pointer.rfind('/'))))
            timesS.push_back(change.atS);
        return std::ranges::any_of(timesS, [this](double timeS) {
            return hasIncident(trials_->run(), {timeS, timeS + coldS}, fixThresholds());
        });
    }

    void noteHashTags() {
        const Placement& placement = totals_->atEnd->layout().placement();
        std::vector<std::string> names;
        for (const Source& key : hotKeysOf(*now_))
            if (const std::string hash = placement.hashOf(key.name());
                (*keyPeaks_)[key.number].load[Write] > healthyLoad && key.legalMoves().spreadsWrites() &&
                !hash.empty() && hash == placement.hashOf(key.name() + "#1") &&
                hash == placement.hashOf(key.name() + "#2"))
                names.push_back(key.name());
        if (!names.empty())
            found_.withheld.push_back(
                fmt::format("Salts cannot spread {}: a hash tag, the part in braces, keeps them all in one slot. If no "
                            "command needs it beside other keys, drop the braces.",
                            listOf(names)));
    }

    bool outgrowsAnySalts(std::size_t family) const {
        return std::ranges::any_of(sourcesOf(*now_, family), [this](const Source& source) {
            return totals_->fullestNames[source.number].megabytes >
                   totals_->atEnd->plan->contents.mostMb * std::max(1.0, bounds_.fanOut.value_or(usualMostFanOut));
        });
    }

    /// Buckets apply to a whole family.
    bool mayBeBucketed(std::size_t family) {
        std::vector<Source> others = sourcesOf(*now_, family);
        const auto logs = std::erase_if(others, [](const Source& source) { return source.legalMoves().buckets; });
        std::erase_if(others,
                      [this](const Source& source) { return askedOf(source, Read) + askedOf(source, Write) == 0; });
        if (logs > 0 && !others.empty() && isTooLarge(family))
            found_.withheld.push_back(
                fmt::format("No buckets are offered, since they would also apply to {}, and they suit only a log; to "
                            "allow them, give the logs a family of their own.",
                            keysWords(*now_, others)));
        if (logs == 0 && isTooLarge(family))
            found_.withheld.emplace_back(
                "Buckets would drop a collection's old members from its reads, and salts only put off its growth. "
                "Remove old members or, if reads want only the latest, set its data to log.");
        return others.empty();
    }

    /// Without a window of the user's, a read is taken to want the latest items, however old they are.
    void addBuckets(std::size_t family, std::vector<double> sizesS) {
        Bucket bucket = now_->families[family].mitigations.bucket;
        if (highestOf(family).bucket.sizeS == 0 && bucket.readWindowS == Bucket().readWindowS)
            bucket = {0, totals_->span.toS, BucketRead::Latest};
        else if (bucket.readWindowS == 0) // a read of the current bucket must still reach as far back
            bucket.readWindowS = bucket.sizeS;
        found_.serving.push_back(
            {Remedy::Bucket, std::move(sizesS),
             [family, bucket](Settings& settings, double sizeS) {
                 settings.families[family].mitigations.bucket = {sizeS, bucket.readWindowS, bucket.read};
             },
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
            const double perS = askedOf(source, Write) / totals_->tally.seconds *
                                (source.isHot() ? 1 : Zipf(workload.keys, workload.skew).shareOf(1)) /
                                (source.isHot() && source.isSalted() ? source.mitigations().salt.n : 1);
            const Tombstones& rules = now_->cluster.tombstones;
            const double deletes = source.key().deleteShare;
            const double expiries = rules.expireAfterS > 0 ? 1 - deletes : 0;
            // Tombstones go again after their grace time, so they may never be so many.
            const double mostTombstones =
                perS * (deletes * (rules.graceS + rules.compactionS) +
                        expiries * (std::max(0.0, rules.graceS - rules.expireAfterS) + rules.compactionS));
            if (perS > 0 && !isOneItem(source.data()))
                soonestS = std::min({soonestS, megabytes * 1e6 / source.itemBytes() / perS,
                                     mostTombstones > tombstones ? tombstones / (deletes + expiries) / perS : never});
        }
        return soonestS;
    }

    /// Buckets move heat and never lower it, so they are offered only against what piles up under a name. Each size is
    /// a lever of its own, since a short bucket is slow to simulate and may overload by its fan-out.
    void addShorterBuckets(std::size_t family) {
        constexpr std::size_t sizesTried = 3;

        const Bucket& bucket = now_->families[family].mitigations.bucket;
        const ContentRules& rules = totals_->atEnd->plan->contents;
        const double fullS = timeToFillS(family, rules.mostMb, rules.tombstones ? rules.tombstones->failAbove : never);
        const double slowS = timeToFillS(family, rules.slowAboveMb, rules.tombstones ? rules.tombstones->perOp : never);
        const double longestS = std::min(bucket.sizeS > 0 ? bucket.sizeS : never, totals_->span.toS);
        if (!growthMatters(*now_) || (std::min(fullS, slowS) > longestS && !isTooLarge(family)))
            return;
        if (const Source background = backgroundOf(*now_, family);
            askedOf(background, Read) > 0 && totals_->fullestNames[background.number].megabytes <= rules.mostMb)
            found_.ownFamilyHint = fmt::format("Buckets make the reads of all of {} fan out. To spare them, give the "
                                               "keys that grow too large a family of their own.",
                                               familyName(*now_, family));
        std::size_t tried = 0;
        bool isQuick = false;
        for (const double sizeS : bucketSizesS) {
            if (sizeS >= longestS || sizeS > fullS)
                continue;
            if (tried++ < sizesTried || (sizeS <= slowS && !isQuick))
                addBuckets(family, {sizeS});
            isQuick = sizeS <= slowS;
        }
    }

    bool isTooLarge(std::size_t family) const {
        return std::ranges::any_of(limitsIn(trials_->run(), *totals_), [&](const LimitUse& limit) {
            return (limit.of == LimitUse::Of::NameSize || limit.of == LimitUse::Of::Tombstones) && limit.share > 1 &&
                   keyNamed(*now_, limit.key).source.at.family == family;
        });
    }

    /// Against the fan-out of a read that spans several.
    void addLongerBuckets(std::size_t family) {
        const Bucket& bucket = now_->families[family].mitigations.bucket;
        if (bucket.sizeS == 0 || bucket.readWindowS <= bucket.sizeS || !readsAreHot_ || isTooLarge(family))
            return;
        std::vector<double> sizesS(bucketSizesS.rbegin(), bucketSizesS.rend());
        std::erase_if(sizesS, [&](double sizeS) { return sizeS <= bucket.sizeS || sizeS > 10 * bucket.readWindowS; });
        addBuckets(family, std::move(sizesS));
    }

    /// Shards or connections of its own may be too few for a key.
    void addReturnToSharedShards() {
        const auto isConfined = [](const HotKey& key) { return key.dedicatedShards + key.reservedConnections > 0; };
        std::vector<std::string> names;
        for (const Source& source : hotKeysOf(trials_->highest()))
            if (isConfined(source.key()))
                names.push_back(source.name());
        if (!names.empty())
            found_.serving.push_back(
                {Remedy::Dedicated,
                 {0},
                 [](Settings& settings, double) {
                     for (Family& family : settings.families)
                         for (HotKey& key : family.workload.hotKeys)
                             key.dedicatedShards = key.reservedConnections = 0;
                 },
                 [keys = listOf(names)](const Settings&) { return "stop setting capacity aside for " + keys; }});
    }

    /// Its rungs are the share of one shard that each key may take. On a stream it would turn lag into loss.
    std::optional<Lever> cap(const std::vector<KeyPeak>& keys) const {
        constexpr double loadWorthACap = 0.4;
        constexpr double leastLoad = 0.02;
        const double heaviest = keys.empty() ? 0 : std::ranges::max(keys, {}, &KeyPeak::together).together;
        const auto isAsked = [](const TrafficTally& traffic) {
            return traffic.sums(OfTraffic::Asked, Read) + traffic.sums(OfTraffic::Asked, Write) > 0;
        };
        if (system().isAStream || heaviest < loadWorthACap ||
            std::ranges::count_if(totals_->tally.traffic, isAsked) < 2)
            return std::nullopt;
        std::vector<double> loads{0.9 * heaviest};
        while (loads.back() > leastLoad)
            loads.push_back(0.9 * loads.back());
        // Where salts spread a key, the rungs above a whole shard are of use too. Light keys are never capped.
        const auto capOf = [keys](std::size_t key, double load) {
            const KeyPeak& peak = keys[key];
            return peak.together > std::max(load, lightLoad) ? roundRate(peak.perS * load / peak.together) : 0;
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
        const auto mayBeStale = [this](const Source& source) {
            return source.legalMoves().staleReads || askedOf(source, Read) == 0;
        };
        Trouble trouble{.wantsReplicas = readsAreHot_ && bounds_.stalenessS != 0 &&
                                         std::ranges::all_of(sourcesOf(*now_), mayBeStale),
                        .mostShards = std::min<double>(bounds_.shards.value_or(never), limits::shards),
                        .hasOwnConsumers = trials_->lowest().cluster.consumers > 0};
        for (const Probe& probe : probes_)
            trouble.meanLoad = std::max(trouble.meanLoad, probe.totals.gaugePeaks[meanLoadGauge].firstLoad);
        if (const auto busiest = std::ranges::max_element(*keyPeaks_, {}, &KeyPeak::together);
            busiest != keyPeaks_->end() && busiest->together >= lightLoad)
            trouble.busiestKey = busiest - keyPeaks_->begin();
        return trouble;
    }

    static constexpr std::array<double, 10> bucketSizesS{30 * dayS, 7 * dayS, dayS, 6 * 3600, 3600,
                                                         1800,      600,      60,   10,       1};

    Trials* trials_;
    Bounds bounds_;
    const Settings* now_;
    const std::vector<KeyPeak>* keyPeaks_;
    std::vector<Probe> probes_; // with no fix
    const Totals* totals_;
    bool readsAreHot_;
    Levers found_;
};

} // namespace

Levers leversFor(Trials& trials, const Bounds& bounds) {
    return LeverFinder(trials, bounds).find();
}

} // namespace hotlab
