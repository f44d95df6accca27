#include "model/capacity/capacity.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace hotlab {
namespace {

struct Queue {
    double backlogOps = 0;
    double backlogRequests = 0;
    double queueS = 0;
    double served = 0;   // requests a second
    double queueing = 0; // requests that wait by chance
};

/// What a queue's answer depends on.
struct Asked {
    PerOp<double> work{};
    double requests = -1;
    double lumpiness = 0;
    bool operator==(const Asked&) const = default;
};

/// An M/M/1 queue that turns away whoever would wait past the timeout loses
/// p e^-y / (1 + p (1 - e^-y) / (1 - p) + p e^-y) at load p, with y = (1 - p) timeout / service. This is the part of
/// that which chance causes, beyond the plain overflow 1 - 1/p.
double timeoutsByChance(double load, double services) {
    const double y = (1 - load) * services;
    if (!(std::abs(y) < 25))
        return 0;
    const double waiting = std::abs(y) < 1e-6 ? services : -std::expm1(-y) / (1 - load);
    const double tail = load * std::exp(-y);
    return std::max(0.0, tail / (1 + load * waiting + tail) - std::max(0.0, 1 - 1 / load));
}

/// The mean wait in the M/M/1 queue, cut off at the timeout. Above saturation the same distance is kept from the edge.
double settledQueueS(double load, double serviceS, double timeoutS) {
    const double freeS = serviceS / std::max(std::abs(1 - load), 1e-9);
    const double cut = timeoutS / freeS;
    if (cut > 25)
        return freeS;
    return cut < 1e-4 ? timeoutS / 2 : freeS - timeoutS / std::expm1(cut);
}

/// One FIFO queue for each shard. With no timeout, each is a partition's consumer and its backlog is the lag.
class Queues final : public Capacity {
public:
    explicit Queues(bool timesOut) : timesOut_(timesOut) {}

    void configure(const Settings& settings, int shards) override {
        const Cluster& cluster = settings.cluster;
        const double timeoutS = timesOut_ ? cluster.timeoutMs / 1e3 : never;
        if (service_.limit[Read] != cluster.shardOpsPerS || service_.longestWaitS != timeoutS)
            restingUnder_.clear();
        service_ = {.limit = {cluster.shardOpsPerS, cluster.shardOpsPerS},
                    .operationS = 1 / cluster.shardOpsPerS,
                    .longestWaitS = timeoutS,
                    .failureS = timesOut_ ? timeoutS : 0};
        queues_.resize(shards);
        tried_.resize(shards);
        restingUnder_.resize(shards);
    }

    int shardsWanted(const Cluster& cluster, double /*timeS*/) override { return cluster.shards; }
    double workOf(Op /*op*/, int /*itemBytes*/, double costOps) const override { return costOps; }

    void tryStep(std::span<const Demand> shards, double /*fromS*/, double stepS,
                 std::span<ShardAnswer> answers) override {
        for (std::size_t shard = 0; shard < shards.size(); ++shard) {
            const Demand& demand = shards[shard];
            const Asked asked{demand.work, demand.requests[Read] + demand.requests[Write],
                              demand.lumpiness[Read] + demand.lumpiness[Write]};
            if (asked == restingUnder_[shard])
                continue;
            const Queue& before = queues_[shard];
            Queue& after = tried_[shard] = before;
            answers[shard] = answer(asked, stepS, after);
            const bool rests = before.backlogOps == 0 && after.backlogOps == 0 && before.queueS == after.queueS;
            restingUnder_[shard] = rests ? asked : Asked();
        }
    }

