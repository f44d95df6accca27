#include "model/events/store.h"

namespace hotlab::events {

void Store::configure() {
    const Tier& tier = world_->plan().table();
    hasQueues_ = tier.limitOn(Write).rule != Discipline::TokenBucket;
    hasQueues_ ? queues_.configure() : buckets_.configure();
    copies_ = tier.copies;
    onARow_ = {1.0 / copies_.readReplicas, 1};
    for (const Op op : bothOps) {
        perWork_[op] = onARow_[op] / tier.limitPerS(op);
        loadOfAUnit_[op] = tier.shareOfACopy(op) / tier.limitPerS(op);
    }
    batches_.resize(tier.layout->shardCount());
}

Outcome Store::attempt(Key key, Op op, int place, double work, bool isRetry) {
    ++world_->counts.tally().cluster[isRetry ? OfCluster::Retries : OfCluster::FirstAttempts];
    const std::span<const int> shards = names_->shardsOf(place);
    const Ask ask{key, op, work, isRetry};
    return shards.size() == 1 ? askShard(ask, shards.front()) : askCopies(ask, shards);
}

/// A write goes to all, and a read to as many as must answer, chosen at random.
Outcome Store::askCopies(const Ask& ask, std::span<const int> shards) {
    const auto copies = static_cast<int>(shards.size());
    boost::container::static_vector<double, limits::replicas> answersS;
    double failedS = 0;
    for (int copy = 0, toAsk = ask.op == Write ? copies : copies_.needed; toAsk > 0; ++copy) {
        if (toAsk < copies - copy && world_->draws.below(copies - copy) >= toAsk) // every subset is equally likely
            continue;
        --toAsk;
        if (const Outcome outcome = askShard(ask, shards[copy]); outcome.ok)
            answersS.push_back(outcome.atS);
        else
            failedS = outcome.atS;
    }
    if (std::ssize(answersS) < copies_.needed)
        return {false, failedS};
    std::ranges::sort(answersS);
    return {true, answersS[copies_.needed - 1]};
}

Outcome Store::askShard(const Ask& ask, int shard) {
    const Op op = ask.op;
    // Every read replica takes a write, and the primary answers it.
    for (int replica = 1; op == Write && replica < copies_.readReplicas; ++replica)
        queues_.serve(shard, replica, ask.work);
    const Outcome outcome =
        hasQueues_ ? queues_.serve(shard, op == Read ? world_->draws.below(copies_.readReplicas) : 0, ask.work)
                   : buckets_.serve(shard, op, ask.work, ask.isRetry);

    Tally& tally = world_->counts.tally();
    Sums<OfShard>& sums = tally.shards[shard];
    const double load = ask.work * perWork_[op];
    Batch& batch = batches_[shard];
    const double together = batch.atS == world_->nowS ? batch.load : 0;
    batch = {world_->nowS, together + load};
    ++tally.cluster(OfCluster::Sent, op);
    sums(OfShard::Requests, op) += onARow_[op];
    sums(OfShard::Load, op) += load;
    sums(OfShard::RetriedLoad, op) += ask.isRetry ? load : 0;
    sums(OfShard::Variance, op) += load * (load + 2 * together);
    sums[OfShard::Failed] += outcome.ok ? 0 : onARow_[op];
    world_->counts.noteReach(ask.key, shard);
    return outcome;
}

} // namespace hotlab::events
