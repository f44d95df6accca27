#pragma once

#include "model/scenario/timeline.h"

namespace hotlab {

/// How finely an engine follows time. It depends on the past alone, never on how long the run will go on.
struct Pace {
    /// While anything moves, a step is at most this share of the time since the start. Any picture that reaches
    /// that far then has a step for every few frames.
    double shareOfElapsed = 1.0 / 128;
    /// And at most this share of the time since the last change.
    double shareSinceChange = 1.0 / 8;
    /// Whether a skip stops short of where drifting stampedes meet, which can take thousands of turns.
    bool followsMeetings = true;
    /// Times at which a step must end, and steps start short again.
    std::vector<double> marksS = {};

    /// No step need be shorter, and the first after a change is no longer.
    static constexpr double firstStepS = 0.1;

    double longestStepS(double nowS) const { return std::max(firstStepS, nowS * shareOfElapsed); }

    /// A ramp is a staircase, each stair at the value of its middle. Returns `never` without a ramp.
    double stairS(const Timeline& timeline, double nowS) const {
        constexpr double fewestStairs = 16;
        const double rampS = timeline.shortestRampS();
        return rampS == never ? never : std::min(rampS / fewestStairs, longestStepS(nowS));
    }
};

} // namespace hotlab
