#pragma once

#include "model/fluid/store/delay_line.h"
#include "model/plan/plan.h"

namespace hotlab::fluid {

/// A time that is a least value plus two uniform parts: near enough to any sum of backoffs.
struct SummedDelay {
    double minS = 0;
    double wideS = 0;
    double narrowS = 0;

    double meanS() const { return minS + (wideS + narrowS) / 2; }
};

struct Retry {
    Delay afterLast;        // from the start of the attempt that failed
    SummedDelay afterFirst; // from the start of the first
    double inTime = 1;      // the chance that it starts before the deadline, if the one before it did
};

/// The retries that a request gets, in order.
struct RetrySchedule {
    std::vector<Retry> retries;
    double failureS = 0; // how long one attempt takes to fail
    double budgetShare = 0;
    bool hasJitter = true;

    /// From the first attempt until the last has failed.
    double givesUpAfterS() const { return failureS + (retries.empty() ? 0 : retries.back().afterFirst.meanS()); }
};

RetrySchedule scheduleOf(const Plan& plan);

} // namespace hotlab::fluid
