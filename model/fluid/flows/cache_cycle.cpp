#include "model/fluid/flows/cache_cycle.h"

#include "model/base/chance.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace hotlab::fluid {
namespace {

/// Every fill restarts the TTL: how long after the first the last one lands, given the fills that overlap the first.
double laterFillsS(double overlapping, double fetchS) {
    return fetchS * (1 - meanDecay(overlapping));
}

/// Fills that land further apart than the TTL leave gaps. At best they come at random, at the misses' own rate, so the
/// absent share m solves m = e^(-x m), with x the fills that reads would start in a TTL. Then m = W(x) / x.
double mostPresentForEachAbsent(double x) {
    if (x < 1e-3)
        return x * (1 - x / 2);
    const double log = std::log(1 + x);
    const double lambertW = log * (1 - std::log(1 + log) / (2 + log)); // within 2%
    return x / lambertW - 1;
}

/// Where every miss fetches, the first fill comes from a fetch that needed few retries, and the last from one that
/// needed many: of n fetches whose attempts fail with chance q, one is retried about ln(n) / ln(1/q) times.
void spreadByRetries(EntryCycle& cycle, double& laterS, const EntryTraffic& traffic, double ok) {
    const double q = std::min(std::pow(1 - ok, 1 / (traffic.retries + 1)), 1 - 1e-6);
    const double meanRetries = q / (1 - q) - (traffic.retries + 1) * (1 - ok) / ok;
    const double retriedS = std::clamp(meanRetries * traffic.retryS, 0.0, traffic.fetchS);
    cycle.refillS = std::min(cycle.refillS, 1 / (traffic.readsPerS * (1 - q)) + traffic.fetchS - retriedS);
    const double fetches = traffic.readsPerS * ok * cycle.refillS;
    const double mostRetries = std::min(traffic.retries, std::log(std::max(1.0, fetches)) / -std::log(q));
    laterS = std::max(laterS, laterS - retriedS + mostRetries * traffic.retryS);
}

/// XFetch with beta 1: x before the expiry, a read refreshes with chance e^(-x/D). With k = rD, the refreshes so far
/// then number k e^(-x/D), and the first comes when that passes an exponential draw.
void refreshEarly(EntryCycle& cycle, double ttlS, const EntryTraffic& traffic, double ok) {
    // The mean of each eighth of the exponential distribution.
    static constexpr std::array<double, 8> draws{0.0653, 0.2086, 0.3761, 0.5776, 0.8301, 1.1699, 1.6931, 3.0794};
    const double fetchS = traffic.fetchS;
    const double k = traffic.readsPerS * ok * fetchS;
    if (k <= draws.front())
        return;
    const double atFill = k * std::exp(-ttlS / fetchS);
    double absentS = 0;
    double presentS = 0;
    for (const double draw : draws) {
        const double count = atFill + draw;
        if (count >= k) {
            absentS += cycle.refillS;
            presentS += cycle.presentS;
            continue;
        }
        const double aheadS = fetchS * std::log(k / count);
        const double lateS = std::max(0.0, fetchS - aheadS);
        const double overlapping = std::min(count * std::numbers::e, k) - count;
        absentS += lateS;
        presentS += ttlS - aheadS + fetchS - lateS + laterFillsS(overlapping + k * lateS / fetchS, fetchS);
        cycle.earlyFetches += (1 + overlapping) / ok / draws.size();
    }
    cycle.lapses = absentS / draws.size() / cycle.refillS;
    cycle.presentS = presentS / draws.size();
}

void invalidate(EntryCycle& cycle, double ttlS, const EntryTraffic& traffic, double ok, bool everyMissFetches) {
    const double writes = traffic.invalidationsPerS;
    const double fills = traffic.readsPerS * ok;
    const double lifeS = std::min(cycle.presentS, ttlS);
    const double survives = std::exp(-writes * lifeS);
    cycle.lapses = 1 - survives * (1 - cycle.lapses);
    cycle.earlyFetches *= survives;
    cycle.presentS = lifeS * meanDecay(writes * lifeS) + (cycle.presentS - lifeS) * fills / (fills + writes);
    if (!everyMissFetches)
        return;
    // With fills always in flight, the absent share m is no more than where fills m^2 r balance drops w (1 - m).
    const double drops = writes + 1 / ttlS;
    const double absent = 2 / (1 + std::sqrt(1 + 4 * fills / drops));
    if (writes * traffic.fetchS > 0.1 && absent < 1)
        cycle.presentS = std::max(cycle.presentS, cycle.absentS() * (1 - absent) / absent);
}

} // namespace

double meanTtlS(const Cache& cache) {
    return cache.ttlS * (1 - cache.jitterShare / 2);
}

EntryCycle entryCycle(const Cache& cache, const EntryTraffic& traffic) {
    const double ok = std::max(traffic.fetchOk, 1e-12);
    const double reads = traffic.readsPerS;
    const double ttlS = meanTtlS(cache);
    EntryCycle cycle{.refillS = 1 / (reads * ok) + traffic.fetchS, .presentS = ttlS};
    if (cache.refill == Refill::SingleFlight) {
        cycle.refillS += (1 - ok) / ok * traffic.failedFetchS;
        cycle.missesFetching = 1 / (ok * reads * cycle.refillS);
    } else {
        double laterS = laterFillsS(reads * ok * traffic.fetchS, traffic.fetchS);
        if (traffic.retries > 0 && ok < 1)
            spreadByRetries(cycle, laterS, traffic, ok);
        cycle.presentS =
            std::min(ttlS + laterS, std::max(ttlS, cycle.refillS * mostPresentForEachAbsent(reads * ok * ttlS)));
    }
    if (cache.refill == Refill::Early)
        refreshEarly(cycle, ttlS, traffic, ok);
    if (traffic.invalidationsPerS > 0)
        invalidate(cycle, ttlS, traffic, ok, cache.refill != Refill::SingleFlight);
    return cycle;
}

} // namespace hotlab::fluid
