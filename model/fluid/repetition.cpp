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
    constexpr double sameShare = 0.1; // the bursts of different keys drift in and out of step, which moves it a little
    const double asked = std::exchange(askedInTurn_, 0);
    const double failedShare = asked > 0 ? std::exchange(failedInTurn_, 0) / asked : 0;
    const bool isFilling = std::ranges::count(mayBeFilling_, true) > 0;
    mayBeFilling_.clear();
    if (isFilling || std::abs(failedShare - usualFailedShare_) > sameShare * usualFailedShare_) {
        usualFailedShare_ = failedShare;
        steadyS_ = 0;
    }
}

} // namespace hotlab::fluid
