#pragma once

#include "model/fluid/accounts/accounts.h"

namespace hotlab::fluid {

/// Adds to a step's tally how long each group's successful requests took.
class LatencyAccounts {
public:
    LatencyAccounts(const StepView& step, Latencies& latencies);

    void record(std::size_t group, PerOp<double> succeededPerS, TrafficTally& traffic) const;

private:
    /// The background's bands whose times at the cache are within one power of two.
    struct SimilarBands {
        int exponent = 0;
        double fetchesPerS = 0;
        double totalS = 0;
    };

    void recordReads(std::size_t group, double succeededPerS, Mixture& latency) const;
    double cacheGetS(std::size_t group) const;

    const StepView* step_;
    Latencies* latencies_;
    std::vector<SimilarBands> similarBands_;
};

} // namespace hotlab::fluid
