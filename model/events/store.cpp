#include "model/events/store.h"

#include "model/events/stores.h"

namespace hotlab::events {

void Store::configure() {
    const Tier& tier = loads_.tier();
    loads_.configure();
    const bool isFirstPlan = scales_.empty();
    if (isFirstPlan && tier.rule() == Discipline::TokenBucket)
        capacity_.emplace<TokenBuckets>(*world_, tier_);
    else if (isFirstPlan && tier.rule() == Discipline::Pool)
        capacity_.emplace<Pools>(*world_, *names_, loads_);
    std::visit([](auto& capacity) { capacity.configure(); }, capacity_);
    repeatsRetriedWrites_ = world_->plan().appliesFailedWrites();
    copies_ = tier.copies;
    onARow_ = {1.0 / copies_.readReplicas, 1};
    for (const Op op : bothOps) {
        ofARow_.ofWork[op] = onARow_[op] / tier.limitPerS(op);
        ofARow_.ofAByte[op] = onARow_[op] / tier.bytesPerS(op);
    }
    scales_.clear();
    for (std::size_t poolNumber = 0; poolNumber < tier.poolsOfAShard(); ++poolNumber)
        scales_.push_back(tier.scaleIn(poolNumber));
}

/// A pool holds no more than a timeout's worth, and fills again by itself.
void Store::goOnFrom(const Handover& from) {
    if (Queues* queues = std::get_if<Queues>(&capacity_))
        queues->setBacklogs(from.backlogsS);
    else if (TokenBuckets* buckets = std::get_if<TokenBuckets>(&capacity_))
        buckets->setTableBanks(from.bankShares[tier_]);
}

Stocks Store::complete(Tally& tally, bool endsTick) {
    if (Queues* queues = std::get_if<Queues>(&capacity_); queues != nullptr && endsTick)
        queues->expire(tally);
    loads_.complete(tally);
    return std::visit([&](auto& capacity) { return capacity.complete(tally); }, capacity_);
}

void Store::noteUsage(Tally& tally, Usage& usage) {
    loads_.endTick();
    std::visit([&](auto& capacity) { capacity.noteUsage(tally, usage.span, usage.tiers[tier_]); }, capacity_);
}

Outcome Store::attempt(const Ask& ask, std::span<const int> shards) {
    Sums<OfCluster>& cluster = world_->counts.tally().cluster;
    ++cluster[ask.isRetry ? OfCluster::Retries : OfCluster::FirstAttempts];

    if (std::ssize(shards) < copies_.needed)
        return {false, world_->nowS + world_->plan().baseLatencyS};
    if (ask.isRetry && ask.op == Write && repeatsRetriedWrites_)
        ++cluster[OfCluster::RepeatedWrites];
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

const Limit* Store::offerInBackground(const Ask& ask, int shard) {
    loads_.addWork(0, shard, ask, ask.charge.work * ofARow_.ofWork[ask.op]);
    return std::get<TokenBuckets>(capacity_).offerInBackground(shard, ask);
}

[[gnu::noinline]] Outcome Store::takeTokens(TokenBuckets& buckets, const Ask& ask, int shard) {
    const Limit* refusing = buckets.offer(shard, ask);
    if (refusing == nullptr && !ask.inBackground.empty())
        refusing = all_->chargeInBackground(ask);
    Tally& tally = world_->counts.tally();
    if (refusing != nullptr) {
        tally.noteRefusals({refusing->resource.refusal, refusing->tier, refusing->resource.scope, 1, ask.op});
    } else {
        buckets.spend(shard, ask);
        ++tally.cluster[OfCluster::Served];
    }
    return {refusing == nullptr, world_->nowS + world_->plan().baseLatencyS};
}

Outcome Store::serve(const Ask& ask, int shard) {
    if (Pools* pools = std::get_if<Pools>(&capacity_))
        return pools->serve(shard, ask);
    loads_.addWork(0, shard, ask, ask.charge.work * ofARow_.ofWork[ask.op]);
    if (TokenBuckets* buckets = std::get_if<TokenBuckets>(&capacity_))
        return takeTokens(*buckets, ask, shard);
    auto& queues = std::get<Queues>(capacity_);
    if (copies_.readReplicas == 1) // which spares most requests two branches on their operation, a coin toss
        return queues.serve(shard, 0, ask);
    return serveOnReplicas(queues, ask, shard);
}

/// Every read replica takes a write, and the primary answers it.
[[gnu::noinline]] Outcome Store::serveOnReplicas(Queues& queues, const Ask& ask, int shard) {
    for (int replica = 1; ask.op == Write && replica < copies_.readReplicas; ++replica)
        queues.serve(shard, replica, ask);
    return queues.serve(shard, ask.op == Read ? world_->draws.below(copies_.readReplicas) : 0, ask);
}

// With all that it calls inline, the shard is found once, and the request stays in registers.
[[gnu::flatten]] Outcome Store::askShard(const Ask& ask, int shard) {
    const Op op = ask.op;
    const Outcome outcome = serve(ask, shard);
    if (ofARow_.ofAByte[op] > 0)
        loads_.addBytes(shard, ask, ask.charge.bytes * ofARow_.ofAByte[op]);
    Tally& tally = world_->counts.tally();
    ++tally.cluster(OfCluster::Sent, op);
    Sums<OfShard>& sums = loads_.shardsIn(tally)[shard];
    sums(OfShard::Requests, op) += onARow_[op];
    sums[OfShard::Failed] += outcome.ok ? 0 : onARow_[op];
    world_->counts.noteReach(ask.key, shard);
    return outcome;
}

} // namespace hotlab::events
