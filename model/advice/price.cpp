#include "model/advice/price.h"

#include "model/results/bill.h"
#include "model/results/totals.h"
#include "model/systems/system.h"
#include "model/traffic/salt.h"

#include <algorithm>
#include <cmath>

namespace hotlab {

namespace {

constexpr double pointsOfADoubledCost = 2;

double doublings(double is, double was) {
    return is > 0 && was > 0 ? std::log2(is / was) : 0;
}

double pointsOfAFamily(const Family& from, const Family& to) {
    const auto pointsIn = [](const Family& family) {
        const auto& [salt, bucket, cache, flush] = family.mitigations;
        return (salt.choice == SaltChoice::Copies && salt.n > 1 ? 1 + 0.5 * std::log2(salt.n) : 0) +
               (cache.warmUpS > 0 ? 1 : 0) + (flush.overwrites && flush.intervalS > 0 ? 0.5 : 0) +
               (std::ranges::any_of(family.workload.hotKeys, &HotKey::dedicatedShards) ? 1 : 0);
    };
    return std::max(0.0, pointsIn(to) - pointsIn(from)) + (leavesDataBehind(from, to) ? 1 : 0);
}

/// Of the costs that no figure of a run shows.
double pointsOfSettings(const Settings& from, const Settings& to) {
    const Cluster& was = from.cluster;
    const Cluster& is = to.cluster;
    double points = 0.5 * doublings(is.pool, was.pool);
    if (systemOf(is.kind).isAStream)
        points += is.consumers > 0 ? 0.5 * doublings(is.shards, was.shards) : 0;
    else if (was.shards == 1 && is.shards > 1)
        points += 1.5;
    for (std::size_t index = 0; index < is.indexes.size(); ++index)
        points += 0.25 * doublings(is.indexes[index].saltN, was.indexes[index].saltN);
    for (std::size_t family = 0; family < to.families.size(); ++family)
        points += pointsOfAFamily(from.families[family], to.families[family]);
    return points;
}

} // namespace

Price priceOf(const Run& run, Span span) {
    const Bill bill = billOf(run, span);
    Price price{.isBilledByUnit = isBilledByUnit(run.scenario.start.cluster.kind),
                .usdPerMonth = bill.usd,
                .servedUsdPerMonth = bill.servedUsd};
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
    if (const auto feeUsd = systemOf(after.kind).feeUsd)
        price.usdOnce = feeUsd(before.cluster, after);
    price.raisesQuota = after.quotaUnits > before.cluster.quotaUnits;
    return price;
}

double shareOfBounds(const Price& price, const Bounds& bounds) {
    const auto share = [](double value, const std::optional<double>& bound) {
        return bound && value > 0 ? value / *bound : 0;
    };
    return std::max({share(price.fanOut, bounds.fanOut), share(price.stalenessS, bounds.stalenessS),
                     share(price.writesAtRisk, bounds.writesAtRisk), share(price.usdPerMonth, bounds.usdPerMonth),
                     share(price.shards, bounds.shards), price.losesOrder && bounds.keepOrder ? never : 0});
}

bool isWithin(const Price& price, const Bounds& bounds) {
    return shareOfBounds(price, bounds) <= 1.001;
}

bool orderMatters(const Settings& settings) {
    return systemOf(settings.cluster.kind).isAStream || std::ranges::any_of(sourcesOf(settings), [](const Source& key) {
               return key.isSalted() && key.mitigations().salt.n > 1 && !keepsOrder(key.mitigations().salt) &&
                      key.data() != Data::Counter && key.data() != Data::Collection;
           });
}

bool leavesDataBehind(const Family& from, const Family& to) {
    const Salt& was = from.mitigations.salt;
    const Salt& is = to.mitigations.salt;
    if (was.n == 1 || was.choice == SaltChoice::Copies)
        return false;
    const auto keepsItsNames = [&](const HotKey& before, const HotKey& after) {
        return before.salted == after.salted || (after.salted && is.keepsOldName);
    };
    // A read that works out its salt finds an older entry under another.
    const bool missesByAttribute =
        is.choice == SaltChoice::Attribute && is.pointReadShare > 0 && is.n != was.n &&
        (to.workload.data == Data::Log || std::ranges::count(to.workload.hotKeys, OwnData::Log, &HotKey::data) > 0);
    return is.n < was.n || is.position != was.position || missesByAttribute || is.topKeys < was.topKeys ||
           (is.topKeys > was.topKeys && !is.keepsOldName) ||
           !std::ranges::equal(from.workload.hotKeys, to.workload.hotKeys, keepsItsNames);
}

double pointsOfTheBill(const Price& price, const Price& before) {
    constexpr double pettyUsd = 100; // a bill of a few dollars may double unnoticed
    return pointsOfADoubledCost * std::log2((pettyUsd + price.usdPerMonth) / (pettyUsd + before.servedUsdPerMonth));
}

double pointsOf(const Price& price, const Price& before, const Settings& from, const Settings& to) {
    constexpr double smallFeeUsd = 3; // about what doubling a new table's partitions costs
    const double ofFanOut = systemOf(to.cluster.kind).isAStream ? 0.1 : 0.5; // nothing reads a stream by key
    return ofFanOut * doublings(price.fanOut, before.fanOut) + pointsOfSettings(from, to) +
           pointsOfADoubledCost * doublings(price.shards, before.shards) + pointsOfTheBill(price, before) +
           0.4 * std::log2(1 + price.usdOnce / smallFeeUsd) + (price.raisesQuota ? 1 : 0) +
           std::log10((0.1 + price.stalenessS) / (0.1 + before.stalenessS)) +
           (price.writesAtRisk > 1.01 * before.writesAtRisk ? pointsOfARisk + 0.25 * std::log10(1 + price.writesAtRisk)
                                                            : 0) +
           (price.losesOrder && !before.losesOrder && orderMatters(to) ? 1.5 : 0) +
           10 * std::max(0.0, price.refusedShare - before.refusedShare);
}

} // namespace hotlab
