#include "model/events/pools.h"

namespace hotlab::events {

void Pools::configure() {
    const Tier& tier = loads_->tier();
    const auto shards = static_cast<std::size_t>(tier.layout->shardCount());
    pools_.resize(tier.poolsOfAShard());
    for (std::size_t poolNumber = 0; poolNumber < pools_.size(); ++poolNumber) {
        pools_[poolNumber].resize(shards);
        const auto connections = static_cast<std::size_t>(tier.poolLimitPerS(poolNumber, Write));
        for (Pool& pool : pools_[poolNumber]) {
            // Those who wait have been given their turns, and a new connection comes after them.
            const double nextS = std::max(world_->nowS, pool.freeAtS.empty() ? 0 : pool.freeAtS.top());
            while (pool.freeAtS.size() > connections)
                pool.freeAtS.pop();
            while (pool.freeAtS.size() < connections)
                pool.freeAtS.push(nextS);
        }
    }
    bytesDoneS_.resize(shards);
    watched_.resize(shards);
}

double& Pools::lockOf(int shard, const Ask& ask) {
    constexpr std::size_t fewestSwept = 1024;
    if (locks_.size() > sweepAt_) {
        erase_if(locks_, [this](const auto& lock) { return lock.second <= world_->nowS; });
        sweepAt_ = 2 * locks_.size() + fewestSwept;
    }
    const std::uint64_t tag = names_->tagOf(ask.key, ask.leg);
    Watched& watched = watched_[shard];
    if (const double perS = names_->expectedWritesPerS(ask.key, ask.leg);
        perS > watched.writesPerS || watched.naming != names_->namingNumber())
        watched = {tag, perS, names_->namingNumber()};
    if (tag == watched.tag)
        loads_->addLock(shard, ask, ask.charge.lockS);
    return locks_[tag + static_cast<std::uint64_t>(shard)]; // a retry stays with its place when the names move on
}

[[gnu::noinline]] Outcome Pools::serve(int shard, const Ask& ask) {
    const Plan& plan = world_->plan();
    const Tier& tier = loads_->tier();
    const double nowS = world_->nowS;
    const std::size_t poolNumber = tier.poolNumberOf(world_->keys.groups()[ask.key.group].hotKey);
    Pool& pool = pools_[poolNumber][shard];
    const double startS = std::max(nowS, pool.freeAtS.top());
    double noLock = 0;
    double& lockFreeAtS = ask.charge.lockS > 0 ? lockOf(shard, ask) : noLock;
    // Exactly equal times would keep the connections that once started together in step for ever.
    constexpr double blurShare = 0.04;
    const double doneS =
        std::max(startS, lockFreeAtS) + ask.charge.work * (1 + blurShare * (world_->draws.uniform() - 0.5));
    // One that gives up counts for as long as it would have held its connection.
    loads_->addWork(poolNumber, shard, ask, (doneS - startS) / static_cast<double>(pool.freeAtS.size()),
                    (doneS - startS) / ask.charge.work);

    const double givenUpS = nowS + tier.resources.front().timeoutS;
    if (std::max(startS, bytesDoneS_[shard]) > givenUpS)
        return {false, givenUpS + plan.baseLatencyS};
    lockFreeAtS = doneS;
    pool.freeAtS.pop();
    pool.freeAtS.push(doneS);
    pool.line.admit(1, std::max(startS, pool.freeAtS.top()) - startS);
    bytesDoneS_[shard] = std::max(nowS, bytesDoneS_[shard]) + ask.charge.bytes / tier.bytesPerS(ask.op);
    return {true, std::max(doneS, bytesDoneS_[shard]) + plan.baseLatencyS};
}

Stocks Pools::complete(Tally& tally) {
    Stocks stocks;
    for (std::vector<Pool>& pools : pools_)
        for (std::size_t shard = 0; shard < pools.size(); ++shard) {
            const double backlogS =
                std::max({0.0, pools[shard].freeAtS.top() - world_->nowS, bytesDoneS_[shard] - world_->nowS});
            stocks.noteBacklog(backlogS, loads_->meanLoad(shard), loads_->tier().resources.front());
            double& waitS = loads_->shardsIn(tally)[shard][OfShard::WaitS];
            waitS = std::max(waitS, pools[shard].line.settle(backlogS, tally, stocks) * tally.seconds);
        }
    return stocks;
}

} // namespace hotlab::events
