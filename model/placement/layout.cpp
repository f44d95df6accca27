#include "model/placement/layout.h"

#include "model/base/zipf.h"

#include <algorithm>

namespace hotlab {

Layout::Layout(PlacementPtr placement, const std::vector<int>& dedicated, const Layout* before)
    : placement_(std::move(placement)), copies_(placement_->copies()), dedicatedCounts_(dedicated),
      dedicated_(dedicated.size()) {
    if (before) {
        numbers_ = before->numbers_;
        dedicated_ = before->dedicated_;
        inUse_.resize(before->inUse_.size());
    }
    const auto use = [this](std::vector<int>& numbers, int count) {
        while (std::ssize(numbers) < count) {
            numbers.push_back(shardCount());
            inUse_.push_back(false);
        }
        for (int i = 0; i < count; ++i)
            inUse_[numbers[i]] = true;
        shardsInUse_ += count;
    };
    use(numbers_, placement_->shardCount());
    for (std::size_t hotKey = 0; hotKey < dedicated.size(); ++hotKey)
        use(dedicated_[hotKey], dedicated[hotKey]);

    shardShares_.resize(inUse_.size());
    const std::vector<double> shares = placement_->shares();
    for (int place = 0; place < std::ssize(shares); ++place)
        if (shares[place] > 0)
            for (const int shard : placement_->copiesOf(place))
                shardShares_[shardFor(shard)] += shares[place] / copies_;
}

Copies Layout::shardsOf(int place) const {
    if (copies_ == 1)
        return {place};
    Copies shards = placement_->copiesOf(place);
    for (int& shard : shards)
        shard = shardFor(shard);
    std::ranges::sort(shards);
    return shards;
}

std::vector<PlaceShare> Layout::placesFor(const std::vector<double>& placementShares) const {
    std::vector<PlaceShare> places;
    for (int place = 0; place < std::ssize(placementShares); ++place)
        if (placementShares[place] > 0)
            places.push_back({placeFor(place), placementShares[place]});
    return places;
}

double movedShare(const Placement& before, const Placement& after) {
    constexpr int sample = 20000;
    int moved = 0;
    for (int rank = 1; rank <= sample; ++rank) {
        const std::string key = backgroundKey("key:", rank);
        const Copies holders = before.copiesOf(before.placeOf(key));
        for (const int shard : after.copiesOf(after.placeOf(key)))
            moved += std::ranges::count(holders, shard) == 0 ? 1 : 0;
    }
    return static_cast<double>(moved) / sample / after.copies();
}

} // namespace hotlab
