#pragma once

#include "model/run/distributions.h"

#include <span>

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
    struct Node;
    double cdfOf(const Node& node, double seconds) const;
    std::size_t include(DistributionId id, double laterS);

    /// A distribution, shifted by the Later distributions above it. A node's parts come before it.
    struct Node {
        const Distribution* distribution;
        double laterS;
        std::size_t firstPart;
        double everAnswers = 1; // the chance that a quorum does
    };
    const Distributions* distributions_;
    std::vector<Node> nodes_;
    std::vector<std::size_t> parts_;
    boost::unordered_flat_map<std::pair<double, DistributionId>, std::size_t> included_;
    std::vector<std::pair<std::size_t, double>> terms_;
    std::vector<double> values_;
};

} // namespace hotlab
