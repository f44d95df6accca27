#include "model/fluid/index_queries.h"

#include "model/fluid/failure_shares.h"
#include "model/run/hot_names.h"

#include <cmath>
#include <numeric>

namespace hotlab::fluid {

void IndexQueries::configure(const Tier* index) {
    if (index == nullptr || index->keys.queriesPerS == 0) {
        *this = {};
        return;
    }
    index_ = index;
    ofEach_ = {*index, index->limitOn(Read)};
    whole_ = {*index, *index->tableLimitOn(Read)};
    spread_ = {};
    slack_.resize(index->layout->shardCount());
}

void IndexQueries::step(Span step) {
    if (index_ == nullptr)
        return;
    if (step.fromS >= spread_.untilS - instantS)
        spread_ = spreadOf(*index_, step.fromS);
    ownPerS_.resize(slack_.size());
    for (std::size_t partition = 0; partition < slack_.size(); ++partition)
        ownPerS_[partition] =
            std::min(unitsPerS() * spread_.shares[partition], slack_[partition].mostPerS(ofEach_, step.lengthS()));
    const double underOwnLimits = std::reduce(ownPerS_.begin(), ownPerS_.end());
    takenPerS_ = std::min(underOwnLimits, bank_.mostPerS(whole_, step.lengthS()));
    passedAbove_ = takenPerS_ / underOwnLimits;
    for (std::size_t partition = 0; partition < slack_.size(); ++partition)
        slack_[partition].spend(ofEach_, ownPerS_[partition] * passedAbove_, step.lengthS());
    bank_.spend(whole_, takenPerS_, step.lengthS());
}

void IndexQueries::skip(Span skipped) {
    if (index_ != nullptr)
        bank_.spend(whole_, takenPerS_, skipped.lengthS());
}

double IndexQueries::passingShare() const {
    const int salts = index_->keys.salts;
    std::vector<double> passes(ownPerS_.size(), 1);
    double meanPass = 0;
    for (std::size_t partition = 0; partition < passes.size(); ++partition)
        if (const double share = spread_.shares[partition]; share > 0) {
            passes[partition] -=
                loneFailures(1 - ownPerS_[partition] / (unitsPerS() * share), 1, 1 + (salts - 1) * share);
            meanPass += share * passes[partition];
        }
    double passing = spread_.restShare * std::pow(meanPass, salts);
    for (std::size_t first = 0; first < spread_.names.size(); first += salts) {
        double ofValue = spread_.names[first].share * salts;
        for (const IndexSpread::Name& name : std::span(spread_.names).subspan(first, salts))
            ofValue *= passes[name.partition];
        passing += ofValue;
    }
    return passing * std::pow(1 - loneFailures(1 - passedAbove_, 1, salts), salts);
}

void IndexQueries::record(Tally& tally, double stepS) const {
    if (index_ == nullptr)
        return;
    const IndexKeys& keys = index_->keys;
    tally.indexShards[Read].resize(slack_.size());
    for (std::size_t partition = 0; partition < slack_.size(); ++partition)
        tally.indexShards[Read][partition][OfLimit::Load] +=
            unitsPerS() * spread_.shares[partition] / ofEach_.perS * stepS;
    tally.tableLimits[IndexRead][OfLimit::Load] += unitsPerS() / whole_.perS * stepS;
    tally.cluster(OfCluster::Units, IndexRead) += takenPerS_ * stepS;
    noteHotIndexName(*index_, spread_, Read, unitsPerS() / ofEach_.perS, tally);

    const bool refuses = takenPerS_ * fullLoad < unitsPerS();
    tally.noteIndexQueries(keys.queriesPerS * stepS, refuses ? keys.queriesPerS * (1 - passingShare()) * stepS : 0,
                           keys.salts);
    if (!refuses)
        return;
    const double underOwnLimits = takenPerS_ / passedAbove_;
    for (const auto& [limit, refusedPerS] : {std::pair{&index_->limitOn(Read), unitsPerS() - underOwnLimits},
                                             std::pair{index_->tableLimitOn(Read), underOwnLimits - takenPerS_}})
        tally.noteRefusals({limit->refusal, Index, limit->scope, refusedPerS / keys.queryWork * stepS, Read});
}

void IndexQueries::noteUsage(TierUsage& usage) const {
    usage.consumedPerS[Read] = takenPerS_;
    for (std::size_t partition = 0; partition < std::min(ownPerS_.size(), usage.atLimit.size()); ++partition)
        usage.atLimit[partition] =
            usage.atLimit[partition] || ownPerS_[partition] * passedAbove_ >= bindingShare * ofEach_.perS;
}

double IndexQueries::steadyForS() const {
    double soonestS = bank_.lastsS(whole_, takenPerS_);
    for (std::size_t partition = 0; partition < ownPerS_.size(); ++partition)
        soonestS = std::min(soonestS, slack_[partition].lastsS(ofEach_, ownPerS_[partition] * passedAbove_));
    return soonestS;
}

} // namespace hotlab::fluid
