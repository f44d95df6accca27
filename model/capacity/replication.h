#pragma once

#include "model/capacity/capacity.h"
#include "model/placement/places.h"

namespace hotlab {

/// How many other legs of its read a leg meets at a shard.
struct Mates {
    double anywhere = 0;
    double ofEachAtItsPlace = 0;
};

/// How a request to a place becomes requests to its copies, and their answers one answer.
class Replication {
public:
    Replication() = default;
    /// The layout must outlive it.
    Replication(const Cluster& cluster, const Layout& layout);

    /// The share of a place's requests that each shard of it gets.
    double shareOf(Op op) const { return op == Read ? readShare_ : 1; }
    /// The requests that are sent for each one that a shard's row shows: read replicas are not rows.
    double sentForEach(Op op) const { return op == Read ? hiddenCopies_ : 1; }
    /// How many copies must answer.
    int needed() const { return needed_; }

    Mates matesAtAShard(double names) const {
        return layout_->copies() > 1 ? Mates{(names - 1) * needed_ / layout_->shardsInUse(), 0}
                                     : Mates{0, 1 / hiddenCopies_};
    }

    void toShards(const Places& places, std::span<const Demand> demands, std::span<Demand> shards) const;
    /// Of a place's requests, given the shares that fail at each shard.
    double failedShare(Op op, std::span<const int> shards, std::span<const PerOp<double>> failed) const {
        return shards.size() == 1 ? failed[shards.front()][op] : failedShareOfCopies(op, shards, failed);
    }

private:
    double failedShareOfCopies(Op op, std::span<const int> shards, std::span<const PerOp<double>> failed) const;

    const Layout* layout_ = nullptr;
    int needed_ = 1;
    double readShare_ = 1;
    double hiddenCopies_ = 1;
};

/// With each copy answering by its own chance: the chance that a write gets enough answers from them all, or that a
/// read gets one from each of as many as it needs, chosen at random.
double quorumChance(Op op, int needed, std::span<const double> chances);

} // namespace hotlab
