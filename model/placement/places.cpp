#include "model/placement/places.h"

#include "model/base/chance.h"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <numeric>

namespace hotlab {

Places::Places(LayoutPtr layout, std::size_t poolsOfAShard, std::size_t standIns)
    : layout_(std::move(layout)), copies_(layout_->copies()) {
    if (copies_ == 1) {
        shards_.resize(layout_->shardCount() * poolsOfAShard);
        std::iota(shards_.begin(), shards_.end(), 0);
        return;
    }
    const std::vector<double> shares = layout_->placement().shares();
    const std::vector<PlaceShare> ranges = layout_->placesFor(shares);
    numbers_.assign(shares.size(), -1);
    if (ranges.size() <= 2 * standIns)
        joinEqualSets(ranges);
    else
        drawStandIns(standIns);
}

void Places::joinEqualSets(std::span<const PlaceShare> ranges) {
    const auto hash = [](const Copies& set) { return boost::hash_range(set.begin(), set.end()); };
    boost::unordered_flat_map<Copies, int, decltype(hash)> known(ranges.size());
    for (const PlaceShare& range : ranges) {
        const auto [set, isNew] = known.try_emplace(layout_->shardsOf(range.place), count());
        if (isNew) {
            spread_.push_back({count(), 0});
            shards_.insert(shards_.end(), set->first.begin(), set->first.end());
        }
        numbers_[range.place] = set->second;
        spread_[set->second].share += range.share;
    }
}

// Systematic sampling. The nodes lie along a line in a random order, each as long as the share of the keys that it
// holds, and the points u, u + 1, ... pick a set. As u goes from 0 to 1, each node is picked for exactly its length.
void Places::drawStandIns(std::size_t standIns) {
    std::vector<int> nodes;
    for (int shard = 0; shard < layout_->shardCount(); ++shard)
        if (layout_->inUse(shard))
            nodes.push_back(shard);
    const std::size_t rounds = std::max<std::size_t>(1, standIns / nodes.size());
    for (std::uint64_t round = 0; round < rounds; ++round) {
        // Not std::shuffle, whose order differs from one standard library to the next.
        std::ranges::sort(nodes, {}, [round](int node) { return mixedBits(((round + 1) << 32U) + node); });
        std::vector<double> ends(nodes.size());
        std::transform_inclusive_scan(
            nodes.begin(), nodes.end(), ends.begin(), std::plus<>(),
            [this](int node) { return layout_->shardShares()[node] * static_cast<double>(copies_); },
            0.0); // without a start, libc++ would add up in the nodes' type, int
        ends.back() = static_cast<double>(copies_);
        for (double u = 0; u < 1 - 1e-9;) {
            double next = 1;
            for (int copy = 0; copy < layout_->copies(); ++copy) {
                const auto end = std::ranges::upper_bound(ends, u + copy + 1e-10);
                shards_.push_back(nodes[end - ends.begin()]);
                next = std::min(next, *end - copy);
            }
            std::sort(shards_.end() - layout_->copies(), shards_.end());
            spread_.push_back({count() - 1, (next - u) / static_cast<double>(rounds)});
            u = next;
        }
    }
}

int Places::add(int layoutPlace) {
    if (free_.empty()) {
        free_.push_back(count());
        named_.push_back(-1);
        shards_.resize(shards_.size() + copies_);
    }
    const int number = free_.back();
    free_.pop_back();
    named_[number - spread_.size()] = layoutPlace;
    std::ranges::copy(layout_->shardsOf(layoutPlace), &shards_[number * copies_]);
    anyNew_ = true;
    return numbers_[layoutPlace] = number;
}

void Places::keepOnly(const std::vector<bool>& marked) {
    for (auto number = static_cast<int>(spread_.size()); number < count(); ++number)
        if (int& layoutPlace = named_[number - spread_.size()]; layoutPlace >= 0 && !marked[number]) {
            numbers_[std::exchange(layoutPlace, -1)] = -1;
            free_.push_back(number);
        }
}

std::vector<PlaceShare> Places::ofManyNames() const {
    return copies_ > 1 ? spread_ : layout_->placesFor(layout_->placement().shares());
}

std::vector<PlaceShare> Places::ofTail(const Workload& workload, int firstRank) const {
    const Placement& placement = layout_->placement();
    // A hash tag in the prefix puts the whole family in one slot.
    if (!placement.scatters(workload.keyPrefix) && !placement.hashOf(workload.keyPrefix).empty())
        return {{layout_->placeFor(placement.placeOf(workload.keyPrefix)), 1}};
    return copies_ > 1 ? spread_ : layout_->placesFor(placement.tailShares(workload, firstRank));
}

} // namespace hotlab
