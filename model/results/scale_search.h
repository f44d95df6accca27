#pragma once

#include "model/results/judge.h"

#include <map>

namespace hotlab {

/// With every request rate so many times as high, throughout. The result is not validated.
Scenario withTrafficScaled(Scenario scenario, double factor);

/// The most that any load or size of a run is of its threshold.
double fullestShareOf(const Run& run, const Thresholds& thresholds);

/// Finds the scale of traffic at which a scenario first has an incident. Several searches share its runs.
class ScaleSearch {
public:
    /// The judgement is the scenario's own under the standard, which gives the horizon and the engine.
    ScaleSearch(Scenario scenario, const Standard& standard, const Judgement& judgement, Checkpoint checkpoint);

    struct Edge {
        /// A factor with no incident, just below one that has some. It is at least 1 if the scenario as it is has none,
        /// and else under 1. It is 0 if a millionth of the traffic has some, and `never` if a million times has none.
        double under = 0;
        /// Where a load or a size is what ends it: the share of its threshold that it fills there. Otherwise 0.
        double filled = 0;
        std::shared_ptr<const Run> nearest;              // the fluid run that best shows what ends it
        std::shared_ptr<const Run> failingByCounts = {}; // if it is the events engine that does
    };

    /// The events engine confirms a scale with at most so many attempts.
    Edge edgeOf(const Thresholds& thresholds, double mostAttempts);

private:
    const std::shared_ptr<const Run>& runAt(double factor);
    Edge proposedEdge(const Thresholds& thresholds);
    Edge confirmedEdge(const Edge& proposed, const Thresholds& thresholds, double mostAttempts);
    double nextFactor(const Thresholds& thresholds, double under, double over) const;

    Scenario scenario_;
    Standard standard_;
    Judgement judgement_;
    Checkpoint checkpoint_;
    std::map<double, std::shared_ptr<const Run>> runs_;
    // The lowest factor at which the events engine has failed the scenario, and that run.
    double failsByCounts_ = never;
    std::shared_ptr<const Run> failingByCounts_;
};

} // namespace hotlab
