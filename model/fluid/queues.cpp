#include "model/fluid/queues.h"

#include <algorithm>

namespace hotlab::fluid {

void Queues::configure(const PlanPtr& plan) {
    const PlanPtr before = std::exchange(plan_, plan);
    const Resource& limit = plan->table().limitOn(Write);
    for (Queue& queue : queues_)
        queue.backlogS *= limit_.perS / limit.perS;
    limit_ = limit;
    queues_.resize(plan->layout().shardCount());
    brought_.resize(queues_.size());
    if (before && before->table().leaders != plan->table().leaders)
        changeHands(before->table().leaders);
}

void Queues::changeHands(const Leaders& before) {
    for (const auto amount : {&Queue::backlogS, &Queue::backlogRequests}) {
        std::vector<double> amounts(queues_.size());
        std::ranges::transform(queues_, amounts.begin(), amount);
        amounts = plan_->table().leaders.takeOver(before, amounts, brought_);
        for (std::size_t shard = 0; shard < queues_.size(); ++shard)
            queues_[shard].*amount = amounts[shard];
    }
}

void Queues::tryStep(std::span<const Demand> shards, Span step, std::span<ShardAnswer> answers) {
    const Leaders& leaders = plan_->table().leaders;
    const double operationS = 1 / limit_.perS;
    tried_ = queues_;
    step_ = step;
    expiringPerS_ = 0;
    std::span<const Demand> servers = shards;
    if (leaders.any()) {
        ofServers_.assign(shards.size(), {});
        for (std::size_t shard = 0; shard < shards.size(); ++shard)
            ofServers_[leaders.of(shard)].add(shards[shard]);
        servers = ofServers_;
    }
    for (std::size_t server = 0; server < servers.size(); ++server) {
        const Demand& demand = servers[server];
        const double work = demand.work[Read] + demand.work[Write];
        const double workOfEach =
            work > 0 ? (demand.workSecondMoment[Read] + demand.workSecondMoment[Write]) / work : 1;
        answers[server] = tried_[server].answer(limit_,
                                                {work * operationS, demand.requests[Read] + demand.requests[Write],
                                                 workOfEach * operationS, std::min(work * operationS, 1.0)},
                                                step.lengthS());
        if (limit_.rule == Discipline::Log)
            expiringPerS_ += demand.requests[Write] * std::exchange(answers[server].failed, {})[Write];
    }
    loads_.resize(shards.size());
    for (std::size_t shard = 0; shard < shards.size(); ++shard) {
        if (leaders.of(shard) != shard)
            answers[shard] = answers[leaders.of(shard)];
        answers[shard].load = {shards[shard].work[Read] * operationS, shards[shard].work[Write] * operationS};
        loads_[shard] = answers[shard].load[Read] + answers[shard].load[Write];
    }
}

void Queues::commit() {
    queues_.swap(tried_);
    if (limit_.rule != Discipline::Log)
        return;
    for (std::size_t shard = 0; shard < loads_.size(); ++shard)
        brought_[shard] += loads_[shard] * step_.lengthS();
    expire(expiringPerS_ * step_.lengthS(), step_);
}

void Queues::expire(double writes, Span arrived) {
    expiring_.add({arrived.fromS + limit_.timeoutS, arrived.toS + limit_.timeoutS}, writes, 0);
    expired_ = expiring_.takeUntil(arrived.toS);
    step_ = arrived;
}

void Queues::skip(std::span<const PerOp<double>> admittedLoads, Span skipped, double swingS) {
    std::vector<double> loads(queues_.size());
    for (std::size_t shard = 0; shard < admittedLoads.size(); ++shard)
        loads[plan_->table().leaders.of(shard)] += admittedLoads[shard][Read] + admittedLoads[shard][Write];
    const double longestS = limit_.rule == Discipline::LateQueue ? never : limit_.timeoutS;
    double overflow = 0;
    for (std::size_t server = 0; server < queues_.size(); ++server) {
        Queue& queue = queues_[server];
        const double requestsASecond = queue.backlogS > 0 ? queue.backlogRequests / queue.backlogS : limit_.perS;
        const double unboundedS = queue.backlogS + (loads[server] - 1) * skipped.lengthS();
        queue.backlogS = std::clamp(unboundedS, std::min(queue.backlogS, swingS), std::max(queue.backlogS, longestS));
        queue.backlogRequests = queue.backlogS * requestsASecond;
        overflow += std::max(0.0, unboundedS - queue.backlogS) * requestsASecond;
    }
    if (limit_.rule == Discipline::Log)
        expire(overflow, skipped);
}

void Queues::record(Tally& tally, double stepS) const {
    for (std::size_t shard = 0; shard < queues_.size(); ++shard) {
        tally.cluster[OfCluster::Served] += queues_[shard].served * stepS;
        tally.shards[shard][OfShard::WaitS] += queues_[plan_->table().leaders.of(shard)].meanBacklogS * stepS;
    }
    tally.cluster[OfCluster::LostWrites] += expired_;
    tally.cluster[OfCluster::ExpiredWrites] += expired_;
}

Stocks Queues::stocks() const {
    Stocks stocks = stocksOf(queues_);
    stocks.waiting += expiring_.held();
    return stocks;
}

double Queues::steadyForS() const {
    double soonestS = expiring_.nextTurnS(step_.toS) - step_.toS;
    for (const Queue& queue : queues_)
        if (queue.load < 1 && queue.backlogS > limit_.timeoutS)
            soonestS = std::min(soonestS, (queue.backlogS - limit_.timeoutS) / (1 - queue.load));
    return soonestS;
}

} // namespace hotlab::fluid
