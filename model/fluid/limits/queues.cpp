#include "model/fluid/limits/queues.h"

#include "model/run/health.h"

#include <algorithm>

namespace hotlab::fluid {

void Queues::configure(const PlanPtr& plan, TierIndex tier) {
    tierIndex_ = tier;
    const PlanPtr before = std::exchange(plan_, plan);
    const Resource& limit = plan->tiers[tier].limitOn(Write);
    for (Queue& queue : queues_)
        queue.backlogS *= limit_.perS / limit.perS;
    limit_ = limit;
    queues_.resize(plan->tiers[tier].layout->shardCount());
    brought_.resize(queues_.size());
    writeShares_.resize(queues_.size(), 1);
    if (before && before->tiers[tier].leaders != plan->tiers[tier].leaders)
        changeHands(before->tiers[tier].leaders);
}

void Queues::changeHands(const Leaders& before) {
    for (const auto amount : {&Queue::backlogS, &Queue::backlogRequests}) {
        std::vector<double> amounts(queues_.size());
        std::ranges::transform(queues_, amounts.begin(), amount);
        amounts = tier().leaders.takeOver(before, amounts, brought_);
        for (std::size_t shard = 0; shard < queues_.size(); ++shard)
            queues_[shard].*amount = amounts[shard];
    }
}

void Queues::tryStep(std::span<const Demand> shards, Span step, std::span<ShardAnswer> answers) {
    const Leaders& leaders = tier().leaders;
    const double operationS = 1 / limit_.perS;
    tried_ = queues_;
    step_ = step;
    expiringByChancePerS_ = 0;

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
            expiringByChancePerS_ += demand.requests[Write] * std::exchange(answers[server].failed, {})[Write];
        if (work > 0)
            writeShares_[server] = demand.requests[Write] / (demand.requests[Read] + demand.requests[Write]);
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
    if (limit_.rule == Discipline::Log)
        expire(step_);
}

void Queues::expire(Span passed) {
    std::vector<double> work(loads_.size());
    for (std::size_t shard = 0; shard < loads_.size(); ++shard) {
        brought_[shard] += loads_[shard] * passed.lengthS();
        work[shard] = loads_[shard] * passed.lengthS() * limit_.perS;
    }
    retention_.add(work, passed.toS, limit_.timeoutS);
    work = retention_.kept(tier().leaders, limit_.timeoutS);
    expired_ = expiringByChancePerS_ * passed.lengthS();
    untilExpiryS_ = never;
    for (std::size_t server = 0; server < queues_.size(); ++server) {
        Queue& queue = queues_[server];
        const double keptS = work[server] / limit_.perS;
        if (queue.backlogS > 0 && keptS > queue.backlogS * fullLoad)
            untilExpiryS_ = std::min(untilExpiryS_, (keptS - queue.backlogS) / queue.load);
        if (queue.backlogS > keptS * fullLoad) {
            const double keptShare = keptS / queue.backlogS;
            expired_ += queue.backlogRequests * (1 - keptShare) * writeShares_[server];
            queue.backlogS *= keptShare;
            queue.backlogRequests *= keptShare;
        }
    }
}

void Queues::skip(std::span<const PerOp<double>> admittedLoads, Span skipped, double swingS) {
    std::vector<double> growths(queues_.size(), limit_.paused ? 0 : -1);
    loads_.assign(queues_.size(), 0);
    for (std::size_t shard = 0; shard < admittedLoads.size(); ++shard)
        growths[tier().leaders.of(shard)] += loads_[shard] = admittedLoads[shard][Read] + admittedLoads[shard][Write];
    const double longestS = limit_.rule == Discipline::SheddingQueue ? limit_.timeoutS : never;
    for (std::size_t server = 0; server < queues_.size(); ++server) {
        Queue& queue = queues_[server];
        const double requestsASecond = queue.backlogS > 0 ? queue.backlogRequests / queue.backlogS : limit_.perS;
        queue.backlogS = std::clamp(queue.backlogS + growths[server] * skipped.lengthS(),
                                    std::min(queue.backlogS, swingS), std::max(queue.backlogS, longestS));
        queue.backlogRequests = queue.backlogS * requestsASecond;
    }
    if (limit_.rule == Discipline::Log)
        expire(skipped);
}

void Queues::record(Tally& tally, double stepS) const {
    for (std::size_t shard = 0; shard < queues_.size(); ++shard) {
        tally.cluster[OfCluster::Served] += queues_[shard].served * stepS;
        tally.tiers[tierIndex_].shards[shard][OfShard::WaitS] += queues_[tier().leaders.of(shard)].meanBacklogS * stepS;
    }
    tally.cluster[OfCluster::LostWrites] += expired_;
    tally.cluster[OfCluster::ExpiredWrites] += expired_;
}

double Queues::steadyForS() const {
    double soonestS = untilExpiryS_;
    for (const Queue& queue : queues_)
        if (queue.load < 1 && !limit_.paused && queue.backlogS > limit_.timeoutS)
            soonestS = std::min(soonestS, (queue.backlogS - limit_.timeoutS) / (1 - queue.load));
    return soonestS;
}

} // namespace hotlab::fluid
