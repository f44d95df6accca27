#include "model/fluid/repetition.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hotlab::fluid {

void Repetition::addStep(const Tally& step, std::span<const ShardAnswer> answers) {
    const Sums<OfTraffic> all = allTraffic(step);
    askedInTurn_ += all(OfTraffic::Asked, Read) + all(OfTraffic::Asked, Write);
    failedInTurn_ += all(OfTraffic::Failed, Read) + all(OfTraffic::Failed, Write);
    mayBeFilling_.resize(answers.size(), true);
    for (std::size_t shard = 0; shard < answers.size(); ++shard)
        mayBeFilling_[shard] = mayBeFilling_[shard] && answers[shard].wait.backlogAtEndS > 0 &&
                               answers[shard].failed[Read] + answers[shard].failed[Write] < healthyFailedShare;
}

void Repetition::endTurn() {
    // The bursts of different keys drift in and out of step, so single turns scatter about their recent mean.
    constexpr double turnsInTheMean = 8;
    constexpr double sameShare = 0.1;
    const double asked = std::exchange(askedInTurn_, 0);
    const double failedShare = asked > 0 ? std::exchange(failedInTurn_, 0) / asked : 0;
    const bool isFilling = std::ranges::count(mayBeFilling_, true) > 0;
    mayBeFilling_.clear();
    turns_ = isFilling ? 1 : turns_ + 1;
    recentFailedShare_ = std::lerp(recentFailedShare_, failedShare, 1 / std::min(turns_, turnsInTheMean));
    if (isFilling ||
        std::abs(recentFailedShare_ - usualFailedShare_) > sameShare * usualFailedShare_ + traceFailedShare) {
        usualFailedShare_ = recentFailedShare_;
        steadyS_ = 0;
    }
}

// A run with no failures is watched for longer, since two keys' bursts may yet meet and cause its only outage.
bool Repetition::isSettled(double turnS) const {
    return steadyS_ >= (usualFailedShare_ > healthyFailedShare ? 32 : 100) * turnS;
}

} // namespace hotlab::fluid
