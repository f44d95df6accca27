#include "model/fluid/index_partitions.h"

#include "model/run/hot_names.h"

namespace hotlab::fluid {

void IndexPartitions::configure(const Tier* index) {
    if (!index) {
        *this = {};
        return;
    }
    index_ = index;
    ofEach_ = {*index, index->limitOn(Write)};
    whole_ = {*index, *index->tableLimitOn(Write)};
    spread_.untilS = 0;
    buffers_.resize(index->layout->shardCount());
}

IndexPartitions::Room IndexPartitions::roomIn(Span step) {
    if (!index_)
        return {};
    if (step.fromS >= spread_.untilS - instantS)
        spread_ = spreadOf(*index_, step.fromS);
    Room room{bank_.mostPerS(whole_, step.lengthS()), index_->tableLimitOn(Write)};
    for (std::size_t partition = 0; partition < buffers_.size(); ++partition) {
        const double most = buffers_[partition].mostPerS(ofEach_, step.lengthS());
        if (most < room.unitsPerS * spread_.shares[partition])
            room = {most / spread_.shares[partition], &index_->limitOn(Write)};
    }
    return room;
}

void IndexPartitions::write(double unitsPerS, double forS) {
    if (!index_)
        return;
    unitsPerS_ = unitsPerS;
    bank_.spend(whole_, unitsPerS, forS);
    for (std::size_t partition = 0; partition < buffers_.size(); ++partition)
        buffers_[partition].spend(ofEach_, unitsPerS * spread_.shares[partition], forS);
}

void IndexPartitions::skip(double unitsPerS, Span skipped) {
    // Names that hop in that time leave no lasting mark on any one partition.
    if (index_ && index_->keys.stepS < skipped.lengthS())
        bank_.spend(whole_, unitsPerS, skipped.lengthS());
    else
        write(unitsPerS, skipped.lengthS());
}

void IndexPartitions::record(double wantedPerS, double firstPerS, Tally& tally, double stepS) const {
    if (!index_)
        return;
    const auto add = [&](Sums<OfLimit>& sums, double loadOfAUnit) {
        sums[OfLimit::Load] += wantedPerS * loadOfAUnit * stepS;
        sums[OfLimit::RetriedLoad] += (wantedPerS - firstPerS) * loadOfAUnit * stepS;
    };
    tally.indexShards[Write].resize(buffers_.size());
    for (std::size_t partition = 0; partition < buffers_.size(); ++partition)
        add(tally.indexShards[Write][partition], spread_.shares[partition] / ofEach_.perS);
    add(tally.tableLimits[IndexWrite], 1 / whole_.perS);
    tally.cluster(OfCluster::Units, IndexWrite) += unitsPerS_ * stepS;
    noteHotIndexName(*index_, spread_, Write, firstPerS / ofEach_.perS, tally);
}

void IndexPartitions::noteUsage(TierUsage& usage) const {
    usage.consumedPerS[Write] = usage.sustainedPerS[Write] = unitsPerS_;
    for (const double share : spread_.shares)
        usage.atLimit.push_back(unitsPerS_ * share >= bindingShare * ofEach_.perS);
}

double IndexPartitions::steadyForS() const {
    double soonestS = bank_.lastsS(whole_, unitsPerS_);
    for (std::size_t partition = 0; partition < spread_.shares.size(); ++partition)
        soonestS = std::min(soonestS, buffers_[partition].lastsS(ofEach_, unitsPerS_ * spread_.shares[partition]));
    return soonestS;
}

} // namespace hotlab::fluid
