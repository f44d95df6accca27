#include "model/plan/plan.h"

#include <algorithm>
#include <numeric>

namespace hotlab {

const Resource& Tier::limitOn(Op op) const {
    static const Resource none;
    const Resource* tightest = &none;
    for (const Resource& resource : resources)
        if (resource.scope != Scope::Table && resource.counts(op) && perSOf(resource) < perSOf(*tightest))
            tightest = &resource;
    return *tightest;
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

bool Tier::hasBank() const {
    return std::ranges::any_of(
        resources, [](const Resource& resource) { return resource.scope == Scope::Table && resource.burstS > 1; });
}

double Tier::loadOf(const PerOp<double>& load) const {
    return partOfLoad(load, load);
}

double Tier::partOfLoad(const PerOp<double>& part, const PerOp<double>& whole) const {
    return resources.front().only ? part[whole[Read] > whole[Write] ? Read : Write] : part[Read] + part[Write];
}

double Tier::shareOfACopy(Op op) const {
    return op == Write ? 1 : static_cast<double>(copies.needed) / layout->copies() / copies.readReplicas;
}

Delay RetryPolicy::backoffBefore(int retry) const {
    constexpr double longestS = 20; // as in the AWS SDKs
    const double fullS =
        backoff == Backoff::Fixed ? firstBackoffS : std::min(std::ldexp(firstBackoffS, retry), longestS);
    return {backoff == Backoff::Jittered ? 0 : fullS, fullS};
}

double Tariff::usdPerMonth(const std::array<double, MeterCount>& unitsPerS) const {
    return std::inner_product(unitsPerS.begin(), unitsPerS.end(), usdForEachUnit.begin(), fixedUsd);
}

bool Plan::onlyLags() const {
    return std::ranges::all_of(table().resources, [](const Resource& resource) {
        return resource.rule != Discipline::TokenBucket && resource.timeoutS == never;
    });
}

double Plan::failureS() const {
    const double timeoutS = table().limitOn(Write).timeoutS;
    return baseLatencyS + (timeoutS == never ? 0 : timeoutS);
}

} // namespace hotlab
