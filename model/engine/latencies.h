#pragma once

#include "model/engine/demand_map.h"
#include "model/engine/latency_laws.h"

namespace hotlab {

/// The latency of a successful request on each route, as the shards answered last.
class Latencies {
public:
    explicit Latencies(LatencyLaws& laws) : laws_(&laws) {}

    /// Forgets the laws if routes or answers have changed. The arguments must stay in place for the step.
    void update(const Keyspace& keys, const Store& store, const DemandMap& demand);
    LawId of(std::size_t group, Path path);
    LawId later(LawId law, double byS);
    /// For whoever waits on a fetch that another read began.
    LawId partOf(double fetchS);

private:
    LawId ofRoute(const Route& route, Op op);
    LawId ofBackground(Path path, double names);
    LawId ofDrawn(std::span<const Leg> legs, Op op, double names, double work);
    LawId ofLeg(int place, Op op, double work, double together);
    LawId withRetries(LawId attempt, int place, Op op, double successS);
    LawId inShard(int shard, double work, double together);
    LawId newInShard(int shard, double work, double together);

    struct Known {
        Path path;
        double names;
        LawId law;
    };
    struct InShard {
        double work;
        double together;
        LawId law;
    };
    /// A shard's laws since its wait last moved.
    struct ShardLaws {
        std::uint64_t version = 0;
        boost::container::static_vector<InShard, 8> known;
    };
    LatencyLaws* laws_;
    const Keyspace* keys_ = nullptr;
    const Store* store_ = nullptr;
    const DemandMap* demand_ = nullptr;
    std::uint64_t keysVersion_ = 0;
    std::uint64_t storeVersion_ = 0;
    std::vector<std::array<std::optional<LawId>, PathCount>> hot_;
    std::vector<Known> background_;
    std::vector<ShardLaws> inShards_;
    std::vector<LawId> retried_; // of each retry that succeeds in `retriedSuccessS_`, which most places have in common
    double retriedSuccessS_ = 0;
};

} // namespace hotlab
