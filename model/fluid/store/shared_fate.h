#pragma once

#include "model/fluid/limits/capacity.h"
#include "model/placement/places.h"

namespace hotlab::fluid {

// Shards that are fed by the same requests fill and empty together, so the legs of one request tend to pass or fail
// together. Here each shard lets a leg pass while a normal variable of its own is under a threshold, and those
// variables have a part in common (a one-factor Gaussian copula).

/// Requests that ask several places at once.
struct GatherStream {
    Op op = Read;
    double perS = 0;
    std::vector<PlaceShare> work; // that one request asks of each place, on average
};

/// How closely the failing shards move together.
class SharedFate {
public:
    /// At the limit that `op` meets.
    void update(Op op, const Tier& tier, const Places& places, std::span<const Demand> ofPlaces,
                std::span<const Demand> ofShards, std::span<const PerOp<double>> failed,
                std::span<const GatherStream> gathers);

    /// The mean correlation between those of these shards that fail; 0 if it is too small to matter.
    double among(std::span<const int> shards) const;
    /// That among each place's copies; empty if no two shards move together.
    std::span<const double> ofPlaces() const { return ofPlaces_; }
    bool any() const { return !failing_.empty(); }

private:
    double& covariance(std::size_t i, std::size_t j) { return pairs_[i * failing_.size() + j]; }
    void turnIntoCorrelations(const Resource& limit, std::span<const Demand> ofShards);
    void addCopies(const Tier& tier, const Places& places, std::span<const Demand> ofPlaces);
    void addGather(const Tier& tier, const Places& places, const GatherStream& gather);

    bool replicated_ = false; // a shard has read replicas, whose correlation is its own with itself
    std::vector<int> failing_;
    std::vector<int> indexOf_; // in `failing_`, of each shard; or -1
    std::vector<double> failed_;
    std::vector<double> pairs_; // covariances of the arriving work, then correlations; only j <= i counts
    std::vector<double> ofPlaces_;
};

/// Something that passes while a standard normal variable is under a threshold.
struct Threshold {
    explicit Threshold(double passingChance);

    double chance;
    double value = 0; // unless the chance is 0 or 1
};

/// The common part, at a few values that stand for its whole distribution.
class CommonChance {
public:
    using AtEach = std::array<double, 16>;

    /// For at most so many things that have it in common.
    CommonChance(double correlation, double things);

    /// So many of an AtEach count.
    std::size_t points() const { return rule_.size(); }
    /// The chance to pass at each of the values.
    AtEach passes(const Threshold& threshold) const;
    double meanOf(const AtEach& values) const;

    struct Point {
        double value;
        double weight;
    };

private:
    std::span<const Point> rule_;
    double loading_; // the weight of the common part
    double scale_;   // one over the weight of the shard's own
};

} // namespace hotlab::fluid
