#pragma once

#include "model/run/run.h"

namespace hotlab {

/// Finds the stretches in which more requests fail than a share allows, by more than chance explains. A stretch starts
/// with a failure, and is given up once the failures in it are within the share. So a second's outage is found as
/// surely as a trickle of failures over an hour.
class ExcessFailures {
public:
    /// Where few requests are allowed to fail, their count is far from normal, and `fewByChance` more may.
    explicit ExcessFailures(double allowedShare, double fewByChance = 4)
        : allowedShare_(allowedShare), fewByChance_(allowedShare > 0 ? fewByChance : 0) {}

    /// Returns the stretch that ends with this span, and the share that failed in it, if that is beyond chance.
    std::optional<Trace::Piece> add(Span span, double asked, double failed);

private:
    double allowedShare_;
    double fewByChance_;
    double fromS_ = 0;
    double asked_ = 0;
    double failed_ = 0;
};

/// Writes the counts of an events run, and its traces of expired records and of the keys' failures and refusals. The
/// last two hold only what is beyond chance.
class CountWatch {
public:
    explicit CountWatch(Run& run) : run_(&run) {}

    void add(const Tally& tick, Span span);

private:
    Run* run_;
    std::vector<ExcessFailures> failures_; // of each row
    std::vector<ExcessFailures> refusals_;
    double expired_ = 0;
};

} // namespace hotlab
