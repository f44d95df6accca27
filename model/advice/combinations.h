#pragma once

#include "model/advice/search.h"

#include <set>

namespace hotlab {

/// Pulls that hold in the fluid run of the whole scenario.
struct Candidate {
    Combination levers;
    Strictness strictness;
    Found found;
    std::shared_ptr<const Run> run = {}; // null where they do not
    Price price = {};
};

/// Decides which levers to try together. It starts with none, and adds those that bear on what still fails.
class Combinations {
public:
    /// The levers are in the order of their ranks. All three must outlive this.
    Combinations(Trials& trials, Search& search, std::span<const Lever> levers, const Bounds& bounds)
        : trials_(&trials), search_(&search), levers_(levers), bounds_(bounds) {}

    /// Those within the bounds, each with `always` if that is given. None is another with a needless lever added.
    std::vector<Candidate> collect(Strictness strictness, const Lever* always = nullptr);
    /// None if these levers do not hold within the bounds.
    std::optional<Candidate> seek(const Combination& levers, Strictness strictness);
    /// With the price and the points of its whole run.
    Candidate priced(Candidate candidate) const;

    /// The gentlest that held, but outside the bounds.
    const std::optional<Candidate>& outsideBounds() const { return outside_; }

private:
    /// Levers that are still to be tried, and how it went without the last ones added.
    struct Branch {
        Combination levers;
        Strictness strictness;
        double fullest = never;
        /// Where what was added may have no bearing on the cause: how bad that was. If it still is, the branch ends.
        std::optional<double> severity = {};
    };

    Candidate attempt(const Combination& levers, Strictness strictness, double mostPoints = never);
    bool isAFix(const Candidate& candidate) const { return candidate.run && isWithin(candidate.price, bounds_); }
    std::vector<const Lever*> additionsTo(const Combination& levers) const;
    std::vector<Branch> branchesOf(const Candidate& miss) const;
    std::vector<Combination> neighboursOf(const Candidate& candidate, double bestPoints);
    void improve(std::vector<Candidate>& found);

    Trials* trials_;
    Search* search_;
    std::span<const Lever> levers_;
    Bounds bounds_;
    double mostWork_ = never;
    std::set<Combination> tried_;
    std::optional<Candidate> outside_;
};

/// Asks for shards that are less full. Returns false once that has gone too far.
bool tighten(Strictness& strictness);

} // namespace hotlab
