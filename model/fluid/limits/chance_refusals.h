#pragma once

#include "model/fluid/store/retry_schedule.h"

namespace hotlab::fluid {

// A limit with room for only a few requests refuses some of them below its rate, since they arrive at random. That is
// so for large requests at a token bucket, and for slow writes that wait for one lock in a small pool.

/// The sums of the squares and of the cubes of the sizes of the requests that come in a second.
struct SizeMoments {
    double squares = 0;
    double cubes = 0;

    void add(double perS, double size) {
        squares += perS * size * size;
        cubes += perS * size * size * size;
    }
    /// For so many times as many requests, with their sizes in seconds of a limit's rate.
    SizeMoments inSecondsOf(double limitPerS, double times) const {
        return {times * squares / (limitPerS * limitPerS), times * cubes / (limitPerS * limitPerS * limitPerS)};
    }
};

/// Refusals by chance at one limit.
class ChanceRefusals {
public:
    ChanceRefusals() = default;
    /// A request is let in while less than `roomS` of work is ahead of it. Sizes are in seconds.
    ChanceRefusals(double load, const SizeMoments& sizes, double roomS);

    /// Of the requests that the limit's rate alone would let in.
    double share() const { return share_; }
    /// Such refusals come in spells. This is the chance that a retry meets the spell that refused the attempt before.
    double refusedAgain(const RetrySchedule& schedule) const;

private:
    double shareWith(double roomS) const;

    double load_ = 0;
    double roomS_ = 0;
    double tail_ = 0; // C in the formula
    double decayPerS_ = 0;
    double share_ = 0;
};

} // namespace hotlab::fluid
