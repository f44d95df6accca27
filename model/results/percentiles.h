#pragma once

#include "model/run/distributions.h"

#include <optional>

namespace hotlab {

/// Finds the percentiles of mixtures of a run's latency distributions, one mixture after another.
class Percentiles {
public:
    explicit Percentiles(const Distributions& distributions)
        : distributions_(&distributions), nodeOf_(distributions.size()) {}

    void setMixture(Mixture mixture);
    /// The time within which this share of requests is done, right to `tolerance` of itself; 0 without requests.
    /// A guess that is near makes the search shorter.
    double secondsAt(double share, double tolerance, std::optional<double> guessS = {});

private:
    using NodeIndex = std::uint32_t;

    /// A distribution, shifted by a delay. A node's parts come before it.
    struct Node {
        DistributionId distribution = 0;
        NodeIndex firstPart = 0; // in `parts_`
        double laterS = 0;
        double weight = 0;      // in the whole mixture; 0 if it is only a part of others
        double everAnswers = 1; // the chance that a quorum does
    };
    /// A node whose CDF is not yet the same at both ends of the times that may hold the answer.
    struct OpenNode {
        NodeIndex node = 0;
        double atLow = 0;
        double atHigh = 1;
    };

    void addWeight(DistributionId id, double laterS, double weight);
    NodeIndex include(DistributionId id, double laterS);
    double cdfOf(const Node& node, double seconds) const;
    double narrow(double seconds, double share);

    const Distributions* distributions_;
    std::vector<NodeIndex> nodeOf_; // by distribution: its last node, which may be of an earlier mixture
    std::vector<Node> nodes_;
    std::vector<NodeIndex> parts_;

    // Of the search that is under way.
    std::vector<double> values_; // of each node's CDF, at the last time that was tried
    std::vector<OpenNode> open_;
    double settledShare_ = 0; // what the other nodes add up to
};

} // namespace hotlab
