#include "model/plan/heat_splitter.h"

#include <algorithm>

namespace hotlab {

void HeatSplitter::amend(const Settings& /*settings*/, Plan& plan) {
    splitAfterS_ = plan.tiers[tier_].splitAfterS;
    if (splitAfterS_ == 0)
        heldS_.clear();
    reconsider();
}

void HeatSplitter::reconsider() {
    for (double& heldS : heldS_)
        heldS = std::max(heldS, 0.0);
}

void HeatSplitter::watch(const Plan& /*plan*/, const Usage& usage) {
    seenAtS_ = usage.span.toS;
    longestHeldS_ = 0;
    if (splitAfterS_ == 0)
        return;
    if (usage.renamed)
        reconsider();
    const std::vector<bool>& atLimit = usage.tiers[tier_].atLimit;
    heldS_.resize(atLimit.size());
    for (std::size_t shard = 0; shard < atLimit.size(); ++shard) {
        if (atLimit[shard])
            longestHeldS_ = std::max(longestHeldS_, heldS_[shard] += usage.span.lengthS());
        else if (!usage.fromSample)
            heldS_[shard] = 0;
    }
}

double HeatSplitter::dueS() const {
    return splitAfterS_ > 0 && longestHeldS_ > 0 ? seenAtS_ + splitAfterS_ - longestHeldS_ : never;
}

void HeatSplitter::act(double /*timeS*/, Plan& plan, const HeatSurvey& survey) {
    longestHeldS_ = 0;
    std::vector<int> due;
    for (int shard = 0; shard < std::ssize(heldS_); ++shard)
        if (heldS_[shard] >= splitAfterS_ - 4 * instantS)
            due.push_back(shard);
    ShardHeat heat = survey(tier_, due);

    // The placement has numbers of its own, and knows nothing of dedicated shards.
    LayoutPtr& layout = plan.tiers[tier_].layout;
    std::vector<double> loads(layout->placement().shardCount());
    std::vector<int> ownNumbers(layout->shardCount(), -1);
    heat.loads.resize(ownNumbers.size());
    for (int shard = 0; shard < std::ssize(loads); ++shard) {
        loads[shard] = heat.loads[layout->shardFor(shard)];
        ownNumbers[layout->shardFor(shard)] = shard;
    }
    for (HotShard& shard : heat.hot)
        shard.shard = ownNumbers[shard.shard];
    std::erase_if(heat.hot, [](const HotShard& shard) { return shard.shard < 0; });

    const PlacementPtr split = layout->placement().split(heat.hot, loads);
    for (const int shard : due)
        heldS_[shard] = split ? 0 : -never;
    if (split)
        layout = std::make_shared<Layout>(split, layout->dedicatedCounts(), layout.get());
}

} // namespace hotlab
