#pragma once

#include "model/fluid/limits/capacity.h"

namespace hotlab::fluid {

/// Watches for how long the turns of a cycle have had the same effect.
class Repetition {
public:
    /// A step that was worked through, with the shards' answers to it.
    void addStep(const Tally& step, std::span<const ShardAnswer> answers);
    void endTurn();
    /// Time that passed, in steps or skipped.
    void pass(double seconds) { steadyS_ += seconds; }

    double steadyS() const { return steadyS_; }
    /// Whether that is long enough to trust, for turns of this length.
    bool isSettled(double turnS) const;

private:
    double steadyS_ = 0;
    double turns_ = 0; // since a backlog last grew
    double recentFailedShare_ = 0;
    double usualFailedShare_ = 0; // the recent one when the steady time began
    double askedInTurn_ = 0;
    double failedInTurn_ = 0;
    /// Of each shard: it has had a backlog all through this turn, and has yet to start failing.
    std::vector<bool> mayBeFilling_;
};

} // namespace hotlab::fluid
