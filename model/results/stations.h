#pragma once

#include "model/results/key_rates.h"
#include "model/run/run.h"

namespace hotlab {

// What the flow view animates: rates and levels in one frame of a run.

/// A place where requests wait or are refused.
struct Station {
    enum class Of : std::uint8_t { Shards, Table, Index };

    Of of = Of::Shards;
    std::vector<int> shards = {}; // one, or all those that have no row of their own
};

/// Rates are summed over a station's shards, and levels are those of the fullest.
struct StationState {
    double load = 0;
    double attemptsPerS = 0;
    double failedPerS = 0;
    double retriesPerS = 0;
    double waitS = 0;
    double tokensLeft = 0;  // of a token bucket: the share of its bank or, without one, of this second's capacity
    double working = 0;     // of a pool's connections
    double lockWaiters = 0; // connections that wait for a row's lock, and do no work
    bool byLock = false;
    bool fails = false;
};

StationState stateOf(const Station& station, const Run& run, const Frame& frame);

/// The wait at which a queue is drawn full: its timeout or, for a log, the longest in the run.
double fullWaitS(const Run& run, const Plan& plan);

/// How long a key's cache entry has left, counted from the misses that last filled it; 0 while they go on. Nothing
/// where the frames show no single expiries, as when many entries take turns.
std::optional<double> entryLeftS(const Run& run, const KeyRates& key, const Cache& cache, double timeS);

/// Acknowledged writes that app servers took with them.
double lostInCrashes(const Run& run, Span span);

} // namespace hotlab
