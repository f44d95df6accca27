#pragma once

#include "model/fluid/demand_map.h"
#include "model/run/distributions.h"

namespace hotlab::fluid {

/// The latency of a successful request on each route, as the shards answered last. Good for one plan and one set
/// of routes.
class Latencies {
public:
    explicit Latencies(Distributions& distributions) : distributions_(&distributions) {}

    /// Forgets the distributions of the shards whose waits have moved. The arguments must stay in place for the step.
    void update(const Keyspace& keys, const Store& store, const DemandMap& demand);
    DistributionId of(std::size_t group, Path path);
    DistributionId later(DistributionId distribution, double byS);
    /// For whoever waits on a fetch that another read began.
    DistributionId partOf(double fetchS);

private:
    DistributionId ofRoute(const Route& route, Op op);
    DistributionId ofBackground(Path path, double names);
    DistributionId ofDrawn(std::span<const Leg> legs, Op op, double names, double neighbours, double work);
    DistributionId ofLeg(int place, Op op, double work, double together);
    DistributionId withRetries(DistributionId attempt, int place, Op op, double successS);
    DistributionId inShard(int shard, double work, double together);
    DistributionId newInShard(int shard, double work, double together);

    struct Known {
        Path path;
        double names;
        DistributionId distribution;
    };
    struct InShard {
        double work;
        double together;
        DistributionId distribution;
    };
    /// A shard's distributions since its wait last moved.
    struct ShardDistributions {
        ShardAnswer answer;
        boost::container::static_vector<InShard, 8> known;
    };
    Distributions* distributions_;
    const Keyspace* keys_ = nullptr;
    const Store* store_ = nullptr;
    const DemandMap* demand_ = nullptr;
    std::vector<std::array<std::optional<DistributionId>, PathCount>> hot_;
    std::vector<Known> background_;
    std::vector<ShardDistributions> inShards_;
    std::vector<DistributionId>
        retried_; // of each retry that succeeds in `retriedSuccessS_`, which most places have in common
    double retriedSuccessS_ = 0;
};

} // namespace hotlab::fluid
