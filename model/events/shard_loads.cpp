#include "model/events/shard_loads.h"

namespace hotlab::events {

void ShardLoads::configure() {
    shards_ = tier().layout->shardCount();
    poolsOfAShard_ = tier().poolsOfAShard();
    leaders_ = tier().leaders;
    counts_.assign((poolsOfAShard_ + 2) * shards_, {});
    fullest_.assign(shards_, 0);
    noteNewRates();
}

void ShardLoads::noteNewRates() {
    steadyLoadS_.assign(shards_, 0);
    steadyS_ = 0;
}

void ShardLoads::add(std::size_t limit, int shard, const Ask& ask, double load, double lingers) {
    const std::size_t leader = leaders_.of(shard);
    Count& count = counts_[limit * shards_ + leader];
    const double together = std::exchange(count.batchAtS, world_->nowS) == world_->nowS ? count.batch : 0;
    count.batch = together + load;
    std::size_t& fullest = fullest_[leader];
    if (limit != fullest && recentLoad(limit, leader) > recentLoad(fullest, leader))
        fullest = limit;
    count.thisTick += load;
    if (limit != fullest)
        return;
    Sums<OfShard>& sums = shardsIn(world_->counts.tally())[shard];
    sums(OfShard::Load, ask.op) += load;
    sums(OfShard::RetriedLoad, ask.op) += ask.isRetry ? load : 0;
    sums(OfShard::Variance, ask.op) += load * (load + 2 * together) * lingers;
}

void ShardLoads::complete(Tally& tally) {
    steadyS_ += tally.seconds;
    for (std::size_t shard = 0; shard < shards_; ++shard) {
        const std::size_t leader = leaders_.of(shard);
        steadyLoadS_[leader] +=
            shardsIn(tally)[shard](OfShard::Load, Read) + shardsIn(tally)[shard](OfShard::Load, Write);
        const bool byBytes = fullest_[leader] == poolsOfAShard_;
        if (byBytes || recentLoad(poolsOfAShard_ + 1, leader) > causingShare * recentLoad(fullest_[leader], leader))
            shardsIn(tally)[shard][byBytes ? OfShard::ByBytes : OfShard::ByLock] += tally.seconds;
    }
}

void ShardLoads::endTick() {
    for (Count& count : counts_)
        count.lastTick = std::exchange(count.thisTick, 0);
}

} // namespace hotlab::events
