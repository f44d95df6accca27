#pragma once

#include "model/advice/trials.h"

namespace hotlab {

using Combination = std::vector<const Lever*>;

/// Pulls, and what came of them.
struct Found {
    Pulls pulls;
    Trial trial;
    double harshness = 0;
};

/// Finds how far to pull some levers.
class Search {
public:
    /// `before` is the price of the scenario as it is.
    Search(Trials& trials, const Price& before, const Bounds& bounds)
        : trials_(&trials), before_(before), bounds_(bounds) {}

    /// The gentlest rungs at which these levers hold together, if there are any.
    std::optional<Found> gentlest(const Combination& levers, Rigour rigour);
    /// With this price, in place of the trial's own.
    double harshnessOf(const Found& found, const Price& price) const;

    /// Of all that fitted the model's placement, but too few others: the gentlest.
    const std::optional<Found>& luckiest() const { return lucky_; }
    /// Of all that did not fit: the one that came nearest.
    const std::optional<Trial>& nearestMiss() const { return nearestMiss_; }

private:
    Found attempt(const Pulls& pulls);
    std::optional<Found> coolNames(Pulls pulls);
    std::optional<Found> spreadNames(Found found);
    void relax(Found& best, std::size_t pull, std::size_t lowest);
    void relaxAllButSalts(Found& best);
    void tradeForSalts(Found& best);

    Trials* trials_;
    Price before_;
    Bounds bounds_;
    Rigour rigour_;
    std::optional<Found> lucky_;
    std::optional<Trial> nearestMiss_;
};

} // namespace hotlab
