#include "model/events/index_queries.h"

namespace hotlab::events {

void IndexQueries::configure() {
    const Tier* index = world_->plan().index();
    const bool isAsked = index != nullptr && index->keys.queriesPerS > 0;
    limits_ = isAsked ? limitsOf(world_->plan(), Index, Read, std::move(limits_), world_->nowS) : std::vector<Limit>();
    nextS_ = isAsked ? world_->nowS + draws_.exponential(1 / index->keys.queriesPerS) : never;
    spread_.untilS = 0;
}

void IndexQueries::follow(const Tier& index) {
    spread_ = spreadOf(index, nextS_);
    std::vector<double> shares;
    for (std::size_t first = 0; first < spread_.names.size(); first += index.keys.salts)
        shares.push_back(spread_.names[first].share * index.keys.salts);
    shares.push_back(spread_.restShare);
    values_ = {shares.begin(), shares.end()};
    shares = index.layout->placement().shares();
    partitions_ = {shares.begin(), shares.end()};
}

bool IndexQueries::askPartition(int partition, const IndexKeys& keys, Tally& tally) {
    addLoad(tally.indexShards[Read][partition], keys.queryWork / limits_.front().perS, false,
            1 + (keys.salts - 1) * spread_.shares[partition]);
    addLoad(tally.tableLimits[IndexRead], keys.queryWork / limits_.back().perS, false, keys.salts);
    for (Limit& limit : limits_)
        if (limit.refuses(partition, nextS_)) {
            tally.noteRefusals({limit.resource.refusal, Index, limit.resource.scope, 1, Read});
            return false;
        }
    for (Limit& limit : limits_)
        limit.at(partition, nextS_).spent += keys.queryWork;
    tally.cluster(OfCluster::Units, IndexRead) += keys.queryWork;
    return true;
}

double IndexQueries::complete(Tally& tally) {
    if (limits_.empty())
        return 1;
    const Tier& index = *world_->plan().index();
    tally.indexShards[Read].resize(limits_.front().buckets.size());
    for (; nextS_ < world_->nowS; nextS_ += draws_.exponential(1 / index.keys.queriesPerS)) {
        if (nextS_ >= spread_.untilS - instantS)
            follow(index);
        const std::size_t first = draws_.from(values_) * index.keys.salts;
        bool passes = true;
        for (std::size_t name = first; name < first + index.keys.salts; ++name)
            passes =
                askPartition(name < spread_.names.size() ? spread_.names[name].partition : draws_.from(partitions_),
                             index.keys, tally) &&
                passes;
        tally.noteIndexQueries(1, passes ? 0 : 1, index.keys.salts);
    }
    return limits_.back().bankShare(world_->nowS);
}

void IndexQueries::noteUsage(Usage& usage) {
    if (!limits_.empty())
        limits_.front().noteAtLimit(usage.span, usage.tiers[Index].atLimit);
}

} // namespace hotlab::events
