#include "model/results/bill.h"

#include "model/results/totals.h"
#include "model/scenario/timeline.h"
#include "model/systems/system.h"

namespace hotlab {
namespace {

/// The limits that were in effect during one frame.
struct FrameLimits {
    std::array<double, MeterCount> lowestPerS{}; // 0 where a meter had none
    std::array<double, MeterCount> highestPerS{};
    bool provisioned = true; // throughout

    void add(const Plan& plan) {
        provisioned = provisioned && plan.isProvisioned();
        for (std::size_t meter = 0; meter < MeterCount; ++meter)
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
        limits.add(asSet.isProvisioned() && before.isProvisioned() ? before : asSet);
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
    for (std::size_t meter = 0; meter < MeterCount; ++meter) {
        const Level& share = frame.gauges[TableReadLoad + meter];
        const double perS = limits.lowestPerS[meter];
        const double leastPerS =
            perS < limits.highestPerS[meter] ? frame.tally.cluster(OfCluster::Units, meter) / frame.tally.seconds : 0;
        inUnits.gauges[TableReadLoad + meter] = {static_cast<float>(std::max(share.peak * perS, leastPerS)),
                                                 static_cast<float>(std::max(share.firstPeak * perS, leastPerS)),
                                                 static_cast<float>(share.variance * perS * perS)};
    }
    return inUnits;
}

} // namespace

Bill billOf(const Run& run, Span span) {
    const std::span<const Frame> frames = run.framesIn(span);
    const std::optional<Tariff>& tariff = frames.back().snapshot.plan->tariff;
    if (!tariff)
        return {};
    Sums<OfCluster> sums;
    double seconds = 0;
    const std::vector<FrameLimits> limits = limitsDuring(run, frames);
    std::vector<Frame> inUnits;
    inUnits.reserve(frames.size());
    for (const Frame& frame : frames) {
        const double part = partCovered(frame, span);
        sums.add(frame.tally.cluster, part);
        seconds += frame.tally.seconds * part;
        inUnits.push_back(gaugesInUnits(frame, limits[inUnits.size()]));
    }
    const std::array<Peak, GaugeCount> peaks = gaugePeaksOf(inUnits);
    Bill bill{sums[OfCluster::UsdPerMonth] / seconds};
    for (std::size_t meter = 0; meter < MeterCount; ++meter) {
        bill.onDemandUsd += sums(OfCluster::Units, meter) / seconds * tariff->ofUse[meter];
        bill.provisionedUsd += peaks[TableReadLoad + meter].firstLoad * tariff->ofCapacity[meter];
    }
    if (std::ranges::all_of(limits, &FrameLimits::provisioned))
        bill.provisionedUsd = bill.usd;
    return bill;
}

} // namespace hotlab
