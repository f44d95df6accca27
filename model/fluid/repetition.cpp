#include "model/fluid/repetition.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hotlab::fluid {

void Repetition::addStep(const Tally& step, std::span<const ShardAnswer> answers, double turnS) {
    for (const TrafficTally& traffic : step.traffic)
        for (const Op op : bothOps) {
            askedInTurn_ += traffic.sums(OfTraffic::Asked, op);
            failedInTurn_ += traffic.sums(OfTraffic::Failed, op);
        }
    // A backlog that lasts from turn to turn may be growing, and its shard has yet to start failing.
    if (std::ranges::any_of(answers, [turnS](const ShardAnswer& answer) {
            return answer.wait.backlogAtEndS > turnS / 2 &&
                   answer.failed[Read] + answer.failed[Write] < healthyFailedShare;
        }))
        steadyS_ = 0;
}

void Repetition::endTurn() {
    constexpr double sameShare = 0.1; // the bursts of different keys drift in and out of step, which moves it a little
    const double asked = std::exchange(askedInTurn_, 0);
    const double failedShare = asked > 0 ? std::exchange(failedInTurn_, 0) / asked : 0;
    if (std::abs(failedShare - usualFailedShare_) > sameShare * usualFailedShare_) {
        usualFailedShare_ = failedShare;
        steadyS_ = 0;
    }
}

} // namespace hotlab::fluid
