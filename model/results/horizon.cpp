#include "model/results/horizon.h"

#include "model/run/health.h"
#include "model/scenario/edits.h"
#include "model/scenario/profile.h"
#include "model/scenario/timeline.h"
#include "model/systems/system.h"
#include "model/traffic/key_catalog.h"

#include <algorithm>

namespace hotlab {

namespace {

constexpr double growthS = 30 * dayS;

double lastEventS(const Scenario& scenario) {
    double lastS = 0;
    for (const Change& change : scenario.changes)
        lastS = std::max(lastS, change.atS + change.rampS);
    for (const Source& source : sourcesOf(scenario.start))
        if (source.profile())
            lastS = std::max(lastS, source.profile()->back().fromS);
    return lastS;
}

/// For how long requests may go on getting dearer. A name that is replaced stops growing.
double risingPricesS(const Settings& settings) {
    const ContentRules rules = compilePlan(settings).contents;
    double longestS = 0;
    for (const Source& source : hotKeysOf(settings))
        if (const Bucket& bucket = source.mitigations().bucket; isPricedByContents(source, rules))
            longestS = std::max(longestS, std::min(source.key().timestamp ? 2 * source.workload().timestampS : never,
                                                   bucket.sizeS > 0 ? 2 * bucket.sizeS + bucket.readWindowS : never));
    return longestS;
}

/// Until all that comes round in a family has done so often enough.
double cyclesS(const Family& family) {
    const auto& [workload, mitigations] = family;
    // An entry's first and last refills each add to its life.
    const double entryS =
        mitigations.cache.ttlS > 0 ? mitigations.cache.ttlS + 2 * mitigations.cache.refillMs / 1e3 : 0;
    // A new bucket or timestamp lands on another shard, where it may meet another busy key.
    constexpr double moves = 24;
    const bool isStamped = std::ranges::any_of(workload.hotKeys, &HotKey::timestamp);
    const double warmUpS = entryS > 0 ? mitigations.cache.warmUpS : 0;
    return std::max(1 + warmUpS + 2 * std::max(entryS, mitigations.flush.intervalS),
                    std::min(dayS, moves * std::max(mitigations.bucket.sizeS, isStamped ? workload.timestampS : 0)));
}

/// Its average up to its last step, or that step if it is higher, since the run goes on with it.
Profile averageOf(const Profile& profile) {
    if (!profile || profile->back().fromS == 0)
        return profile;
    ProfileStep sums{0, 0, 0};
    ProfileStep before;
    for (const ProfileStep& step : *profile) {
        const double share = (step.fromS - before.fromS) / profile->back().fromS;
        sums = {0, sums.reads + before.reads * share, sums.writes + before.writes * share};
        before = step;
    }
    return profileOf({{0, std::max(sums.reads, before.reads), std::max(sums.writes, before.writes)}});
}

Scenario atAverageRates(Scenario scenario) {
    for (Family& family : scenario.start.families) {
        family.workload.dailyShape = DailyShape::Flat;
        family.workload.profile = averageOf(family.workload.profile);
        for (HotKey& key : family.workload.hotKeys)
            key.profile = averageOf(key.profile);
    }
    return scenario;
}

/// The fullest name of each key by a time within a stretch of steady settings. Returns the highest share of a limit.
double raiseToContents(std::vector<NameContents>& fullest, const KeyCatalog& keys, double sinceS, double timeS) {
    double share = 0;
    for (std::size_t key = 0; key < fullest.size(); ++key) {
        const double bucketS = keys.sources()[key].mitigations().bucket.sizeS;
        const double bucketEndS = bucketS > 0 ? std::max(sinceS, nextPeriodS(timeS, bucketS) - bucketS) : timeS;
        NameContents contents = keys.fullestNameOf(key, timeS);
        contents.raiseTo(keys.fullestNameOf(key, bucketEndS));
        const bool isRead = key < keys.hotKeyCount() && keys.groups()[key].askedPerS[Read] > 0;
        share = std::max(share, contents.shareOf(keys.plan()->contents, isRead));
        fullest[key].raiseTo(contents);
    }
    return share;
}

double timeOfFilling(const KeyCatalog& keys, Span steady) {
    constexpr int halvings = 32;
    std::vector<NameContents> fullest(keys.sources().size());
    Span within = steady;
    for (int round = 0; round < halvings; ++round) {
        const double middleS = (within.fromS + within.toS) / 2;
        (raiseToContents(fullest, keys, steady.fromS, middleS) > 1 ? within.toS : within.fromS) = middleS;
    }
    return within.fromS;
}

} // namespace

Horizon::Horizon(const Scenario& scenario, std::optional<double> askedS) {
    constexpr double afterAChangeS = 30; // for queues to fill and retries to run out
    const double lastS = lastEventS(scenario);
    const Settings last = governingSettings(scenario, lastS);
    bool isDaily = false;
    double afterS = lastS > 0 ? afterAChangeS : 0;
    for (const Family& family : last.families) {
        isDaily = isDaily || family.workload.dailyShape != DailyShape::Flat;
        afterS = std::max({afterS, cyclesS(family), isDaily ? dayS : 0});
    }
    settledS = lastS + afterS;
    settledS = std::min(limits::longestS, std::max(settledS, std::min(growthS, lastS + risingPricesS(last))));

    steppedS = std::max({1.0, scenario.start.durationS, askedS.value_or(settledS)});
    projects = steppedS >= settledS && (growthMatters(scenario.start) || growthMatters(last));
    endS = projects && !askedS ? std::max(steppedS, growthS) : steppedS;
    repeatedS = isDaily ? dayS : std::max(1.0, (steppedS - lastS) / 2);
}

bool growthMatters(const Settings& settings) {
    const ContentRules rules = compilePlan(settings).contents;
    return std::ranges::any_of(sourcesOf(settings), [&](const Source& source) {
        return isPricedByContents(source, rules) || (rules.mostMb != never && !isOneItem(source.data()));
    });
}

Projection projectionOf(const Scenario& scenario, const Horizon& horizon) {
    const Scenario averaged = atAverageRates(scenario);
    Projection projection{horizon.endS, horizon.repeatedS, std::vector<NameContents>(sourcesOf(scenario.start).size())};
    Timeline timeline(averaged);
    Planner planner(timeline.settings());
    KeyCatalog keys(averaged);
    for (Span steady; steady.toS < horizon.endS;) {
        timeline.advanceTo(steady.toS + instantS);
        steady = {steady.toS, std::min(horizon.endS, timeline.nextEventS())};
        timeline.moveRamps((steady.fromS + steady.toS) / 2);
        planner.configure(steady.fromS);
        keys.configure(timeline.settings(), planner.plan(), steady.fromS);
        keys.rename(steady.fromS);
        for (const Source& source : keys.sources()) {
            const double admitted = source.isHot() ? keys.groups()[source.number].admitted : 1;
            keys.recordWrites(source.number, source.perS()[Write] * admitted * steady.lengthS(), steady);
        }
        const double share = raiseToContents(projection.fullestNames, keys, steady.fromS, steady.toS);
        if (share > fullLoad && projection.fullAtS == never)
            projection.fullAtS = timeOfFilling(keys, steady);
        projection.share = std::max(projection.share, share);
    }
    return projection;
}

} // namespace hotlab
