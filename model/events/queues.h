#pragma once

#include "model/events/shard_loads.h"
#include "model/events/waiting_line.h"
#include "model/events/world.h"
#include "model/run/retention.h"

namespace hotlab::events {

/// A FIFO queue for each server's work, and one for its bytes, with exponential service.
class Queues {
public:
    Queues(World& world, const ShardLoads& loads) : world_(&world), loads_(&loads) {}

    void configure();
    /// Of each shard.
    void setBacklogs(std::span<const double> backlogsS);
    Outcome serve(int shard, int replica, const Ask& ask);

    /// A log loses the records that have outlived its retention.
    void expire(Tally& tally);
    /// Completes the tally since the last handover with what only the queues know.
    Stocks complete(Tally& tally);
    /// Says which shards have been at their limit in the time of a tally.
    void noteUsage(Tally& tally, Span span, TierUsage& usage);

private:
    struct Server {
        double workDoneS = 0;
        double bytesDoneS = 0;

        double freeAtS() const { return std::max(workDoneS, bytesDoneS); }
    };
    struct Shard {
        WaitingLine line; // of its server, if it is the leader
        double broughtS = 0;
        double newWork = 0; // since records last expired
        double excessS = 0; // of its demand over its limit, since it reached that
    };

    /// The time by which servers work: it stands still while they are paused.
    double clockS() const { return (limit_.paused ? configuredAtS_ : world_->nowS) - pausedForS_; }
    void changeHands(const Leaders& before);

    World* world_;
    const ShardLoads* loads_;
    Resource limit_;
    Leaders leaders_;
    double operationS_ = 0;
    double byteS_ = 0;
    double baseLatencyS_ = 0;
    std::size_t replicas_ = 1;
    std::vector<Server> servers_; // each shard's replicas
    std::vector<Shard> shards_;
    Retention retention_;
    PerOp<double> requests_{};
    double configuredAtS_ = 0;
    double pausedForS_ = 0; // up to then
};

} // namespace hotlab::events
