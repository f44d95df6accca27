#pragma once

#include "model/events/waiting_line.h"
#include "model/events/world.h"
#include "model/run/expiring.h"

namespace hotlab::events {

/// A FIFO queue for each server's work, and one for its bytes, with exponential service.
class Queues {
public:
    explicit Queues(World& world) : world_(&world) {}

    void configure();
    Outcome serve(int shard, int replica, const Ask& ask);

    /// Completes the tally since the last handover with what only the queues know.
    Stocks complete(Tally& tally);
    /// Says which shards have been at their limit in the time of a tally.
    void noteUsage(const Tally& tally, Usage& usage);

private:
    struct Server {
        double workDoneS = 0;
        double bytesDoneS = 0;

        double freeAtS() const { return std::max(workDoneS, bytesDoneS); }
    };
    struct Shard {
        WaitingLine line; // of its server, if it is the leader
        double broughtS = 0;
        double excessS = 0; // of its demand over its limit, since it reached that
    };

    void changeHands(const Leaders& before);

    World* world_;
    Resource limit_;
    Leaders leaders_;
    double operationS_ = 0;
    double byteS_ = 0;
    double baseLatencyS_ = 0;
    std::size_t replicas_ = 1;
    std::vector<Server> servers_; // each shard's replicas
    std::vector<Shard> shards_;
    Expiring expiring_;
};

} // namespace hotlab::events
