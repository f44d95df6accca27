#include "model/events/queues.h"

namespace hotlab::events {

void Queues::configure() {
    const Tier& tier = world_->plan().table();
    const Resource& queue = tier.limitOn(Write);
    const double nowS = world_->nowS;
    const double stretch = operationS_ > 0 ? 1 / queue.perS / operationS_ : 1;
    const auto replicas = static_cast<std::size_t>(tier.copies.readReplicas);
    std::vector<double> freeAtS(tier.layout->shardCount() * replicas);
    // A new replica starts as far behind as its primary.
    for (std::size_t server = 0; server < shards_.size() * replicas; ++server) {
        const double beforeS = freeAtS_[server / replicas * replicas_ + server % replicas % replicas_];
        freeAtS[server] = nowS + (beforeS - nowS) * stretch;
    }
    for (Shard& shard : shards_)
        shard.backlogS *= stretch;
    freeAtS_ = std::move(freeAtS);
    shards_.resize(tier.layout->shardCount());
    replicas_ = replicas;
    operationS_ = 1 / queue.perS;
    timeoutS_ = queue.timeoutS;
    baseLatencyS_ = world_->plan().baseLatencyS;
}

Outcome Queues::serve(int shard, int replica, double work) {
    const double nowS = world_->nowS;
    double& freeAtS = freeAtS_[shard * replicas_ + replica];
    if (freeAtS - nowS > timeoutS_)
        return {false, nowS + timeoutS_ + baseLatencyS_};
    const double serviceS = world_->draws.exponential(work * operationS_);
    freeAtS = std::max(nowS, freeAtS) + serviceS;
    shards_[shard].admittedS += replica == 0 ? serviceS : 0;
    return {true, freeAtS + baseLatencyS_};
}

// The requests that wait are not kept, so their number comes from the time that they will take.
Stocks Queues::complete(Tally& tally) {
    Stocks stocks;
    for (std::size_t index = 0; index < shards_.size(); ++index) {
        Shard& shard = shards_[index];
        Sums<OfShard>& sums = tally.shards[index];
        const double backlogS = std::max(0.0, freeAtS_[index * replicas_] - world_->nowS);
        const double taken =
            shard.waiting + sums(OfShard::Requests, Read) + sums(OfShard::Requests, Write) - sums[OfShard::Failed];
        const double takenS = shard.backlogS + std::exchange(shard.admittedS, 0);
        shard.waiting = backlogS > 0 ? taken * std::min(1.0, backlogS / takenS) : 0;
        sums[OfShard::WaitS] += (std::exchange(shard.backlogS, backlogS) + backlogS) / 2 * tally.seconds;
        tally.cluster[OfCluster::Served] += taken - shard.waiting;
        stocks.waiting += shard.waiting;
        stocks.lagS = std::max(stocks.lagS, backlogS);
    }
    return stocks;
}

// One second's count may dip under the limit by chance, so a shard stays at it while its demand since then does.
void Queues::noteUsage(const Tally& tally, Usage& usage) {
    for (std::size_t index = 0; index < shards_.size(); ++index) {
        const Sums<OfShard>& sums = tally.shards[index];
        const double overS = sums(OfShard::Load, Read) + sums(OfShard::Load, Write) - tally.seconds;
        const double chanceS =
            chanceDeviations * std::sqrt(sums(OfShard::Variance, Read) + sums(OfShard::Variance, Write));
        double& excessS = shards_[index].excessS;
        excessS = overS + chanceS < 0 ? 0 : std::max(0.0, excessS + overS);
        usage.tiers[Table].atLimit.push_back(excessS > 0);
    }
}

} // namespace hotlab::events
