#include "model/events/queues.h"

namespace hotlab::events {

void Queues::configure() {
    const Tier& tier = world_->plan().table();
    limit_ = tier.limitOn(Write);
    const double nowS = world_->nowS;
    const double workStretch = operationS_ > 0 ? 1 / limit_.perS / operationS_ : 1;
    const double bytesStretch = byteS_ > 0 ? 1 / tier.bytesPerS(Write) / byteS_ : 1;
    const auto replicas = static_cast<std::size_t>(tier.copies.readReplicas);
    std::vector<Server> servers(tier.layout->shardCount() * replicas);
    // A new replica starts as far behind as its primary.
    for (std::size_t server = 0; server < shards_.size() * replicas; ++server) {
        const Server& before = servers_[server / replicas * replicas_ + server % replicas % replicas_];
        servers[server] = {nowS + (before.workDoneS - nowS) * workStretch,
                           nowS + (before.bytesDoneS - nowS) * bytesStretch};
    }
    servers_ = std::move(servers);
    shards_.resize(tier.layout->shardCount());
    replicas_ = replicas;
    operationS_ = 1 / limit_.perS;
    byteS_ = 1 / tier.bytesPerS(Write);
    baseLatencyS_ = world_->plan().baseLatencyS;
    if (tier.leaders != leaders_)
        changeHands(std::exchange(leaders_, tier.leaders));
    for (std::size_t shard = 0; shard < shards_.size(); ++shard)
        shards_[shard].line.takenS = shards_[shard].line.backlogS =
            std::max(0.0, servers_[shard * replicas_].freeAtS() - nowS);
}

/// Servers that are shared have no replicas.
void Queues::changeHands(const Leaders& before) {
    std::vector<double> weights(shards_.size());
    std::ranges::transform(shards_, weights.begin(), &Shard::broughtS);
    const auto move = [&](auto amountOf, double zero) {
        std::vector<double> amounts;
        for (std::size_t shard = 0; shard < shards_.size(); ++shard)
            amounts.push_back(std::max(0.0, amountOf(shard) - zero));
        amounts = leaders_.takeOver(before, amounts, weights);
        for (std::size_t shard = 0; shard < shards_.size(); ++shard)
            amountOf(shard) = zero + amounts[shard];
    };
    move([this](std::size_t shard) -> double& { return servers_[shard].workDoneS; }, world_->nowS);
    move([this](std::size_t shard) -> double& { return servers_[shard].bytesDoneS; }, world_->nowS);
    move([this](std::size_t shard) -> double& { return shards_[shard].line.requests; }, 0);
}

Outcome Queues::serve(int shard, int replica, const Ask& ask) {
    const double nowS = world_->nowS;
    const std::size_t leader = leaders_.of(shard);
    Server& server = servers_[leader * replicas_ + replica];
    const double startS = std::max(nowS, server.freeAtS());
    const double givenUpS = nowS + limit_.timeoutS;
    const bool isLog = limit_.rule == Discipline::Log;
    if (startS > givenUpS && limit_.rule != Discipline::LateQueue) {
        constexpr double grainShare = 1e-3;
        if (isLog && ask.op == Write)
            expiring_.add({givenUpS, givenUpS}, 1, grainShare * limit_.timeoutS);
        return {isLog, givenUpS + baseLatencyS_};
    }
    const double size = world_->draws.exponential(1);
    server.workDoneS = std::max(nowS, server.workDoneS) + size * ask.operation.work * operationS_;
    server.bytesDoneS = std::max(nowS, server.bytesDoneS) + size * ask.operation.bytes * byteS_;
    const double doneS = server.freeAtS();
    // The row shows the primary, and an even share of the reads.
    const double ofPrimary = replica == 0 ? 1 : 0;
    shards_[leader].line.admit(replicas_ > 1 && ask.op == Read ? 1 / static_cast<double>(replicas_) : ofPrimary,
                               ofPrimary * (doneS - startS));
    shards_[shard].broughtS += ofPrimary * (doneS - startS);
    if (doneS > givenUpS && limit_.rule == Discipline::LateQueue)
        return {false, givenUpS + baseLatencyS_};
    return {true, doneS + baseLatencyS_};
}

Stocks Queues::complete(Tally& tally) {
    Stocks stocks;
    for (std::size_t shard = 0; shard < shards_.size(); ++shard) {
        const double meanS = shards_[shard].line.settle(
            std::max(0.0, servers_[shard * replicas_].freeAtS() - world_->nowS), tally, stocks);
        tally.shards[shard][OfShard::WaitS] = meanS * tally.seconds;
    }
    for (std::size_t shard = 0; shard < shards_.size(); ++shard)
        tally.shards[shard][OfShard::WaitS] = tally.shards[leaders_.of(shard)][OfShard::WaitS];
    const double expired = expiring_.takeUntil(world_->nowS);
    tally.cluster[OfCluster::LostWrites] += expired;
    tally.cluster[OfCluster::ExpiredWrites] += expired;
    stocks.waiting += expiring_.held();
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