    const ClusterFigures& commit() override {
        figures_.atRest = std::ranges::equal(queues_, tried_, [](const Queue& before, const Queue& after) {
            return before.backlogOps == after.backlogOps && before.queueS == after.queueS &&
                   std::abs(before.backlogRequests - after.backlogRequests) <= 1e-9 * after.backlogRequests;
        });
        queues_ = tried_;
        figures_.served = figures_.waiting = figures_.queueing = figures_.lagS = 0;
        for (const Queue& queue : queues_) {
            figures_.served += queue.served;
            figures_.waiting += queue.backlogRequests;
            figures_.queueing += queue.queueing;
            figures_.lagS = std::max(figures_.lagS, queue.backlogOps * service_.operationS);
        }
        return figures_;
    }

    void skip(std::span<const PerOp<double>> admittedLoads, double /*fromS*/, double lengthS, double swingS) override {
        for (std::size_t shard = 0; shard < admittedLoads.size(); ++shard) {
            Queue& queue = queues_[shard];
            const double beforeS = queue.backlogOps * service_.operationS;
            const double afterS = std::clamp(beforeS + (service_.loadOf(admittedLoads[shard]) - 1) * lengthS,
                                             std::min(beforeS, swingS), std::max(beforeS, service_.longestWaitS));
            const double requestsAnOp = beforeS > 0 ? queue.backlogRequests / queue.backlogOps : 1;
            queue.backlogOps = afterS / service_.operationS;
            queue.backlogRequests = queue.backlogOps * requestsAnOp;
            restingUnder_[shard] = {};
        }
    }

private:
    ShardAnswer answer(const Asked& asked, double stepS, Queue& queue) const {
        const double opS = service_.operationS;
        const double timeoutS = service_.longestWaitS;
        ShardAnswer answer{.load = {asked.work[Read] * opS, asked.work[Write] * opS}, .wait = {}};
        const double load = answer.load[Read] + answer.load[Write];
        const double requests = asked.requests;
        const double variance = asked.lumpiness * opS * opS;
        const double serviceS = load > 0 ? variance / load : opS;

        const double beforeS = queue.backlogOps * opS;
        const double unboundedS = beforeS + (load - 1) * stepS;
        const double afterS = std::clamp(unboundedS, 0.0, std::max(timeoutS, beforeS - stepS));
        const double overflow = unboundedS > afterS ? (unboundedS - afterS) / (load * stepS) : 0;
        const double failed = std::min(1.0, overflow + (load > 0 ? timeoutsByChance(load, timeoutS / serviceS) : 0));
        answer.failed = {failed, failed};
        answer.atLimit = load >= 1;

        // Near saturation a queue needs time to build: no faster than a random walk spreads.
        queue.queueS = std::min(settledQueueS(load, serviceS, timeoutS),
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
        queue.backlogOps = leftS / opS;
        queue.backlogRequests = leftS * requestsASecond;
        return answer;
    }

    /// The backlog moves in a straight line until it is empty or full, and then stays.
    void addBacklog(Wait& wait, double beforeS, double afterS, double load, double stepS) const {
        const double moving = load == 1 ? 0 : std::clamp((afterS - beforeS) / (load - 1) / stepS, 0.0, 1.0);
        const double meanS = afterS + (beforeS - afterS) * moving / 2;
        const double halfS = std::min(std::abs(meanS - beforeS), std::abs(meanS - afterS));
        const double mostS = std::max(0.0, service_.longestWaitS - 2 * wait.queueS);
        wait.backlogS = std::min(meanS - halfS, mostS);
        wait.backlogSpreadS = std::min(meanS + halfS, mostS) - wait.backlogS;
        wait.backlogAtEndS = std::min(afterS, mostS);
        wait.busy = std::lerp(wait.busy, 1.0, afterS > 0 ? 1 : moving);
    }

    bool timesOut_;
    std::vector<Queue> queues_;
    std::vector<Queue> tried_;
    std::vector<Asked> restingUnder_; // where a shard's last answer stands, in a step of any length
    ClusterFigures figures_;
};

} // namespace

std::unique_ptr<Capacity> serverQueues() {
    return std::make_unique<Queues>(true);
}

std::unique_ptr<Capacity> consumerQueues() {
    return std::make_unique<Queues>(false);
}

} // namespace hotlab
