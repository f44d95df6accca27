#pragma once

#include "model/events/store.h"
#include "model/traffic/index_spread.h"

#include <boost/random/discrete_distribution.hpp>

namespace hotlab::events {

/// A store for each tier that exists, and where the indexes' entries land.
class Stores {
public:
    Stores(World& world, const Names& names) : world_(&world), names_(&names) {}
    Stores(const Stores&) = delete;
    Stores& operator=(const Stores&) = delete;

    /// Follows a new plan.
    void configure();
    void goOnFrom(const Handover& from);

    const Store& table() const { return *tiers_[Table].store; }
    /// Happens now, on the tier of the request's charge.
    Outcome attempt(const Ask& ask, int place) {
        return ask.charge.tier == Table ? tiers_[Table].store->attempt(ask, names_->shardsOf(place))
                                        : query(ask, place);
    }
    /// Makes all of a request's charges in the background, or none. Returns the limit that has no room, if one has
    /// none.
    const Limit* chargeInBackground(const Ask& ask);
    /// Draws the value that a query of an index asks for. Gives the partition of each of its salts.
    std::span<const int> drawQuery(TierIndex tier);

    void noteNewRates();
    Stocks complete(Tally& tally, bool endsTick);
    void noteUsage(Tally& tally, Usage& usage);

private:
    struct TierState {
        std::unique_ptr<Store> store; // null while the tier does not exist
        // Of an index.
        IndexSpread spread;
        boost::random::discrete_distribution<int> entries;        // by partition
        boost::random::discrete_distribution<std::size_t> values; // those with names, then the rest
        boost::random::discrete_distribution<int> rest;           // by partition
    };

    TierState& indexNow(TierIndex tier);
    Outcome query(const Ask& ask, int partition);

    World* world_;
    const Names* names_;
    std::vector<TierState> tiers_;
    // Kept for their memory.
    std::vector<int> queried_;
    std::vector<std::pair<Ask, int>> offered_;
};

} // namespace hotlab::events
