#include "model/advice/price.h"

#include "model/results/bill.h"
#include "model/results/totals.h"
#include "model/systems/system.h"

#include <algorithm>
#include <cmath>

namespace hotlab {

Price priceOf(const Run& run, Span span) {
    Price price{.isBilledByUnit = isBilledByUnit(run.scenario.start.cluster.kind),
                .usdPerMonth = billOf(run, span).usd};
    for (const Frame& frame : run.framesIn(span)) {
        const Tally& tally = *frame.tally;
        for (const TrafficTally& traffic : tally.traffic) {
            const Sums<OfTraffic>& sums = traffic.sums;
            price.fanOut = std::max(price.fanOut, sums[OfTraffic::FanOut] / tally.seconds);
            price.refusedShare =
                std::max(price.refusedShare, shareOf(sums[OfTraffic::Refused],
                                                     sums(OfTraffic::Asked, Read) + sums(OfTraffic::Asked, Write)));
        }
        price.stalenessS = std::max(price.stalenessS, frame.snapshot.stalenessS);
        price.writesAtRisk = std::max(price.writesAtRisk, tally.cluster[OfCluster::Unflushed] / tally.seconds);
        price.losesOrder = price.losesOrder || !frame.snapshot.keepsOrder;
        if (const Tier& table = frame.snapshot.plan->table(); !price.isBilledByUnit)
            price.shards = std::max<double>(price.shards, table.servers() * table.copies.readReplicas);
    }
    return price;
}

Price priceOf(const Run& run, Span span, const Settings& before) {
    Price price = priceOf(run, span);
    const Cluster& after = run.scenario.start.cluster;
    // Assumed: each unit that pre-warming adds costs what it would for one hour if it were provisioned.
    if (after.warmWriteUnits > before.cluster.warmWriteUnits) {
        const double hadUnits = Planner(before).plan()->layout().shardCount() * systemOf(after.kind).warmUnitsForAShard;
        price.usdOnce = std::max(0.0, after.warmWriteUnits - hadUnits) * after.prices.wcuHourUsd;
    }
    price.raisesQuota = after.quotaUnits > before.cluster.quotaUnits;
    return price;
}

bool isWithin(const Price& price, const Bounds& bounds) {
    const auto under = [](double value, const std::optional<double>& bound) {
        return value <= bound.value_or(never) * 1.001;
    };
    return under(price.fanOut, bounds.fanOut) && under(price.stalenessS, bounds.stalenessS) &&
           under(price.writesAtRisk, bounds.writesAtRisk) && under(price.usdPerMonth, bounds.usdPerMonth) &&
           under(price.shards, bounds.shards) && !(price.losesOrder && bounds.keepOrder);
}

double harshnessOf(const Price& price, const Price& before, const Settings& settings) {
    constexpr double smallFeeUsd = 3; // about what doubling a new table's partitions costs
    const auto doublings = [](double is, double was) { return is > 0 && was > 0 ? std::log2(is / was) : 0; };
    const auto isSaltedLog = [](const Source& key) {
        return key.isSalted() && key.mitigations().salt.n > 1 && key.data() == Data::Log;
    };
    const bool orderMatters =
        std::ranges::any_of(sourcesOf(settings), isSaltedLog) || systemOf(settings.cluster.kind).isAStream;
    double indexDoublings = 0;
    for (const GlobalIndex& index : settings.cluster.indexes)
        indexDoublings += std::log2(index.saltN);
    return 0.5 * doublings(price.fanOut, before.fanOut) + 0.25 * indexDoublings +
           2 * doublings(price.shards, before.shards) + 0.5 * doublings(price.usdPerMonth, before.usdPerMonth) +
           0.4 * std::log2(1 + price.usdOnce / smallFeeUsd) + (price.raisesQuota ? 1 : 0) +
           std::log10((0.1 + price.stalenessS) / (0.1 + before.stalenessS)) +
           (price.writesAtRisk > 1.01 * before.writesAtRisk ? 1.5 + 0.25 * std::log10(1 + price.writesAtRisk) : 0) +
           (price.losesOrder && !before.losesOrder && orderMatters ? 1.5 : 0) +
           10 * std::max(0.0, price.refusedShare - before.refusedShare);
}

} // namespace hotlab
