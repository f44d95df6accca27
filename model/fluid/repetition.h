#pragma once

#include "model/fluid/limits/capacity.h"

#include <utility>

namespace hotlab::fluid {

/// Watches for how long the turns of a cycle have had the same effect. The bursts of different keys drift in and out of
/// step, and their meeting may be a run's only outage. So they must have met, and each turn must be like the others.
/// Where more than `outageShare` of the requests fail anyway, only their mean must hold still, and for a shorter time.
class Repetition {
public:
    explicit Repetition(double outageShare) : outageShare_(outageShare) {}

    /// A step that was worked through, with the shards' answers to it.
    void addStep(const Tally& step, std::span<const ShardAnswer> answers);
    void endTurn();
    /// Time that passed, in steps or skipped.
    void pass(double seconds) { steadyS_ += seconds; }
    /// The first only begins to overlap them, so the watch starts again.
    void noteMeeting() { steadyS_ = std::exchange(burstsHaveMet_, true) || isInOutage() ? steadyS_ : 0; }
    /// A meeting at other rates says nothing of these.
    void noteNewRates() { burstsHaveMet_ = false; }
    void restart() { *this = Repetition(outageShare_); }

    double steadyS() const { return steadyS_; }
    /// Whether that is long enough to trust, for turns of this length.
    bool isSettled(double turnS) const;
    bool isInOutage() const { return recentFailedShare_ > outageShare_; }

private:
    double outageShare_;
    double steadyS_ = 0;
    bool burstsHaveMet_ = false;
    double recentFailedShare_ = 0; // in an outage, a mean of the last turns; or else the last turn's
    double usualFailedShare_ = 0;  // the recent one when the steady time began
    double askedInTurn_ = 0;
    double failedInTurn_ = 0; // without refusals on purpose
    /// Of each shard: it has had a backlog all through this turn, and has yet to start failing.
    std::vector<bool> mayBeFilling_;
};

} // namespace hotlab::fluid
