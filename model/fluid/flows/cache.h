#pragma once

#include "model/fluid/flows/cache_cycle.h"
#include "model/scenario/timeline.h"

#include <algorithm>

namespace hotlab::fluid {

/// What becomes of a key's reads in a step, as shares of them.
struct CacheShares {
    double missing = 1;  // wait for the store: they find no entry, or refresh one
    double fetching = 1; // read the store, on a miss or ahead of one
};

/// The entries of many like keys, or of one whose refills are too small to see: a share of them is absent.
class SmoothEntries {
public:
    SmoothEntries() = default;
    explicit SmoothEntries(double absent) : absent_(absent) {}

    /// `ageS` is how long the cache has been filling: nothing expires in the first TTL.
    CacheShares step(const Cache& cache, const EntryTraffic& traffic, double ageS, double stepS);
    void lose(double share) { absent_ += (1 - absent_) * share; }
    double absent() const { return absent_; }

private:
    double absent_ = 1;
};

/// One key whose refill is a burst, followed from expiry to expiry. With a cache on each app server, their expiries
/// start together and drift apart.
class BurstingEntry {
public:
    explicit BurstingEntry(double expiresS) : phaseEndsS_(expiresS) {}

    /// Starts the next phase: the burst, or the quiet after it.
    void turn(const Cache& cache, const EntryTraffic& traffic, int caches, double timeS);
    CacheShares shares() const { return inBurst_ ? burst_ : CacheShares{0, 0}; }
    double phaseEndsS() const { return phaseEndsS_; }
    bool inBurst() const { return inBurst_; }
    /// The share of its worst second that the bursts fill.
    double duty() const { return std::min(1.0, burstS_ / std::clamp(cycleS_, 1e-5, 1.0)); }
    double cycleS() const { return cycleS_; }
    /// Whether the caches have drifted so far apart that there is no burst left.
    bool blurred() const { return burstS_ > cycleS_ * 0.7 && burst_.missing < 0.5; }
    /// Of the burst under way, or else of the next.
    double burstStartS() const { return inBurst_ ? phaseEndsS_ - burstS_ : phaseEndsS_; }
    double burstS() const { return burstS_; }
    void postpone(double byS) { phaseEndsS_ += byS; }
    /// Moves all its bursts, which may put this time into one or out of it.
    void shift(double byS, double timeS);

private:
    double phaseEndsS_;
    bool inBurst_ = false;
    CacheShares burst_;
    double absentS_ = 0;
    double burstS_ = 0;
    double cycleS_ = 0;
    double driftVariance_ = 0;
};

} // namespace hotlab::fluid
