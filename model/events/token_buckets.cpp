#include "model/events/token_buckets.h"

namespace hotlab::events {
namespace {

void addLoad(Sums<OfLimit>& sums, double load, bool isRetry) {
    sums[OfLimit::Load] += load;
    sums[OfLimit::RetriedLoad] += isRetry ? load : 0;
    sums[OfLimit::Variance] += load * load;
}

} // namespace

TokenBuckets::Bucket& TokenBuckets::Limit::at(int shard, double nowS) {
    Bucket& bucket = buckets[resource.scope == Scope::Table ? 0 : shard];
    bucket.spent = std::max(0.0, bucket.spent - perS * (nowS - std::exchange(bucket.atS, nowS)));
    bucket.lastFullS = bucket.spent == 0 ? nowS : bucket.lastFullS;
    return bucket;
}

std::vector<TokenBuckets::Limit> TokenBuckets::limitsOf(TierIndex tierIndex, Op op, std::vector<Limit> before) const {
    const Tier& tier = world_->plan().tiers[tierIndex];
    std::vector<Limit> limits;
    for (const Resource& resource : tier.resources) {
        if (!resource.counts(op))
            continue;
        Limit& limit = limits.emplace_back(
            Limit{resource, tierIndex, tier.perSOf(resource), tier.perSOf(resource) * resource.burstS, {}});
        const auto same =
            std::ranges::find(before, resource.scope, [](const Limit& old) { return old.resource.scope; });
        for (int shard = 0; same != before.end() && shard < std::ssize(same->buckets); ++shard) {
            Bucket& bucket = limit.buckets.emplace_back(same->at(shard, world_->nowS));
            const double owed = std::max(0.0, bucket.spent - same->size);
            bucket.spent = std::min(bucket.spent, limit.size + owed);
        }
        limit.buckets.resize(resource.scope == Scope::Table ? 1 : tier.layout->shardCount());
    }
    std::ranges::stable_sort(limits, {}, [](const Limit& limit) { return limit.resource.scope; });
    return limits;
}

void TokenBuckets::configure() {
    for (const Op op : bothOps)
        limits_[op] = limitsOf(Table, op, std::move(limits_[op]));
    indexLimits_ = world_->plan().index() ? limitsOf(Index, Write, std::move(indexLimits_)) : std::vector<Limit>();
    spread_.untilS = 0;
}

Outcome TokenBuckets::serve(int shard, Op op, double work, bool isRetry) {
    const double nowS = world_->nowS;
    Tally& tally = world_->counts.tally();
    const Limit* refusing = nullptr;
    for (Limit& limit : limits_[op]) {
        if (limit.at(shard, nowS).spent >= limit.size && !refusing)
            refusing = &limit;
        if (limit.resource.scope == Scope::Table)
            addLoad(tally.tableLimits[op], work / limit.perS, isRetry);
    }
    if (refusing == nullptr && op == Write && !indexLimits_.empty())
        refusing = writeIndex(work, isRetry);
    if (refusing) {
        tally.noteRefusals({refusing->resource.refusal, refusing->tier, refusing->resource.scope, 1});
    } else {
        for (Limit& limit : limits_[op])
            limit.at(shard, nowS).spent += work;
        tally.cluster(OfCluster::Units, op) += work;
        ++tally.cluster[OfCluster::Served];
    }
    return {refusing == nullptr, nowS + world_->plan().baseLatencyS};
}

/// Returns the limit that refuses the write, if one does.
const TokenBuckets::Limit* TokenBuckets::writeIndex(double work, bool isRetry) {
    const double nowS = world_->nowS;
    if (nowS >= spread_.untilS - instantS) {
        spread_ = spreadOf(*world_->plan().index(), nowS);
        indexShards_ = {spread_.shares.begin(), spread_.shares.end()};
    }
    const int shard = world_->draws.from(indexShards_);
    Limit& own = indexLimits_.front();
    Limit& whole = indexLimits_.back();
    Tally& tally = world_->counts.tally();
    tally.indexShards.resize(own.buckets.size());
    addLoad(tally.indexShards[shard], work / own.perS, isRetry);
    addLoad(tally.tableLimits[IndexWrite], work / whole.perS, isRetry);
    if (nowS < indexBehindUntilS_)
        return &own;
    if (whole.at(shard, nowS).spent >= whole.size)
        return &whole;
    whole.at(shard, nowS).spent += work;
    indexBehindUntilS_ = nowS + ((own.at(shard, nowS).spent += work) - own.size) / own.perS;
    tally.cluster(OfCluster::Units, IndexWrite) += work;
    return nullptr;
}

// Looking at a bucket moves its clock, which could round differently for other frames, so this looks at copies.
Stocks TokenBuckets::complete(Tally& tally) {
    Stocks stocks;
    for (const std::vector<Limit>& limits :
         {std::cref(limits_[Read]), std::cref(limits_[Write]), std::cref(indexLimits_)})
        for (const Limit& limit : limits)
            for (std::size_t shard = 0; limit.resource.scope != Scope::Shard && shard < limit.buckets.size(); ++shard) {
                const Bucket& bucket = limit.buckets[shard];
                const double spent = bucket.spent - limit.perS * (world_->nowS - bucket.atS);
                stocks.bankShare = std::min(stocks.bankShare, std::clamp(1 - spent / limit.size, 0.0, 1.0));
            }
    if (!indexLimits_.empty())
        tally.indexShards.resize(indexLimits_.front().buckets.size());
    return stocks;
}

// A shard is at its limit while its own bucket is never full.
void TokenBuckets::noteUsage(const Tally& tally, Usage& usage) {
    const auto noteOwn = [&](Limit& own, std::vector<bool>& atLimit) {
        atLimit.resize(own.buckets.size());
        for (int shard = 0; shard < std::ssize(atLimit); ++shard)
            atLimit[shard] =
                atLimit[shard] || own.at(shard, world_->nowS).lastFullS < usage.span.fromS + usage.span.lengthS() / 2;
    };
    for (const Op op : bothOps) {
        if (limits_[op].empty())
            continue;
        Limit& own = limits_[op].front();
        noteOwn(own, usage.tiers[Table].atLimit);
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
        noteOwn(indexLimits_.front(), usage.tiers[Index].atLimit);
    for (std::size_t meter = 0; meter < MeterCount; ++meter)
        usage.tiers[tierOfMeter(meter)].consumedPerS[opOfMeter(meter)] =
            tally.cluster(OfCluster::Units, meter) / tally.seconds;
}

} // namespace hotlab::events
