#include "model/fluid/repetition.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hotlab::fluid {

void Repetition::addStep(const Tally& step, std::span<const ShardAnswer> answers) {
    const Sums<OfTraffic> all = allTraffic(step);
    askedInTurn_ += all(OfTraffic::Asked, Read) + all(OfTraffic::Asked, Write);
    failedInTurn_ += all(OfTraffic::Failed, Read) + all(OfTraffic::Failed, Write) - all[OfTraffic::Refused];
    mayBeFilling_.resize(answers.size(), true);
    for (std::size_t shard = 0; shard < answers.size(); ++shard)
        mayBeFilling_[shard] = mayBeFilling_[shard] && answers[shard].wait.backlogAtEndS > 0 &&
                               answers[shard].failed[Read] + answers[shard].failed[Write] < healthyFailedShare;
}

void Repetition::endTurn() {
    constexpr double turnsInTheMean = 8;
    constexpr double sameShare = 0.1;
    const double asked = std::exchange(askedInTurn_, 0);
    const double failedShare = asked > 0 ? std::max(0.0, std::exchange(failedInTurn_, 0) / asked) : 0;
    const bool isFilling = std::ranges::count(mayBeFilling_, true) > 0;
    mayBeFilling_.clear();
    const bool staysInOutage = isInOutage() && failedShare > outageShare_ && !isFilling;
    recentFailedShare_ = std::lerp(recentFailedShare_, failedShare, staysInOutage ? 1 / turnsInTheMean : 1);
    if (isFilling || std::abs(recentFailedShare_ - usualFailedShare_) > sameShare * usualFailedShare_) {
        usualFailedShare_ = recentFailedShare_;
        steadyS_ = 0;
    }
}

bool Repetition::isSettled(double turnS) const {
    constexpr double steadyTurns = 100;
    constexpr double steadyTurnsInAnOutage = 32;
    constexpr double usualRunS = 60; // whose picture shows every turn
    if (isInOutage())
        return steadyS_ >= std::clamp(usualRunS, steadyTurnsInAnOutage * turnS, steadyTurns * turnS);
    return burstsHaveMet_ && steadyS_ >= steadyTurns * turnS;
}

} // namespace hotlab::fluid
