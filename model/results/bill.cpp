#include "model/results/bill.h"

#include "model/results/totals.h"

namespace hotlab {

Bill billOf(const Run& run, Span span) {
    const std::span<const Frame> frames = run.framesIn(span);
    const Plan& plan = *frames.back().snapshot.plan;
    if (!plan.tariff)
        return {};
    Sums<OfCluster> sums;
    double seconds = 0;
    for (const Frame& frame : frames) {
        const double part = partCovered(frame, span);
        sums.add(frame.tally.cluster, part);
        seconds += frame.tally.seconds * part;
    }
    const std::array<Peak, GaugeCount> peaks = gaugePeaksOf(frames);
    Bill bill{sums[OfCluster::UsdPerMonth] / seconds};
    for (std::size_t meter = 0; meter < MeterCount; ++meter) {
        bill.onDemandUsd += sums(OfCluster::Units, meter) / seconds * plan.tariff->ofUse[meter];
        if (const Resource* limit = plan.limitOf(meter))
            bill.provisionedUsd +=
                peaks[TableReadLoad + meter].firstLoad * limit->perS * plan.tariff->ofCapacity[meter];
    }
    if (plan.tariff->provisionedUsd)
        bill.provisionedUsd = bill.usd;
    return bill;
}

} // namespace hotlab
