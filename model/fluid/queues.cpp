#include "model/fluid/queues.h"

#include <algorithm>
#include <numbers>

namespace hotlab::fluid {
namespace {

/// Past this many mean waits, e^-x is nothing beside 1.
constexpr double negligibleDecay = 25;

/// An M/M/1 queue that turns away whoever would wait past the timeout loses
/// p e^-y / (1 + p (1 - e^-y) / (1 - p) + p e^-y) at load p, with y = (1 - p) timeout / service. This is the part of
/// that which chance causes, beyond the plain overflow 1 - 1/p.
double timeoutsByChance(double load, double services) {
    const double y = (1 - load) * services;
    if (!(std::abs(y) < negligibleDecay))
        return 0;
    const double waiting = std::abs(y) < 1e-6 ? services : -std::expm1(-y) / (1 - load);
    const double tail = load * std::exp(-y);
    return std::max(0.0, tail / (1 + load * waiting + tail) - std::max(0.0, 1 - 1 / load));
}

/// The mean wait in the M/M/1 queue, cut off at the timeout. Above saturation the same distance is kept from the edge.
double settledQueueS(double load, double serviceS, double timeoutS) {
    const double freeS = serviceS / std::max(std::abs(1 - load), 1e-9);
    const double cut = timeoutS / freeS;
    if (cut > negligibleDecay)
        return freeS;
    return cut < 1e-4 ? timeoutS / 2 : freeS - timeoutS / std::expm1(cut);
}

} // namespace

void Queues::configure(const PlanPtr& plan) {
    const Resource& queue = plan->table().limitOn(Write);
    operationS_ = 1 / queue.perS;
    timeoutS_ = queue.timeoutS;
    queues_.resize(plan->layout().shardCount());
}

void Queues::tryStep(std::span<const Demand> shards, Span step, std::span<ShardAnswer> answers) {
    tried_ = queues_;
    for (std::size_t shard = 0; shard < shards.size(); ++shard)
        answers[shard] = answer(shards[shard], step.lengthS(), tried_[shard]);
}

ShardAnswer Queues::answer(const Demand& demand, double stepS, Queue& queue) const {
    ShardAnswer answer{.load = {demand.work[Read] * operationS_, demand.work[Write] * operationS_}, .wait = {}};
    const double load = answer.load[Read] + answer.load[Write];
    const double requests = demand.requests[Read] + demand.requests[Write];
    const double variance =
        (demand.workSecondMoment[Read] + demand.workSecondMoment[Write]) * operationS_ * operationS_;
    const double serviceS = load > 0 ? variance / load : operationS_;

    const double beforeS = queue.backlogOps * operationS_;
    const double unboundedS = beforeS + (load - 1) * stepS;
    const double afterS = std::clamp(unboundedS, 0.0, std::max(timeoutS_, beforeS - stepS));
    const double overflow = unboundedS > afterS ? (unboundedS - afterS) / (load * stepS) : 0;
    const double failed = std::min(1.0, overflow + (load > 0 ? timeoutsByChance(load, timeoutS_ / serviceS) : 0));
    answer.failed = {failed, failed};
    answer.atLimit = load >= 1;

    // Near saturation a queue needs time to build: no faster than a random walk spreads.
    queue.queueS = std::min(settledQueueS(load, serviceS, timeoutS_),
                            std::sqrt(std::max(queue.queueS * queue.queueS, serviceS * serviceS) +
                                      4 / std::numbers::pi * variance * stepS));
    answer.wait = {.busy = std::min(load, 1.0), .queueS = queue.queueS};
    if (beforeS > 0 || afterS > 0)
        addBacklog(answer.wait, beforeS, afterS, load, stepS);
    queue.queueing = requests * (1 - failed) * (afterS > 0 ? 0 : answer.wait.busy * queue.queueS);

    const double admitted = requests * (1 - failed) * stepS;
    const double workS = beforeS + load * (1 - failed) * stepS;
    const double requestsASecond = workS > 0 ? (queue.backlogRequests + admitted) / workS : 0;
    // What chance turns away leaves the shard idle for a moment, and the backlog as it is.
    const double leftS = std::min(afterS, workS);
    queue.served = (workS - leftS) * requestsASecond / stepS;
    queue.backlogOps = leftS / operationS_;
    queue.backlogRequests = leftS * requestsASecond;
    return answer;
}

/// The backlog moves in a straight line until it is empty or full, and then stays.
void Queues::addBacklog(Wait& wait, double beforeS, double afterS, double load, double stepS) const {
    const double moving = load == 1 ? 0 : std::clamp((afterS - beforeS) / (load - 1) / stepS, 0.0, 1.0);
    const double meanS = afterS + (beforeS - afterS) * moving / 2;
    const double halfS = std::min(std::abs(meanS - beforeS), std::abs(meanS - afterS));
    const double mostS = std::max(0.0, timeoutS_ - 2 * wait.queueS);
    wait.backlogS = std::min(meanS - halfS, mostS);
    wait.backlogSpreadS = std::min(meanS + halfS, mostS) - wait.backlogS;
    wait.backlogAtEndS = std::min(afterS, mostS);
    wait.busy = std::lerp(wait.busy, 1.0, afterS > 0 ? 1 : moving);
}

void Queues::skip(std::span<const PerOp<double>> admittedLoads, Span skipped, double swingS) {
    for (std::size_t shard = 0; shard < admittedLoads.size(); ++shard) {
        Queue& queue = queues_[shard];
        const double load = admittedLoads[shard][Read] + admittedLoads[shard][Write];
        const double beforeS = queue.backlogOps * operationS_;
        const double afterS = std::clamp(beforeS + (load - 1) * skipped.lengthS(), std::min(beforeS, swingS),
                                         std::max(beforeS, timeoutS_));
        const double requestsAnOp = beforeS > 0 ? queue.backlogRequests / queue.backlogOps : 1;
        queue.backlogOps = afterS / operationS_;
        queue.backlogRequests = queue.backlogOps * requestsAnOp;
    }
}

void Queues::record(Tally& tally, double stepS) const {
    for (const Queue& queue : queues_)
        tally.cluster[OfCluster::Served] += queue.served * stepS;
}

Stocks Queues::stocks() const {
    Stocks stocks;
    for (const Queue& queue : queues_) {
        stocks.waiting += queue.backlogRequests;
        stocks.queueing += queue.queueing;
        stocks.lagS = std::max(stocks.lagS, queue.backlogOps * operationS_);
    }
    return stocks;
}

} // namespace hotlab::fluid
