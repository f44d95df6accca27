#include "tests/reference/shards.h"

#include <algorithm>
#include <cmath>

namespace hotlab::reference {
namespace {

constexpr PerOp<double> ceilingUnitsPerS{3000, 1000};

double unitsOf(Op op, int itemBytes, bool strongReads) {
    return op == Write ? std::ceil(itemBytes / 1024.0) : std::ceil(itemBytes / 4096.0) / (strongReads ? 1 : 2);
}

double tableUnitsPerS(const Cluster& cluster, Op op) {
    if (cluster.billing == Billing::Provisioned)
        return op == Read ? cluster.rcu : cluster.wcu;
    return cluster.maxOnDemandUnits > 0 ? std::min(cluster.maxOnDemandUnits, cluster.quotaUnits) : cluster.quotaUnits;
}

} // namespace

Service Servers::serve(int shard, int copy, double costOps) {
    const Cluster& cluster = world_->settings.cluster;
    const double nowS = world_->nowS();
    const double meanS = costOps / cluster.shardOpsPerS;
    double& freeAtS = freeAtS_[static_cast<std::size_t>(shard)][static_cast<std::size_t>(copy)];
    const double startS = std::max(nowS, freeAtS);
    if (cluster.kind != Kind::Kafka && startS - nowS > cluster.timeoutMs / 1e3)
        return {{false, nowS + cluster.timeoutMs / 1e3}, meanS, meanS};
    freeAtS = startS + world_->exponential(meanS);
    if (const double endS = world_->tally.span.toS; copy == 0 && nowS < endS && startS > endS)
        ++world_->tally.backlog;
    return {{true, freeAtS + cluster.baseLatencyMs / 1e3}, meanS, meanS};
}

bool Allowance::has(double amount, double nowS, double perS, double depth) {
    left_ = std::min(std::max(depth, amount), left_ + perS * (nowS - toppedUpS_));
    toppedUpS_ = nowS;
    return left_ >= amount;
}

Service Table::serve(int partition, Op op, int itemBytes) {
    const Cluster& cluster = world_->settings.cluster;
    const double nowS = world_->nowS();
    const double units = unitsOf(op, itemBytes, cluster.strongReads);
    const bool provisioned = cluster.billing == Billing::Provisioned;
    const bool equalShares = provisioned && !cluster.adaptive;
    const double tablePerS = tableUnitsPerS(cluster, op);
    const double budgetPerS = equalShares ? tablePerS / static_cast<double>(partitions_.size()) : tablePerS;
    const double bankS = provisioned ? std::max(1.0, cluster.burstS) : 1;

    Partition& limits = partitions_[static_cast<std::size_t>(partition)];
    Allowance& budget = equalShares ? limits.equalShare[op] : table_[op];
    const bool underCeiling = limits.ceiling[op].has(units, nowS, ceilingUnitsPerS[op], ceilingUnitsPerS[op]);
    const bool ok = underCeiling && budget.has(units, nowS, budgetPerS, budgetPerS * bankS);
    if (ok) {
        limits.ceiling[op].take(units);
        budget.take(units);
    }
    if (Tally& tally = world_->tally; tally.covers(nowS)) {
        tally.units[op] += ok ? units : 0;
        tally.tableBusyS[op] += units / tablePerS;
    }
    const double limitPerS = equalShares ? std::min(budgetPerS, ceilingUnitsPerS[op]) : ceilingUnitsPerS[op];
    return {{ok, nowS + cluster.baseLatencyMs / 1e3},
            units / limitPerS,
            ok || !underCeiling ? units / ceilingUnitsPerS[op] : 0};
}

} // namespace hotlab::reference
