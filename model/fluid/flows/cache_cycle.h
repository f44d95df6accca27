#pragma once

#include "model/scenario/scenario.h"

namespace hotlab::fluid {

/// What one cache sees of one key.
struct EntryTraffic {
    double readsPerS = 0;
    double invalidationsPerS = 0;
    double fetchOk = 1; // the chance that a fetch fills the entry
    double fetchS = 0;  // from a miss to its fill
    double failedFetchS = 0;
    double retries = 0; // that a fetch may have
    double retryS = 0;  // from one attempt to the next, on average
};

/// An entry's life from one fill to the next, on average.
struct EntryCycle {
    double refillS = 0; // how long it stays absent once it is
    double lapses = 1;  // how much of that a cycle holds: less than 1 where early refresh gets there first
    double presentS = 0;
    double missesFetching = 1; // the share of misses that read the store
    double earlyFetches = 0;

    double absentS() const { return refillS * lapses; }
};

/// Reads must be above 0.
EntryCycle entryCycle(const Cache& cache, const EntryTraffic& traffic);

double meanTtlS(const Cache& cache);

} // namespace hotlab::fluid
