#pragma once

#include "model/fluid/limits/queue.h"
#include "model/run/retention.h"

namespace hotlab::fluid {

/// One FIFO queue for each server, which its shards share. In a log, its backlog is a consumer's lag.
class Queues {
public:
    void configure(const PlanPtr& plan, TierIndex tier);
    void tryStep(std::span<const Demand> shards, Span step, std::span<ShardAnswer> answers);
    void commit();
    void skip(std::span<const PerOp<double>> admittedLoads, Span skipped, double swingS);

    // Of the last step.
    void record(Tally& tally, double stepS) const;
    void noteUsage(TierUsage& /*usage*/) const {}
    Stocks stocks() const { return stocksOf(queues_, limit_); }
    PerOp<double> refusedAbove() const { return {}; }
    /// A backlog that moves shows in the answers, unless it is past the timeout. Nor do they show what a log loses.
    double steadyForS() const;

private:
    void changeHands(const Leaders& before);
    void expire(Span passed);

    const Tier& tier() const { return plan_->tiers[tierIndex_]; }

    PlanPtr plan_;
    TierIndex tierIndex_ = Table;
    Resource limit_;
    std::vector<Queue> queues_; // a server's is at its leader
    std::vector<Queue> tried_;
    std::vector<Demand> ofServers_;
    std::vector<double> loads_;   // that each shard brings
    std::vector<double> brought_; // and has brought, since the shards last changed hands
    Span step_;
    Retention retention_;
    std::vector<double> writeShares_; // of each server's requests, when it last had any
    double expiringByChancePerS_ = 0;
    double expired_ = 0;
    double untilExpiryS_ = never; // the soonest that a backlog may reach the oldest record that is kept
};

} // namespace hotlab::fluid
