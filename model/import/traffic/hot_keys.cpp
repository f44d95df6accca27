#include "model/import/traffic/measured_traffic.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/base/time.h"
#include "model/systems/planner.h"
#include "model/systems/system.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <functional>
#include <map>
#include <utility>

namespace hotlab {
namespace {

/// Salting makes every read of a key ask N names, so a key is salted only from this share of one shard's limit. Such a
/// key is also hot however many others are like it.
constexpr double heavyLoad = 0.5;
/// At ten times the traffic, a key below this load is still not heavy.
constexpr double minHotLoad = heavyLoad / 10;
/// A key stands out if its peak is this many times that of the usual key.
constexpr double standsOutBy = 1.5;
/// Fewer keys than this make no background to stand out from.
constexpr std::size_t minForABackground = 20;

double peakPerSOf(const RateCurve& rates) {
    double peak = 0;
    for (const PerOp<double>& piece : rates)
        peak = std::max(peak, piece[Read] + piece[Write]);
    return peak;
}

void measureLoads(MeasuredTraffic& traffic, Settings settings) {
    settings.families.clear();
    for (const FamilyTraffic& family : traffic.families)
        settings.families.push_back(family.family);
    std::vector<KeyTraffic*> inOrder; // as sources are numbered
    for (std::size_t family = 0; family < settings.families.size(); ++family) {
        settings.families[family].workload.hotKeys.clear();
        for (KeyTraffic& key : traffic.keys)
            if (key.family == family) {
                settings.families[family].workload.hotKeys.push_back(atItsLargest(traffic, key, settings.cluster));
                inOrder.push_back(&key);
            }
    }
    const Plan plan = compilePlan(settings);
    for (std::size_t source = 0; source < inOrder.size(); ++source)
        for (const PerOp<double>& perS : inOrder[source]->rates)
            inOrder[source]->load =
                std::max(inOrder[source]->load, plan.table().loadOf({perS[Read] * plan.loadWithLock(source, Read),
                                                                     perS[Write] * plan.loadWithLock(source, Write)}));
}

bool hasUnlistedKeys(const MeasuredTraffic& traffic) {
    return std::ranges::any_of(traffic.families, [](const FamilyTraffic& family) { return family.keys > 0; });
}

/// The peak of the median listed key. If the file has no other keys, a key with a spike of its own is like none in the
/// background, so the peak is that of a key which follows the total.
double usualPeakPerS(const MeasuredTraffic& traffic) {
    if (traffic.keys.size() < minForABackground)
        return 0;
    const bool hasOthers = hasUnlistedKeys(traffic);
    const RateCurve total = traffic.total();
    const double swing = peakPerSOf(total) / traffic.allPerS(total);
    std::vector<double> peaks;
    peaks.reserve(traffic.keys.size());
    for (const KeyTraffic& key : traffic.keys)
        peaks.push_back(hasOthers ? peakPerSOf(key.rates)
                                  : std::min(peakPerSOf(key.rates), traffic.allPerS(key.rates) * swing));
    std::ranges::sort(peaks);
    return peaks[peaks.size() / 2];
}

/// Small keys that land together load their shard as one large key would, which stand-in names would hide.
void keepCrowdedKeys(MeasuredTraffic& traffic, const Placement& placement) {
    std::map<int, std::vector<double>> byPlace; // the small keys' load in each piece of time
    std::vector<double> meanLoad(traffic.pieces.size());
    double listedOverOthers = 0;
    for (const FamilyTraffic& family : traffic.families)
        listedOverOthers -= traffic.allPerS(family.background);
    for (const KeyTraffic& key : traffic.keys) {
        const double peakPerS = peakPerSOf(key.rates);
        listedOverOthers += key.staysHot ? 0 : traffic.allPerS(key.rates);
        std::vector<double>& loads = byPlace.try_emplace(placement.placeOf(key.key.key), meanLoad.size()).first->second;
        for (std::size_t piece = 0; piece < meanLoad.size() && !key.staysHot && peakPerS > 0; ++piece) {
            const double load = key.load * (key.rates[piece][Read] + key.rates[piece][Write]) / peakPerS;
            loads[piece] += load;
            meanLoad[piece] += load / placement.shardCount();
        }
    }
    // Where most such keys are not listed, those that are crowd some shard by chance, and the others may even that out.
    const double overMean = listedOverOthers > 0 ? standsOutBy : 2 * standsOutBy;
    for (KeyTraffic& key : traffic.keys) {
        const std::vector<double>& loads = byPlace[placement.placeOf(key.key.key)];
        for (std::size_t piece = 0; piece < loads.size(); ++piece)
            key.staysHot =
                key.staysHot || loads[piece] >= std::max(meanLoad[piece] + heavyLoad / 2, overMean * meanLoad[piece]);
    }
}

template <typename Test>
void moveToBackground(MeasuredTraffic& traffic, Test isMoved) {
    const auto moved = std::stable_partition(traffic.keys.begin(), traffic.keys.end(), std::not_fn(isMoved));
    for (const KeyTraffic& key : std::span(moved, traffic.keys.end())) {
        FamilyTraffic& family = traffic.families[key.family];
        addRates(family.background, key.rates);
        ++family.keys;
        family.busiestPerS = std::max(family.busiestPerS, traffic.allPerS(key.rates));
        family.facts.add(key.facts);
    }
    traffic.keys.erase(moved, traffic.keys.end());
}

} // namespace

void chooseHotKeys(MeasuredTraffic& traffic, const Settings& settings, bool keepsAll, ImportNotes& notes) {
    measureLoads(traffic, settings);
    const auto heavy = std::ranges::count_if(traffic.keys, [](const KeyTraffic& key) { return key.load >= heavyLoad; });
    if (std::cmp_greater_equal(heavy, limits::importedKeys / 2) && hasUnlistedKeys(traffic))
        notes.insert(
            notes.begin(),
            fmt::format(
                "{} keys each take half a shard or more at their peak, and import follows only the busiest. Keys in "
                "the background may be as hot, so a fix must cover all keys like these, and not only the listed ones.",
                heavy));
    if (keepsAll || traffic.keys.empty())
        return;
    traffic.keys.front().staysHot = true;
    std::ranges::max_element(traffic.keys, {}, &KeyTraffic::load)->staysHot = true;
    std::ranges::max_element(traffic.keys, {}, [&](const KeyTraffic& key) {
        return static_cast<float>(traffic.allPerS(key.rates));
    })->staysHot = true;
    const double usualPerS = usualPeakPerS(traffic);
    for (KeyTraffic& key : traffic.keys)
        key.staysHot = key.staysHot || key.load >= heavyLoad ||
                       (key.load >= minHotLoad && peakPerSOf(key.rates) >= standsOutBy * usualPerS);
    // Stand-in names with the same hash tag crowd the same shard.
    moveToBackground(
        traffic, [&](const KeyTraffic& key) { return !key.staysHot && !traffic.families[key.family].hashTag.empty(); });
    keepCrowdedKeys(traffic, Planner(settings).plan()->layout().placement());
    moveToBackground(traffic, [](const KeyTraffic& key) { return !key.staysHot; });
}

void spreadShortLivedKeys(MeasuredTraffic& traffic, ImportNotes& notes) {
    constexpr double maxOverMean = 20;
    constexpr double minShortLived = 50;
    constexpr double nearlyAll = 0.9;
    const double lives = 30 * dayS / traffic.periodS.value_or(never);
    for (std::size_t number = 0; number < traffic.families.size() && lives > 1 && traffic.keyPeriods == 1; ++number) {
        FamilyTraffic& family = traffic.families[number];
        const double mostPerS = maxOverMean * traffic.allPerS(family.background) / std::max(family.keys, 1.0);
        if (isOneItem(family.family.workload.data) ||
            family.facts.shortLivedKeys < std::max(minShortLived, nearlyAll * family.keys) ||
            family.busiestPerS > mostPerS)
            continue;
        family.keys *= lives;
        // A key that stays in use must still grow. One with a few writes may be an order that is amended.
        constexpr double fewWrites = 10;
        const double lasting = family.facts.lastingWrites;
        const double writeShare = traffic.meanOf(family.background)[Write] / traffic.allPerS(family.background);
        family.busiestPerS =
            lasting > fewWrites ? std::min(family.busiestPerS, lasting / writeShare / traffic.periodS.value_or(1)) : 0;
        family.family.workload.timestampS = std::ceil(traffic.periodS.value_or(1));
        for (KeyTraffic& key : traffic.keys)
            key.key.timestamp = key.key.timestamp || (key.family == number && key.facts.shortLivedKeys > 0 &&
                                                      traffic.allPerS(key.rates) <= mostPerS);
        notes.push_back(
            fmt::format("New keys keep coming under {}, and each gets few requests. The background has as "
                        "many as 30 days would bring, so that only those which stay in use grow without end.",
                        cited(family.family.workload.keyPrefix + "*")));
    }
}

void chooseSalted(MeasuredTraffic& traffic, const Measurement& measurement, ImportNotes& notes) {
    const auto heaviest = std::ranges::max_element(traffic.keys, {}, &KeyTraffic::load);
    for (KeyTraffic& key : traffic.keys)
        key.key.salted = &key == &*heaviest || key.load >= heavyLoad;
    const std::string usual = Salt().separator;
    if (measurement.saltSeparator.size() <= usual.size() ||
        traffic.families.front().family.mitigations.salt.separator != usual)
        return;
    for (FamilyTraffic& family : traffic.families)
        family.family.mitigations.salt.separator = measurement.saltSeparator;
    notes.push_back(fmt::format("Some keys are another key's name with {} and a number. A salt must not write to "
                                "those, so its separator is {}.",
                                cited(usual), cited(measurement.saltSeparator)));
}

} // namespace hotlab
