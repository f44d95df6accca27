#include "model/plan/plan.h"

#include <algorithm>

namespace hotlab {

const Resource& Tier::limitOn(Op op) const {
    static const Resource none;
    const Resource* tightest = &none;
    for (const Resource& resource : resources)
        if (resource.scope != Scope::Table && resource.dimension == Dimension::Work && resource.counts(op) &&
            perSOf(resource) < perSOf(*tightest))
            tightest = &resource;
    return *tightest;
}

const Resource* Tier::limitBy(Dimension dimension) const {
    const auto found = std::ranges::find(resources, dimension, &Resource::dimension);
    return found == resources.end() ? nullptr : &*found;
}

double Tier::bytesPerS(Op op) const {
    const Resource* limit = limitBy(Dimension::Bytes);
    return limit != nullptr && limit->counts(op) ? limit->perS : never;
}

std::size_t Tier::poolNumberOf(std::optional<std::size_t> hotKey) const {
    const auto found = std::ranges::find(reserved, hotKey, &Reservation::hotKey);
    return found == reserved.end() ? 0 : 1 + static_cast<std::size_t>(found - reserved.begin());
}

LoadScale Tier::scaleIn(std::size_t poolNumber) const {
    LoadScale scale;
    for (const Op op : bothOps) {
        scale.ofWork[op] = shareOfACopy(op) / poolLimitPerS(poolNumber, op);
        scale.ofAByte[op] = shareOfACopy(op) / bytesPerS(op);
    }
    return scale;
}

double Tier::perSOf(const Resource& resource) const {
    return resource.scope == Scope::EqualShare ? resource.perS / layout->shardCount() : resource.perS;
}

double Tier::ceilingPerS(Op op) const {
    const auto own = std::ranges::find_if(
        resources, [op](const Resource& resource) { return resource.scope == Scope::Shard && resource.counts(op); });
    return own == resources.end() ? never : own->perS;
}

const Resource* Tier::tableLimitOn(Op op) const {
    const auto found = std::ranges::find_if(
        resources, [op](const Resource& resource) { return resource.scope == Scope::Table && resource.counts(op); });
    return found == resources.end() ? nullptr : &*found;
}

const Resource& Tier::overallLimit() const {
    static const Resource none;
    const Resource* limit = tableLimitOn(Write);
    return limit != nullptr ? *limit : none;
}

double Tier::shareOfACopy(Op op) const {
    if (isUnavailable())
        return 0;
    return op == Write ? 1 : static_cast<double>(copies.needed) / layout->copies() / copies.readReplicas;
}

Delay RetryPolicy::backoffBefore(int retry) const {
    constexpr double longestS = 20; // as in the AWS SDKs
    const double fullS =
        backoff == Backoff::Fixed ? firstBackoffS : std::min(std::ldexp(firstBackoffS, retry), longestS);
    return {backoff == Backoff::Jittered ? 0 : fullS, fullS};
}

std::vector<TierIndex> Plan::indexes() const {
    std::vector<TierIndex> existing;
    for (TierIndex tier = Table + 1; tier < tiers.size(); ++tier)
        if (tiers[tier].exists())
            existing.push_back(tier);
    return existing;
}

double Plan::loadOfARequest(std::size_t source, Op op) const {
    const Charge& charge = chargeOf(source, op);
    const std::size_t poolNumber = table().poolNumberOf(source);
    return std::max(charge.work / (poolNumber == 0 ? table().ceilingPerS(op) : table().poolLimitPerS(poolNumber, op)),
                    charge.bytes / table().bytesPerS(op));
}

double Plan::lastFailureS() const {
    double allS = retries.attempts * failureS();
    for (int retry = 0; retry + 1 < retries.attempts; ++retry)
        allS += retries.backoffBefore(retry).maxS;
    return allS;
}

double Plan::failureS() const {
    const double timeoutS = table().limitOn(Write).timeoutS;
    return baseLatencyS +
           (timeoutS == never || table().rule() == Discipline::Log || table().isUnavailable() ? 0 : timeoutS);
}

} // namespace hotlab
