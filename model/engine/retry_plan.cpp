#include "model/engine/retry_plan.h"

#include <algorithm>
#include <cmath>

namespace hotlab {

RetryPlan retryPlanOf(const Client& client, double failureS) {
    constexpr double longestBackoffS = 20;
    RetryPlan plan{{}, failureS, client.retryBudgetShare};
    double meanS = 0;
    double squaredWidths = 0;
    double inTimeSoFar = 1;
    for (int retry = 0; retry + 1 < client.maxAttempts; ++retry) {
        const double firstS = client.backoffMs / 1e3;
        const double backoffS =
            client.backoff == Backoff::Fixed ? firstS : std::min(std::ldexp(firstS, retry), longestBackoffS);
        const Delay delay{failureS + (client.backoff == Backoff::Jittered ? 0 : backoffS), failureS + backoffS};
        // The newest backoff is the widest. The earlier ones count as one uniform of the same variance.
        const double earlierS = std::sqrt(squaredWidths);
        meanS += delay.meanS();
        squaredWidths += delay.widthS() * delay.widthS();
        const SummedDelay sum{meanS - (delay.widthS() + earlierS) / 2, delay.widthS(), earlierS};
        const double inTime =
            client.deadlineMs > 0 ? twoUniformsCdf(client.deadlineMs / 1e3 - sum.minS, sum.wideS, sum.narrowS) : 1;
        if (inTime == 0)
            break;
        plan.retries.push_back({delay, sum, std::min(1.0, inTime / inTimeSoFar)});
        inTimeSoFar = inTime;
    }
    return plan;
}

} // namespace hotlab
