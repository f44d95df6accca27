#include "model/import/measured_traffic.h"

#include "model/systems/system.h"

#include <algorithm>

namespace hotlab {
namespace {

/// Salting makes every read of a key ask N names, so a key is salted only from this share of one shard's limit. Such a
/// key is also hot however many others are like it.
constexpr double heavyLoad = 0.5;
/// At ten times the traffic, a key below this load is still not heavy.
constexpr double leastHotLoad = heavyLoad / 10;
/// A key stands out if its peak is this many times that of the usual key.
constexpr double standsOutBy = 1.5;
/// Fewer keys than this make no background to stand out from.
constexpr std::size_t fewestForABackground = 20;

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
                settings.families[family].workload.hotKeys.push_back(key.key);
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

/// The peak of the median listed key. If the file has no other keys, a key with a spike of its own is like none in the
/// background, so the peak is that of a key which follows the total.
double usualPeakPerS(const MeasuredTraffic& traffic) {
    if (traffic.keys.size() < fewestForABackground)
        return 0;
    const bool hasOthers =
        std::ranges::any_of(traffic.families, [](const FamilyTraffic& family) { return family.keys > 0; });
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

} // namespace

void chooseHotKeys(MeasuredTraffic& traffic, Settings settings, bool keepsAll) {
    measureLoads(traffic, std::move(settings));
    if (keepsAll || traffic.keys.empty())
        return;
    traffic.keys.front().isNeeded = true;
    std::ranges::max_element(traffic.keys, {}, &KeyTraffic::load)->isNeeded = true;
    std::ranges::max_element(traffic.keys, {}, [&](const KeyTraffic& key) {
        return static_cast<float>(traffic.allPerS(key.rates));
    })->isNeeded = true;
    const double usualPerS = usualPeakPerS(traffic);
    const auto isHot = [&](const KeyTraffic& key) {
        return key.isNeeded || key.load >= heavyLoad ||
               (key.load >= leastHotLoad && peakPerSOf(key.rates) >= standsOutBy * usualPerS);
    };
    const auto cold = std::ranges::stable_partition(traffic.keys, isHot);
    for (const KeyTraffic& key : cold) {
        FamilyTraffic& family = traffic.families[key.family];
        addRates(family.background, key.rates);
        ++family.keys;
        family.busiestPerS = std::max(family.busiestPerS, traffic.allPerS(key.rates));
        family.facts.add(key.facts);
    }
    traffic.keys.erase(cold.begin(), cold.end());
}

void chooseSalted(MeasuredTraffic& traffic) {
    const auto heaviest = std::ranges::max_element(traffic.keys, {}, &KeyTraffic::load);
    for (KeyTraffic& key : traffic.keys)
        key.key.salted = &key == &*heaviest || key.load >= heavyLoad;
}

} // namespace hotlab
