#include "model/events/stores.h"

namespace hotlab::events {

void Stores::configure() {
    tiers_.resize(world_->plan().tiers.size());
    for (TierIndex tier = Table; tier < tiers_.size(); ++tier) {
        TierState& its = tiers_[tier];
        if (!world_->plan().tiers[tier].exists()) {
            its = {};
            continue;
        }
        if (!its.store)
            its.store = std::make_unique<Store>(*world_, *names_, *this, tier);
        its.store->configure();
        its.spread.untilS = 0;
    }
}

void Stores::goOnFrom(const Handover& from) {
    for (TierState& tier : tiers_)
        if (tier.store)
            tier.store->goOnFrom(from);
}

Stores::TierState& Stores::indexNow(TierIndex tier) {
    TierState& its = tiers_[tier];
    if (world_->nowS < its.spread.untilS - instantS)
        return its;
    const Tier& index = world_->plan().tiers[tier];
    its.spread = spreadOf(index, world_->nowS);
    its.entries = {its.spread.shares.begin(), its.spread.shares.end()};
    std::vector<double> shares;
    for (std::size_t first = 0; first < its.spread.names.size(); first += index.keys.salts)
        shares.push_back(its.spread.names[first].share * index.keys.salts);
    shares.push_back(its.spread.restShare);
    its.values = {shares.begin(), shares.end()};
    shares = index.layout->placement().shares();
    its.rest = {shares.begin(), shares.end()};
    return its;
}

const Limit* Stores::chargeInBackground(const Ask& ask) {
    const Limit* refusing = nullptr;
    offered_.clear();
    for (const Charge& charge : ask.inBackground) {
        if (charge.work == 0)
            continue;
        TierState& index = indexNow(charge.tier);
        const auto& [its, partition] =
            offered_.emplace_back(Ask{ask.key, Write, ask.leg, ask.isRetry, charge}, world_->draws.from(index.entries));
        const Limit* full = index.store->offerInBackground(its, partition);
        refusing = refusing != nullptr ? refusing : full;
    }
    if (refusing == nullptr)
        for (const auto& [its, partition] : offered_)
            tiers_[its.charge.tier].store->spend(its, partition);
    return refusing;
}

std::span<const int> Stores::drawQuery(TierIndex tier) {
    const TierState& index = indexNow(tier);
    const auto salts = static_cast<std::size_t>(world_->plan().tiers[tier].keys.salts);
    const std::size_t first = world_->draws.from(index.values) * salts;
    queried_.clear();
    for (std::size_t name = first; name < first + salts; ++name)
        queried_.push_back(name < index.spread.names.size() ? index.spread.names[name].partition
                                                            : world_->draws.from(index.rest));
    return queried_;
}

/// A retry may come after its index has been dropped, or made anew with fewer partitions.
Outcome Stores::query(const Ask& ask, int partition) {
    const Tier& index = world_->plan().tiers[ask.charge.tier];
    if (!index.exists())
        return {false, world_->nowS};
    const std::array shards{partition % index.layout->shardCount()};
    return tiers_[ask.charge.tier].store->attempt(ask, shards);
}

void Stores::noteNewRates() {
    for (TierState& tier : tiers_)
        if (tier.store)
            tier.store->noteNewRates();
}

Stocks Stores::complete(Tally& tally, bool endsTick) {
    Stocks stocks = tiers_[Table].store->complete(tally, endsTick);
    for (TierState& index : std::span(tiers_).subspan(1))
        if (index.store)
            stocks.bankShare = std::min(stocks.bankShare, index.store->complete(tally, endsTick).bankShare);
    return stocks;
}

void Stores::noteUsage(Tally& tally, Usage& usage) {
    usage.tiers.resize(tiers_.size());
    for (TierState& tier : tiers_)
        if (tier.store)
            tier.store->noteUsage(tally, usage);
}

} // namespace hotlab::events
