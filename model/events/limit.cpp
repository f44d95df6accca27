#include "model/events/limit.h"

#include <algorithm>

namespace hotlab::events {

Limit::Bucket& Limit::at(int shard, double nowS) {
    Bucket& bucket = buckets[resource.scope == Scope::Table ? 0 : shard];
    bucket.spent = std::max(0.0, bucket.spent - perS * (nowS - std::exchange(bucket.atS, nowS)));
    bucket.lastFullS = bucket.spent == 0 ? nowS : bucket.lastFullS;
    return bucket;
}

std::vector<Limit> limitsOf(const Plan& plan, TierIndex tierIndex, Op op, std::vector<Limit> before, double nowS) {
    const Tier& tier = plan.tiers[tierIndex];
    std::vector<Limit> limits;
    for (const Resource& resource : tier.resources) {
        if (!resource.counts(op))
            continue;
        Limit& limit = limits.emplace_back(
            Limit{resource, tierIndex, tier.perSOf(resource), tier.perSOf(resource) * resource.burstS, {}});
        const auto same = std::ranges::find_if(before, [&](const Limit& old) {
            return old.resource.scope == resource.scope && old.resource.dimension == resource.dimension;
        });
        for (int shard = 0; same != before.end() && shard < std::ssize(same->buckets); ++shard) {
            Limit::Bucket& bucket = limit.buckets.emplace_back(same->at(shard, nowS));
            const double owed = std::max(0.0, bucket.spent - same->size);
            bucket.spent = std::min(bucket.spent, limit.size + owed);
        }
        limit.buckets.resize(resource.scope == Scope::Table ? 1 : tier.layout->shardCount());
    }
    std::ranges::stable_sort(limits, {}, [](const Limit& limit) { return limit.resource.scope; });
    return limits;
}

double Limit::bankShare(double nowS) const {
    double share = 1;
    for (const Bucket& bucket : std::span(buckets).first(resource.scope == Scope::Shard ? 0 : buckets.size()))
        share = std::min(share, std::clamp(1 - (bucket.spent - perS * (nowS - bucket.atS)) / size, 0.0, 1.0));
    return share;
}

void Limit::noteAtLimit(Span span, std::vector<bool>& atLimit) {
    atLimit.resize(buckets.size());
    for (int shard = 0; shard < std::ssize(atLimit); ++shard)
        atLimit[shard] = atLimit[shard] || at(shard, span.toS).lastFullS < span.fromS + span.lengthS() / 2;
}

} // namespace hotlab::events
