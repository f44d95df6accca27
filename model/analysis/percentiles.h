#pragma once

#include "model/engine/latency_laws.h"

#include <span>
#include <unordered_map>

namespace hotlab {

/// The distribution of a mixture of latency laws.
class Percentiles {
public:
    Percentiles(const LatencyLaws& laws, Mixture mixture);

    /// The time within which this share of requests is done, right to `tolerance` of itself; 0 without requests.
    /// The search starts from `nearS`.
    double secondsAt(double share, double tolerance, double nearS = 0.002);

private:
    double shareWithin(double seconds);
    double cdfOf(const Law& law, std::span<const std::size_t> parts, double seconds) const;
    std::size_t include(LawId id, double laterS);

    /// A law, shifted by the Later laws above it. A node's parts come before it.
    struct Node {
        const Law* law;
        double laterS;
        std::size_t firstPart;
    };
    const LatencyLaws* laws_;
    std::vector<Node> nodes_;
    std::vector<std::size_t> parts_;
    std::unordered_map<double, std::unordered_map<LawId, std::size_t>> included_;
    std::vector<std::pair<std::size_t, double>> terms_;
    std::vector<double> values_;
};

} // namespace hotlab
