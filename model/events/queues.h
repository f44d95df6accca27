#pragma once

#include "model/events/world.h"
#include "model/run/run.h"

namespace hotlab::events {

/// One FIFO queue for each server, with exponential service.
class Queues {
public:
    explicit Queues(World& world) : world_(&world) {}

    void configure();
    Outcome serve(int shard, int replica, double work);
    /// Completes the tally since the last handover with what only the queues know.
    Stocks complete(Tally& tally);
    /// Says which shards have been at their limit in the time of a tally.
    void noteUsage(const Tally& tally, Usage& usage);

private:
    struct Shard {
        double backlogS = 0; // at the last handover
        double waiting = 0;
        double admittedS = 0; // since then
        double excessS = 0;   // of its demand over its limit, since it reached that
    };

    World* world_;
    double operationS_ = 0;
    double timeoutS_ = never;
    double baseLatencyS_ = 0;
    std::size_t replicas_ = 1;
    std::vector<double> freeAtS_; // of each shard's replicas
    std::vector<Shard> shards_;
};

} // namespace hotlab::events
