#pragma once

#include "model/placement/placement.h"

namespace hotlab {

/// A placement together with the dedicated shards, under the shard numbers that a run reports. A number is given once
/// and kept, so with no copies on a ring a place is the same shard for the whole run.
class Layout {
public:
    /// `dedicated` has the number of shards that each hot key has to itself.
    Layout(PlacementPtr placement, const std::vector<int>& dedicated, const Layout* before);

    const Placement& placement() const { return *placement_; }
    const PlacementPtr& sharedPlacement() const { return placement_; }
    int shardCount() const { return static_cast<int>(inUse_.size()); }
    bool inUse(int shard) const { return inUse_[shard]; }
    int shardsInUse() const { return shardsInUse_; }
    int copies() const { return copies_; }
    /// In rising order.
    Copies shardsOf(int place) const;

    /// From the placement's numbering.
    int shardFor(int placementShard) const { return numbers_[placementShard]; }
    int placeFor(int placementPlace) const { return copies_ == 1 ? numbers_[placementPlace] : placementPlace; }
    std::vector<PlaceShare> placesFor(const std::vector<double>& placementShares) const;
    /// Each shard's share of the work on very many names.
    const std::vector<double>& shardShares() const { return shardShares_; }

    const std::vector<int>& dedicatedCounts() const { return dedicatedCounts_; }
    std::span<const int> dedicatedTo(std::size_t hotKey) const {
        return std::span(dedicated_[hotKey]).first(dedicatedCounts_[hotKey]);
    }

private:
    PlacementPtr placement_;
    int copies_;
    std::vector<int> numbers_;
    std::vector<int> dedicatedCounts_;
    std::vector<std::vector<int>> dedicated_;
    std::vector<bool> inUse_;
    int shardsInUse_ = 0;
    std::vector<double> shardShares_;
};

using LayoutPtr = std::shared_ptr<const Layout>;

/// The share of the keys' copies that are on another shard, from a sample of 20,000 keys.
double movedShare(const Placement& before, const Placement& after);

} // namespace hotlab
