#pragma once

#include "model/run/distributions.h"

#include <span>
#include <unordered_map>

namespace hotlab {

/// The distribution of a mixture of latency distributions.
class Percentiles {
public:
    Percentiles(const Distributions& distributions, Mixture mixture);

    /// The time within which this share of requests is done, right to `tolerance` of itself; 0 without requests.
    /// The search starts from `nearS`.
    double secondsAt(double share, double tolerance, double nearS = 0.002);

private:
    double shareWithin(double seconds);
    double cdfOf(const Distribution& distribution, std::span<const std::size_t> parts, double seconds) const;
    std::size_t include(DistributionId id, double laterS);

    /// A distribution, shifted by the Later distributions above it. A node's parts come before it.
    struct Node {
        const Distribution* distribution;
        double laterS;
        std::size_t firstPart;
    };
    const Distributions* distributions_;
    std::vector<Node> nodes_;
    std::vector<std::size_t> parts_;
    std::unordered_map<double, std::unordered_map<DistributionId, std::size_t>> included_;
    std::vector<std::pair<std::size_t, double>> terms_;
    std::vector<double> values_;
};

} // namespace hotlab
