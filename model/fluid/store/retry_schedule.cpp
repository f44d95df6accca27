#include "model/fluid/store/retry_schedule.h"

#include <algorithm>
#include <cmath>

namespace hotlab::fluid {

RetrySchedule scheduleOf(const Plan& plan) {
    const RetryPolicy& policy = plan.retries;
    RetrySchedule schedule{{}, plan.failureS(), policy.budgetShare, policy.backoffBefore(0).widthS() > 0};
    double meanS = 0;
    double squaredWidths = 0;
    double inTimeSoFar = 1;
    for (int retry = 0; retry + 1 < policy.attempts; ++retry) {
        const Delay backoff = policy.backoffBefore(retry);
        const Delay delay{schedule.failureS + backoff.minS, schedule.failureS + backoff.maxS};
        // The newest backoff is the widest. The earlier ones count as one uniform of the same variance.
        const double earlierS = std::sqrt(squaredWidths);
        meanS += delay.meanS();
        squaredWidths += delay.widthS() * delay.widthS();
        const SummedDelay sum{meanS - (delay.widthS() + earlierS) / 2, delay.widthS(), earlierS};
        const double inTime = twoUniformsCdf(policy.deadlineS - sum.minS, sum.wideS, sum.narrowS);
        if (inTime == 0)
            break;
        schedule.retries.push_back({delay, sum, std::min(1.0, inTime / inTimeSoFar)});
        inTimeSoFar = inTime;
    }
    return schedule;
}

} // namespace hotlab::fluid
