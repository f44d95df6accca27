#pragma once

#include "model/run/run.h"

namespace hotlab {

/// How far a scenario is judged. After its end, a run goes on with its last settings.
struct Horizon {
    /// Without `askedS`, as far as it takes to see all that the scenario implies. Never less than the run.
    explicit Horizon(const Scenario& scenario, std::optional<double> askedS = {});

    /// By then all has happened once: each change, two expiries of the cache, many new buckets, a whole day of a daily
    /// shape, and any growth that makes requests cost more. The run's length has no part in it.
    double settledS = 0;
    double steppedS = 0;   // the engines go so far
    double endS = 0;       // and the keys' growth is worked out from their rates so far
    bool projects = false; // whether there is such growth
    double repeatedS = 0;  // so much of the stepped part's end stands for the rest
};

/// Whether what piles up under some name makes its requests cost more, or can make it too large.
bool growthMatters(const Settings& settings);

/// The keys' growth up to the horizon.
Projection projectionOf(const Scenario& scenario, const Horizon& horizon);

} // namespace hotlab
