#pragma once

#include "model/fluid/capacity.h"

namespace hotlab::fluid {

/// One FIFO queue for each shard. With no timeout, its backlog is a consumer's lag.
class Queues {
public:
    void configure(const PlanPtr& plan);
    void tryStep(std::span<const Demand> shards, Span step, std::span<ShardAnswer> answers);
    void commit() { queues_ = tried_; }
    void skip(std::span<const PerOp<double>> admittedLoads, Span skipped, double swingS);

    // Of the last step.
    void record(Tally& tally, double stepS) const;
    void noteUsage(Usage& /*usage*/) const {}
    Stocks stocks() const;
    double readsRefusedAbove() const { return 0; }
    /// A backlog that moves shows in the answers, so nothing gives way unannounced.
    double steadyForS() const { return never; }

private:
    struct Queue {
        double backlogOps = 0;
        double backlogRequests = 0;
        double queueS = 0;
        double served = 0;   // requests a second
        double queueing = 0; // requests that wait by chance
    };

    ShardAnswer answer(const Demand& demand, double stepS, Queue& queue) const;
    void addBacklog(Wait& wait, double beforeS, double afterS, double load, double stepS) const;

    double operationS_ = 0;
    double timeoutS_ = never;
    std::vector<Queue> queues_;
    std::vector<Queue> tried_;
};

} // namespace hotlab::fluid
