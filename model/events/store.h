#pragma once

#include "model/events/names.h"
#include "model/events/queues.h"
#include "model/events/token_buckets.h"

namespace hotlab::events {

/// The cluster: asks as many of a place's copies as the plan says, and counts what each shard is asked.
class Store {
public:
    Store(World& world, const Names& names) : world_(&world), names_(&names), queues_(world), buckets_(world) {}

    /// Follows a new plan.
    void configure();
    /// One attempt at one stored name, now.
    Outcome attempt(Key key, Op op, int place, double work, bool isRetry);
    /// The load that one unit of work a second, sent to a place, puts on each of its shards.
    double loadOfAUnit(Op op) const { return loadOfAUnit_[op]; }

    Stocks complete(Tally& tally) { return hasQueues_ ? queues_.complete(tally) : buckets_.complete(tally); }
    void noteUsage(const Tally& tally, Usage& usage) {
        hasQueues_ ? queues_.noteUsage(tally, usage) : buckets_.noteUsage(tally, usage);
    }

private:
    struct Ask {
        Key key;
        Op op;
        double work;
        bool isRetry;
    };

    /// The legs that came to a shard at one instant: for chance they are one draw.
    struct Batch {
        double atS = -1;
        double load = 0;
    };

    Outcome askCopies(const Ask& ask, std::span<const int> shards);
    Outcome askShard(const Ask& ask, int shard);

    World* world_;
    const Names* names_;
    Queues queues_;
    TokenBuckets buckets_;
    bool hasQueues_ = true;
    Replication copies_;
    PerOp<double> onARow_{};  // the share of a shard's requests that its row shows: that of one of its replicas
    PerOp<double> perWork_{}; // seconds of its limit
    PerOp<double> loadOfAUnit_{};
    std::vector<Batch> batches_;
};

} // namespace hotlab::events
