#pragma once

#include "model/advice/trials.h"

namespace hotlab {

/// In the order of their ranks.
using Combination = std::vector<const Lever*>;

/// Pulls, and what came of them.
struct Found {
    Pulls pulls;
    Trial trial;
    double points = 0;
};

/// Finds how far to pull some levers.
class Search {
public:
    /// `before` is the price of the scenario as it is.
    Search(Trials& trials, const Price& before, const Bounds& bounds)
        : trials_(&trials), before_(before), bounds_(bounds) {}

    /// The rungs with the fewest points at which these levers hold together. If there are none, the trial says what
    /// stood in the way. It stops weighing one lever against another once the trials have done `mostWork`.
    Found gentlest(const Combination& levers, Strictness strictness, double mostWork);
    /// With this price, in place of the trial's own. One that is out of bounds has many, and more the further out it
    /// is.
    double pointsOf(const Found& found, const Price& price) const;
    const Price& before() const { return before_; }

    /// Of all that fitted the model's placement, but too few others: the gentlest.
    const std::optional<Found>& luckiest() const { return lucky_; }
    /// Of all that did not fit: the one that came nearest.
    const std::optional<Trial>& nearestMiss() const { return nearestMiss_; }

private:
    Found attempt(const Pulls& pulls);
    Found coolNames(Pulls pulls);
    Found spreadNames(Found found);
    void relax(Found& best, std::size_t pull, std::size_t lowest);
    void relaxBeside(Found& best, std::size_t pivot);
    void trade(Found& best, std::size_t pivot);
    void takeSavings(Found& best, std::size_t pull);

    Trials* trials_;
    Price before_;
    Bounds bounds_;
    Strictness strictness_;
    std::map<Pulls, Found> tried_; // for the present combination
    std::optional<Found> lucky_;
    std::optional<Trial> nearestMiss_;
};

} // namespace hotlab
