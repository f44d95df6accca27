#pragma once

#include "model/fluid/accounts/latency_memo.h"
#include "model/fluid/store/demand_map.h"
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
    /// For a tier with no groups of keys, which needs no `update`.
    DistributionId ofRead(const Route& route, const Store& store);
    DistributionId later(DistributionId distribution, double byS);
    /// For whoever waits on a fetch that another read began.
    DistributionId partOf(double fetchS);

private:
    /// What a request needs at each name.
    struct Service {
        Op op = Read;
        double seconds = 0;
        bool locks = false;
        std::optional<std::size_t> hotKey = {};

        Service times(double cost) const { return {op, seconds * cost, locks, hotKey}; }
    };

    /// Returns whether any wait has moved.
    bool follow(const Store& store);
    template <typename Make>
    DistributionId recalledOrMade(std::uint64_t route, std::span<const Leg> legs, const Service& service, Make make);
    DistributionId ofRoute(const Route& route, const Service& service);
    DistributionId ofBackground(std::size_t family, Path path, double names);
    DistributionId ofDrawn(std::span<const Leg> legs, const Service& service, double names, double neighbours);
    DistributionId ofLeg(int place, const Service& service, double together);
    DistributionId withRetries(DistributionId attempt, int place, Op op, double successS);
    DistributionId inShard(int shard, const Service& service, double together);
    DistributionId newInPool(int place, const Service& service, double together);
    DistributionId newInShard(int shard, const Service& service, double together);

    struct Known {
        std::size_t family;
        Path path;
        double names;
        DistributionId distribution;
    };
    struct InShard {
        double serviceS;
        double together;
        DistributionId distribution;
    };
    /// A shard's distributions since its wait last moved.
    struct ShardDistributions {
        ShardAnswer answer;
        boost::container::static_vector<InShard, 8> known;
    };
    Distributions* distributions_;
    LatencyMemo memo_;
    int steps_ = 0;
    bool usesMemo_ = false;
    const Keyspace* keys_ = nullptr;
    const Store* store_ = nullptr;
    const DemandMap* demand_ = nullptr;
    std::vector<std::array<std::optional<DistributionId>, PathCount>> hot_;
    std::vector<Known> background_;

    std::vector<ShardDistributions> inShards_;
    std::vector<DistributionId>
        retried_; // of each retry that succeeds in `retriedSuccessS_`, which most places have in common
    double retriedSuccessS_ = 0;
    double allowed_ = 1; // of the retries, by the budget
    // The parts of the distributions that are being made, kept for their memory.
    Mixture legs_;
    Mixture attempts_;
};

} // namespace hotlab::fluid
