#pragma once

#include "model/fluid/routes/route.h"
#include "model/placement/places.h"

namespace hotlab::fluid {

/// Adds up where names land. The places must outlive it.
class FootprintBuilder {
public:
    explicit FootprintBuilder(Places& places) : places_(&places) { grow(); }

    void add(int place, double share, double cost = 1) {
        if (place >= std::ssize(sums_))
            grow();
        // No branch on whether the place is new, since hashes make that a coin toss.
        Sum& sum = sums_[place];
        reached_[count_] = place;
        count_ += static_cast<std::size_t>(sum.share == 0) & static_cast<std::size_t>(share > 0);
        sum.share += share;
        sum.cost += share * cost;
    }
    /// For a name's places, under the layout's numbers.
    void addName(std::span<const PlaceShare> places, double share, double cost = 1) {
        for (const PlaceShare& place : places)
            add(places_->numberOf(place.place), place.share * share, cost);
    }
    /// What has been added since the last call. A hot key's footprint lists its shards.
    std::shared_ptr<const Footprint> take(bool ofHotKey);

private:
    struct Sum {
        double share = 0;
        double cost = 0;
    };
    void grow();
    std::vector<std::uint16_t> shardsOf(std::span<const Leg> legs) const;

    Places* places_;
    std::vector<Sum> sums_;    // by place
    std::vector<int> reached_; // the first `count_`, and one to spare
    std::size_t count_ = 0;
};

} // namespace hotlab::fluid
