#include "model/events/token_buckets.h"

namespace hotlab::events {

void TokenBuckets::configure() {
    for (const Op op : bothOps)
        limits_[op] = limitsOf(world_->plan(), tier_, op, std::move(limits_[op]), world_->nowS);
}

void TokenBuckets::setTableBanks(PerOp<double> shares) {
    for (const Op op : bothOps)
        for (Limit& limit : limits_[op])
            if (limit.resource.scope == Scope::Table)
                limit.at(0, world_->nowS).spent = (1 - shares[op]) * limit.size;
}

const Limit* TokenBuckets::offer(int shard, const Ask& ask) {
    const Limit* refusing = nullptr;
    for (Limit& limit : limits_[ask.op]) {
        if (limit.refuses(shard, world_->nowS) && refusing == nullptr)
            refusing = &limit;
        if (limit.resource.scope == Scope::Table)
            addLoad(world_->counts.tally().tiers[tier_].whole[ask.op], ask.charge.work / limit.perS, ask.isRetry);
    }
    return refusing;
}

const Limit* TokenBuckets::offerInBackground(int shard, const Ask& ask) {
    const Limit* refusing = offer(shard, ask);
    return world_->nowS < fullUntilS_ ? &limits_[Write].front() : refusing;
}

void TokenBuckets::spend(int shard, const Ask& ask) {
    const double nowS = world_->nowS;
    for (Limit& limit : limits_[ask.op]) {
        double& spent = limit.at(shard, nowS).spent;
        spent += limit.resource.dimension == Dimension::Bytes ? ask.charge.bytes : ask.charge.work;
        if (ask.op == Write && limit.resource.scope == Scope::Shard)
            fullUntilS_ = nowS + (spent - limit.size) / limit.perS;
    }
    world_->counts.tally().tiers[tier_].units[ask.op] += ask.charge.work;
}

Stocks TokenBuckets::complete(Tally& /*tally*/) {
    Stocks stocks;
    for (const std::vector<Limit>& limits : limits_)
        for (const Limit& limit : limits)
            stocks.bankShare = std::min(stocks.bankShare, limit.bankShare(world_->nowS));
    return stocks;
}

void TokenBuckets::noteUsage(Tally& tally, Span span, TierUsage& usage) {
    const TierTally& counted = tally.tiers[tier_];
    for (const Op op : bothOps) {
        if (limits_[op].empty())
            continue;
        Limit& own = limits_[op].front();
        own.noteAtLimit(span, usage.atLimit);
        const double limitPerS = world_->plan().tiers[tier_].limitPerS(op);
        double units = 0;
        double variance = 0;
        for (const Sums<OfShard>& shard : counted.shards) {
            units += std::min(shard(OfShard::Load, op) * limitPerS, own.perS * tally.seconds);
            variance += shard(OfShard::Variance, op) * limitPerS * limitPerS;
        }
        usage.consumedPerS[op] = counted.units[op] / tally.seconds;
        usage.sustainedPerS[op] =
            (std::min(units, counted.units[op]) - chanceDeviations * std::sqrt(variance)) / tally.seconds;
    }
}

} // namespace hotlab::events
