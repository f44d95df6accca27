#include "model/events/token_buckets.h"

namespace hotlab::events {

void TokenBuckets::configure() {
    for (const Op op : bothOps)
        limits_[op] = limitsOf(world_->plan(), Table, op, std::move(limits_[op]), world_->nowS);
    indexLimits_ = world_->plan().index()
                       ? limitsOf(world_->plan(), Index, Write, std::move(indexLimits_), world_->nowS)
                       : std::vector<Limit>();
    spread_.untilS = 0;
    queries_.configure();
}

void TokenBuckets::setTableBanks(PerOp<double> shares) {
    for (const Op op : bothOps)
        for (Limit& limit : limits_[op])
            if (limit.resource.scope == Scope::Table)
                limit.at(0, world_->nowS).spent = (1 - shares[op]) * limit.size;
}

Outcome TokenBuckets::serve(int shard, const Ask& ask) {
    const Op op = ask.op;
    const double work = ask.operation.work;
    const double nowS = world_->nowS;
    Tally& tally = world_->counts.tally();
    const Limit* refusing = nullptr;
    for (Limit& limit : limits_[op]) {
        if (limit.refuses(shard, nowS) && refusing == nullptr)
            refusing = &limit;
        if (limit.resource.scope == Scope::Table)
            addLoad(tally.tableLimits[op], work / limit.perS, ask.isRetry);
    }
    if (refusing == nullptr && op == Write && !indexLimits_.empty() && ask.operation.indexWork > 0)
        refusing = writeIndex(ask.operation.indexWork, ask.isRetry);
    if (refusing) {
        tally.noteRefusals({refusing->resource.refusal, refusing->tier, refusing->resource.scope, 1, op});
    } else {
        for (Limit& limit : limits_[op])
            limit.at(shard, nowS).spent += limit.resource.dimension == Dimension::Bytes ? ask.operation.bytes : work;
        tally.cluster(OfCluster::Units, op) += work;
        ++tally.cluster[OfCluster::Served];
    }
    return {refusing == nullptr, nowS + world_->plan().baseLatencyS};
}

/// Returns the limit that refuses the write, if one does.
const Limit* TokenBuckets::writeIndex(double work, bool isRetry) {
    const double nowS = world_->nowS;
    if (nowS >= spread_.untilS - instantS) {
        spread_ = spreadOf(*world_->plan().index(), nowS);
        indexShards_ = {spread_.shares.begin(), spread_.shares.end()};
    }
    const int shard = world_->draws.from(indexShards_);
    Limit& own = indexLimits_.front();
    Limit& whole = indexLimits_.back();
    Tally& tally = world_->counts.tally();
    tally.indexShards[Write].resize(own.buckets.size());
    addLoad(tally.indexShards[Write][shard], work / own.perS, isRetry);
    addLoad(tally.tableLimits[IndexWrite], work / whole.perS, isRetry);
    if (nowS < indexBehindUntilS_)
        return &own;
    if (whole.refuses(shard, nowS))
        return &whole;
    whole.at(shard, nowS).spent += work;
    indexBehindUntilS_ = nowS + ((own.at(shard, nowS).spent += work) - own.size) / own.perS;
    tally.cluster(OfCluster::Units, IndexWrite) += work;
    return nullptr;
}

Stocks TokenBuckets::complete(Tally& tally) {
    Stocks stocks{.bankShare = queries_.complete(tally)};
    for (const std::vector<Limit>& limits :
         {std::cref(limits_[Read]), std::cref(limits_[Write]), std::cref(indexLimits_)})
        for (const Limit& limit : limits)
            stocks.bankShare = std::min(stocks.bankShare, limit.bankShare(world_->nowS));
    if (!indexLimits_.empty())
        tally.indexShards[Write].resize(indexLimits_.front().buckets.size());
    return stocks;
}

void TokenBuckets::noteUsage(const Tally& tally, Usage& usage) {
    for (const Op op : bothOps) {
        if (limits_[op].empty())
            continue;
        Limit& own = limits_[op].front();
        own.noteAtLimit(usage.span, usage.tiers[Table].atLimit);
        const double limitPerS = world_->plan().table().limitPerS(op);
        double units = 0;
        double variance = 0;
        for (const Sums<OfShard>& shard : tally.shards) {
            units += std::min(shard(OfShard::Load, op) * limitPerS, own.perS * tally.seconds);
            variance += shard(OfShard::Variance, op) * limitPerS * limitPerS;
        }
        usage.tiers[Table].sustainedPerS[op] =
            (std::min(units, tally.cluster(OfCluster::Units, op)) - chanceDeviations * std::sqrt(variance)) /
            tally.seconds;
    }
    if (!indexLimits_.empty())
        indexLimits_.front().noteAtLimit(usage.span, usage.tiers[Index].atLimit);
    queries_.noteUsage(usage);
    for (std::size_t meter = 0; meter < MeterCount; ++meter)
        usage.tiers[tierOfMeter(meter)].consumedPerS[opOfMeter(meter)] =
            tally.cluster(OfCluster::Units, meter) / tally.seconds;
}

} // namespace hotlab::events
