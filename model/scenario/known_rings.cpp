#include "model/scenario/known_rings.h"

#include <map>
#include <mutex>
#include <utility>

namespace hotlab {

struct KnownRings::Cache {
    std::mutex mutex;
    RingPlan plan;
    std::map<int, SharedTokens> byNodes;
};

KnownRings::KnownRings() : cache_(std::make_shared<Cache>()) {}

SharedTokens KnownRings::tokensOf(const RingPlan& plan, int nodes,
                                  const std::function<std::vector<RingToken>()>& make) const {
    if (const std::scoped_lock lock(cache_->mutex); plan == cache_->plan && cache_->byNodes.contains(nodes))
        return cache_->byNodes[nodes];
    auto tokens = std::make_shared<const std::vector<RingToken>>(make());
    const std::scoped_lock lock(cache_->mutex);
    if (std::exchange(cache_->plan, plan) != plan)
        cache_->byNodes.clear();
    return cache_->byNodes[nodes] = tokens;
}

} // namespace hotlab
