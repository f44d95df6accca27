#include "model/fluid/routes/footprint_builder.h"

#include <algorithm>

namespace hotlab::fluid {

void FootprintBuilder::grow() {
    sums_.resize(places_->count());
    reached_.resize(sums_.size() + 1);
}

std::shared_ptr<const Footprint> FootprintBuilder::take(bool ofHotKey) {
    const std::span<const int> reached = std::span(reached_).first(std::exchange(count_, 0));
    double total = 0;
    for (const int place : reached)
        total += sums_[place].share;
    auto footprint = std::make_shared<Footprint>();
    footprint->legs.resize(reached.size());
    double largest = 0;
    std::ranges::transform(reached, footprint->legs.begin(), [&](int place) {
        const Sum sum = std::exchange(sums_[place], {});
        largest = std::max(largest, sum.share);
        return Leg{place, sum.share / total, sum.cost / sum.share};
    });
    footprint->largestShare = largest / total;
    if (ofHotKey) {
        footprint->shards = std::make_shared<const std::vector<std::uint16_t>>(shardsOf(footprint->legs));
    } else if (reached.size() >= std::max<std::size_t>(32, sums_.size() / 8)) {
        footprint->shareByPlace.resize(sums_.size());
        for (const Leg& leg : footprint->legs)
            footprint->shareByPlace[leg.place] = leg.share;
    }
    return footprint;
}

std::vector<std::uint16_t> FootprintBuilder::shardsOf(std::span<const Leg> legs) const {
    std::vector<bool> seen(places_->layout().shardCount());
    std::vector<std::uint16_t> shards;
    for (const Leg& leg : legs)
        for (const int shard : places_->shardsOf(leg.place))
            if (!seen[shard]) {
                seen[shard] = true;
                shards.push_back(static_cast<std::uint16_t>(shard));
            }
    shards.shrink_to_fit();
    return shards;
}

} // namespace hotlab::fluid
