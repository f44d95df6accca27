#include "model/events/queues.h"

#include "model/run/health.h"

namespace hotlab::events {

void Queues::configure() {
    const Tier& tier = loads_->tier();
    pausedForS_ += limit_.paused ? world_->nowS - configuredAtS_ : 0;
    configuredAtS_ = world_->nowS;
    limit_ = tier.limitOn(Write);
    const double nowS = clockS();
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

void Queues::setBacklogs(std::span<const double> backlogsS) {
    retention_ = Retention(world_->nowS);
    for (std::size_t server = 0; server < std::min(servers_.size(), backlogsS.size() * replicas_); ++server)
        if (const std::size_t shard = server / replicas_; leaders_.of(shard) == shard) {
            servers_[server].workDoneS = clockS() + backlogsS[shard];
            shards_[shard].line = {backlogsS[shard], backlogsS[shard], backlogsS[shard] * limit_.perS};
            shards_[shard].newWork = backlogsS[shard] * limit_.perS;
        }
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
    move([this](std::size_t shard) -> double& { return servers_[shard].workDoneS; }, clockS());
    move([this](std::size_t shard) -> double& { return servers_[shard].bytesDoneS; }, clockS());
    move([this](std::size_t shard) -> double& { return shards_[shard].line.requests; }, 0);
}

Outcome Queues::serve(int shard, int replica, const Ask& ask) {
    const double nowS = clockS();
    const std::size_t leader = leaders_.of(shard);
    Server& server = servers_[leader * replicas_ + replica];
    const double startS = std::max(nowS, server.freeAtS());
    const auto answerAfter = [this](bool ok, double waitS) {
        return Outcome{ok, world_->nowS + waitS + baseLatencyS_};
    };
    if (startS - nowS > limit_.timeoutS && limit_.rule == Discipline::SheddingQueue)
        return answerAfter(false, limit_.timeoutS);

    const double size = world_->draws.exponential(1);
    server.workDoneS = std::max(nowS, server.workDoneS) + size * ask.charge.work * operationS_;
    server.bytesDoneS = std::max(nowS, server.bytesDoneS) + size * ask.charge.bytes * byteS_;
    const double doneS = server.freeAtS();
    // The row shows the primary, and an even share of the reads.
    const double ofPrimary = replica == 0 ? 1 : 0;
    shards_[leader].line.admit(replicas_ > 1 && ask.op == Read ? 1 / static_cast<double>(replicas_) : ofPrimary,
                               ofPrimary * (doneS - startS));
    shards_[shard].broughtS += ofPrimary * (doneS - startS);
    shards_[shard].newWork += ofPrimary * (doneS - startS) * limit_.perS;
    ++requests_[ask.op];
    if (doneS - nowS > limit_.timeoutS && limit_.rule != Discipline::SheddingQueue)
        return answerAfter(limit_.rule == Discipline::Log, limit_.timeoutS);
    return answerAfter(true, doneS - nowS);
}

/// A log's servers have no replicas.
void Queues::expire(Tally& tally) {
    if (limit_.rule != Discipline::Log)
        return;
    std::vector<double> work;
    work.reserve(shards_.size());
    for (Shard& shard : shards_)
        work.push_back(std::exchange(shard.newWork, 0));
    retention_.add(work, world_->nowS, limit_.timeoutS);
    work = retention_.kept(leaders_, limit_.timeoutS);
    for (std::size_t shard = 0; shard < shards_.size(); ++shard) {
        Server& server = servers_[shard];
        const double lostS = server.freeAtS() - clockS() - work[shard] * operationS_ * fullLoad;
        if (lostS <= 0)
            continue;
        server = {server.workDoneS - lostS, server.bytesDoneS - lostS};
        const double lost = shards_[shard].line.drop(lostS) * requests_[Write] / (requests_[Read] + requests_[Write]);
        tally.cluster[OfCluster::LostWrites] += lost;
        tally.cluster[OfCluster::ExpiredWrites] += lost;
    }
}

Stocks Queues::complete(Tally& tally) {
    Stocks stocks;
    for (std::size_t shard = 0; shard < shards_.size(); ++shard) {
        const double backlogS = std::max(0.0, servers_[shard * replicas_].freeAtS() - clockS());
        stocks.noteBacklog(backlogS, loads_->meanLoad(shard), limit_);
        loads_->shardsIn(tally)[shard][OfShard::WaitS] =
            shards_[shard].line.settle(backlogS, tally, stocks) * tally.seconds;
    }
    for (std::size_t shard = 0; shard < shards_.size(); ++shard)
        loads_->shardsIn(tally)[shard][OfShard::WaitS] = loads_->shardsIn(tally)[leaders_.of(shard)][OfShard::WaitS];
    return stocks;
}

// One second's count may dip under the limit by chance, so a shard stays at it while its demand since then does.
void Queues::noteUsage(Tally& tally, Span /*span*/, TierUsage& usage) {
    for (std::size_t index = 0; index < shards_.size(); ++index) {
        const Sums<OfShard>& sums = loads_->shardsIn(tally)[index];
        const double overS = sums(OfShard::Load, Read) + sums(OfShard::Load, Write) - tally.seconds;
        const double chanceS =
            chanceDeviations * std::sqrt(sums(OfShard::Variance, Read) + sums(OfShard::Variance, Write));
        double& excessS = shards_[index].excessS;
        excessS = overS + chanceS < 0 ? 0 : std::max(0.0, excessS + overS);
        usage.atLimit.push_back(excessS > 0);
    }
}

} // namespace hotlab::events
