#include "model/results/bill.h"

#include "model/results/totals.h"
#include "model/scenario/timeline.h"
#include "model/systems/system.h"

namespace hotlab {
namespace {

/// The limits that were in effect during one frame.
struct FrameLimits {
    std::vector<double> lowestPerS; // 0 where a meter had none
    std::vector<double> highestPerS;
    bool isPrepaid = true; // throughout

    void add(const Plan& plan) {
        isPrepaid = isPrepaid && plan.table().overallLimit().isPrepaid;
        lowestPerS.resize(plan.meters());
        highestPerS.resize(plan.meters());
        for (std::size_t meter = 0; meter < plan.meters(); ++meter)
            if (const Resource* limit = plan.limitOf(meter)) {
                lowestPerS[meter] = lowestPerS[meter] > 0 ? std::min(lowestPerS[meter], limit->perS) : limit->perS;
                highestPerS[meter] = std::max(highestPerS[meter], limit->perS);
            }
    }
};

/// A frame keeps only its last plan, so the plans that came and went within it are compiled again.
std::vector<FrameLimits> limitsDuring(const Run& run, std::span<const Frame> frames) {
    Timeline timeline(run.scenario);
    Plan asSet = compilePlan(timeline.settings());
    const auto advanceTo = [&](double timeS) {
        if (timeline.advanceTo(timeS))
            asSet = compilePlan(timeline.settings());
    };
    const auto nextS = [&] { return std::min(timeline.nextChangeS(), timeline.nextRampEndS()); };
    std::vector<FrameLimits> all;
    for (const Frame& frame : frames) {
        FrameLimits& limits = all.emplace_back();
        advanceTo(frame.span.fromS + instantS);
        // Auto scaling may have raised a provisioned capacity above its setting.
        const Plan& before = &frame == run.frames.data() ? asSet : *std::prev(&frame)->snapshot.plan;
        limits.add(asSet.table().overallLimit().isPrepaid && before.table().overallLimit().isPrepaid ? before : asSet);
        while (nextS() < frame.span.toS - instantS) {
            advanceTo(nextS());
            limits.add(asSet);
        }
        limits.add(*frame.snapshot.plan);
    }
    return all;
}

/// A frame with only its gauges, in units a second. Where a limit changed within the frame, the gauge may be a share of
/// any of its values: the lowest never overstates the units, and no fewer were asked for than were consumed.
Frame gaugesInUnits(const Frame& frame, const FrameLimits& limits) {
    Frame inUnits;
    inUnits.span = frame.span;
    inUnits.gauges.resize(frame.gauges.size());
    for (std::size_t meter = 0; meter < limits.lowestPerS.size(); ++meter) {
        const Level& share = frame.gauges[firstMeterGauge + meter];
        const double perS = limits.lowestPerS[meter];
        const double leastPerS =
            perS < limits.highestPerS[meter]
                ? frame.tally->tiers[tierOfMeter(meter)].units[opOfMeter(meter)] / frame.tally->seconds
                : 0;
        inUnits.gauges[firstMeterGauge + meter] = {static_cast<float>(std::max(share.peak * perS, leastPerS)),
                                                   static_cast<float>(std::max(share.firstPeak * perS, leastPerS)),
                                                   static_cast<float>(share.variance * perS * perS)};
    }
    return inUnits;
}

} // namespace

Bill billOf(const Run& run, Span span) {
    const Cluster& cluster = run.scenario.start.cluster;
    if (!isBilledByUnit(cluster.kind))
        return {};
    const std::span<const Frame> frames = run.framesIn(span);
    const std::vector<FrameLimits> limits = limitsDuring(run, frames);
    double seconds = 0;
    for (const Frame& frame : frames)
        seconds += frame.tally->seconds * partCovered(frame, span);
    UnitUse units{.isAlwaysPrepaid = std::ranges::all_of(limits, &FrameLimits::isPrepaid)};
    std::vector<Frame> inUnits;
    inUnits.reserve(frames.size());
    for (const Frame& frame : frames) {
        const double weight = partCovered(frame, span) / seconds;
        for (const Op op : bothOps) {
            units.metered[op] += frame.tally->cluster(OfCluster::MeteredUnits, op) * weight;
            units.prepaid[op] += frame.tally->cluster(OfCluster::PrepaidUnits, op) * weight;
            for (const TierTally& tier : frame.tally->tiers)
                units.consumed[op] += tier.units[op] * weight;
        }
        const FrameLimits& its = limits[inUnits.size()];
        for (std::size_t meter = 0; meter < its.lowestPerS.size(); ++meter) {
            const Sums<OfLimit>& use = frame.tally->tiers[tierOfMeter(meter)].whole[opOfMeter(meter)];
            units.asked[opOfMeter(meter)] +=
                (use[OfLimit::Load] - use[OfLimit::RetriedLoad]) * its.lowestPerS[meter] * weight;
        }
        inUnits.push_back(gaugesInUnits(frame, its));
    }
    const std::vector<Peak> peaks = gaugePeaksOf(inUnits);
    for (std::size_t meter = 0; firstMeterGauge + meter < peaks.size(); ++meter)
        units.peak[opOfMeter(meter)] += peaks[firstMeterGauge + meter].firstLoad;
    return systemOf(cluster.kind).bill(cluster, units);
}

} // namespace hotlab
