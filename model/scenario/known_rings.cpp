#include "model/scenario/known_rings.h"

#include <map>
#include <mutex>
#include <utility>

namespace hotlab {

struct KnownRings::Shelf {
    std::mutex mutex;
    RingPlan plan;
    std::map<int, SharedTokens> byNodes;
};

KnownRings::KnownRings() : shelf_(std::make_shared<Shelf>()) {}

SharedTokens KnownRings::tokensOf(const RingPlan& plan, int nodes,
                                  const std::function<std::vector<RingToken>()>& make) const {
    if (const std::scoped_lock lock(shelf_->mutex); plan == shelf_->plan && shelf_->byNodes.contains(nodes))
        return shelf_->byNodes[nodes];
    auto tokens = std::make_shared<const std::vector<RingToken>>(make());
    const std::scoped_lock lock(shelf_->mutex);
    if (std::exchange(shelf_->plan, plan) != plan)
        shelf_->byNodes.clear();
    return shelf_->byNodes[nodes] = tokens;
}

} // namespace hotlab
