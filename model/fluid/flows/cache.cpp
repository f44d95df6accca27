#include "model/fluid/flows/cache.h"

#include "model/base/chance.h"

#include <algorithm>
#include <cmath>

namespace hotlab::fluid {

CacheShares SmoothEntries::step(const Cache& cache, const EntryTraffic& traffic, double ageS, double stepS) {
    const double ttlS = meanTtlS(cache);
    const double youngS = std::clamp(ttlS - ageS, 0.0, stepS);
    if (traffic.readsPerS <= 0) {
        lose(std::min(1.0, (stepS - youngS) / ttlS));
        return {absent_, absent_};
    }
    const EntryCycle cycle = entryCycle(cache, traffic);
    const double perPresentS = 1 / cycle.presentS;
    const double lapseRate = cycle.lapses * perPresentS;
    const double young = youngS > 0 ? youngS / stepS : 0;
    double missing = 0;
    const auto relax = [&](double dropRate, double partOfStep) {
        if (partOfStep <= 0)
            return;
        const double rate = dropRate + 1 / cycle.refillS;
        const double settled = dropRate / rate;
        const double turns = rate * partOfStep * stepS;
        const double mean = meanDecay(turns);
        missing += (settled + (absent_ - settled) * mean) * partOfStep;
        absent_ = std::clamp(settled + (absent_ - settled) * (1 - mean * turns), 0.0, 1.0);
    };
    relax(std::min(lapseRate, traffic.invalidationsPerS), young);
    relax(lapseRate, 1 - young);
    if (cache.refill != Refill::Early)
        return {missing, missing * cycle.missesFetching};
    const double early = cycle.earlyFetches * perPresentS / traffic.readsPerS * (1 - young);
    // Whoever refreshes early waits for that fetch, as on a miss. No entry is further from its expiry than the TTL.
    const double leastEarly = std::exp(-cache.ttlS / traffic.fetchS);
    const double refreshing = (1 - missing) * std::clamp(early, leastEarly, 1.0);
    return {missing + refreshing, missing * cycle.missesFetching + refreshing};
}

void BurstingEntry::turn(const Cache& cache, const EntryTraffic& traffic, int caches, double timeS) {
    const EntryCycle cycle = entryCycle(cache, traffic);
    inBurst_ = !inBurst_;
    if (inBurst_) {
        // The first fetch is ahead of the burst, so the shards as they are now decide when it lands.
        absentS_ = cycle.refillS;
        burstS_ = std::max(std::sqrt(absentS_ * absentS_ + 12 * driftVariance_), 1e-5);
        burst_ = {absentS_ / burstS_, absentS_ / burstS_ * cycle.missesFetching};
        if (cycleS_ == 0) // a guess, which leaves out the wait of the burst's last fetch
            cycleS_ = absentS_ + cycle.presentS;
        phaseEndsS_ = timeS + burstS_;
        return;
    }
    // The last fetch is behind it, and its fill restarts the TTL.
    cycleS_ = absentS_ + cycle.presentS;
    phaseEndsS_ = timeS + std::max(cycleS_ - burstS_, 1e-5);
    if (caches > 1) {
        const double jitterS = cache.ttlS * cache.jitterShare;
        const double firstReadS = 1 / traffic.readsPerS;
        driftVariance_ += jitterS * jitterS / 12 + firstReadS * firstReadS;
        // A wider burst starts earlier, about the same middle.
        const double widerS = std::sqrt(absentS_ * absentS_ + 12 * driftVariance_) - burstS_;
        phaseEndsS_ = std::max(timeS + 1e-5, phaseEndsS_ - std::max(0.0, widerS) / 2);
    }
}

void BurstingEntry::shift(double byS, double timeS) {
    const double endS = burstStartS() + burstS_ + byS;
    const double nextEndS = endS - std::floor((endS - timeS) / cycleS_) * cycleS_;
    inBurst_ = nextEndS - burstS_ < timeS;
    phaseEndsS_ = inBurst_ ? nextEndS : nextEndS - burstS_;
}

} // namespace hotlab::fluid
