#include "model/import/tools/counter_rates.h"

#include <algorithm>
#include <cmath>
#include <numeric>

// At each step Prometheus gives the newest sample of the last 5 minutes. So where there was no scrape, a counter
// repeats and then jumps, although its requests came evenly.

namespace hotlab {
namespace {

constexpr double lookbackS = 300;

/// The mean time between the counter's moves, if those come evenly and less often than its points; else 0.
double scrapeIntervalS(const std::vector<SeriesPoint>& totals, double stepS) {
    std::vector<double> gapsS;
    double movedS = -1;
    for (std::size_t at = 1; at < totals.size(); ++at)
        if (totals[at].value != totals[at - 1].value) {
            if (movedS >= 0)
                gapsS.push_back(totals[at].timeS - movedS);
            movedS = totals[at].timeS;
        }
    if (gapsS.size() < 2)
        return 0;
    const std::size_t all = gapsS.size();
    const double leastS = std::ranges::min(gapsS);
    std::erase_if(gapsS, [&](double gapS) { return gapS > leastS + 1.5 * stepS; });
    const double meanS = std::reduce(gapsS.begin(), gapsS.end()) / static_cast<double>(gapsS.size());
    return 10 * gapsS.size() >= 8 * all && meanS > 1.1 * stepS && meanS <= lookbackS + stepS ? meanS : 0;
}

} // namespace

CounterRates ratesOfCounter(const std::vector<SeriesPoint>& totals, double stepS) {
    CounterRates rates{{}, scrapeIntervalS(totals, stepS)};
    if (totals.empty())
        return rates;
    double coveredS = totals.front().timeS;
    double perS = 0;
    const auto coverUpTo = [&](double timeS, double value) {
        for (auto steps = std::llround((timeS - coveredS) / stepS); steps > 0; --steps)
            rates.points.push_back({timeS - static_cast<double>(steps - 1) * stepS, value});
        coveredS = std::max(coveredS, timeS);
    };
    for (std::size_t at = 1; at < totals.size(); ++at) {
        const auto [timeS, total] = totals[at];
        const SeriesPoint& before = totals[at - 1];
        if (total == before.value)
            continue;
        const double sinceMoveS = timeS - coveredS;
        const double sincePointS = timeS - before.timeS;
        // A fall is a restart from 0. In a sum, only one of the counters has restarted, and its rise is not known.
        const double rise =
            total > before.value ? total - before.value : std::min(total, perS > 0 ? 2 * perS * sincePointS : total);
        // Before a gap, the last value is repeated for a while. With no gap, a stall and a burst may be real.
        const bool wentOnUnseen =
            sincePointS > 1.5 * stepS && before.timeS - coveredS <= lookbackS + stepS && rise / sinceMoveS < 2 * perS;
        const double sinceScrapeS = rates.scrapeS > 0 ? std::min(rates.scrapeS + stepS, sinceMoveS) : 0;
        double overS = wentOnUnseen ? sinceMoveS : std::max(sincePointS, sinceScrapeS);
        coverUpTo(timeS - overS, 0);
        if (rates.scrapeS > 0 && overS < rates.scrapeS + stepS)
            overS = rates.scrapeS;
        perS = rise < total && total < before.value ? perS : rise / overS;
        coverUpTo(timeS, perS);
    }
    const double lastS = totals.back().timeS;
    coverUpTo(lastS, lastS - coveredS < rates.scrapeS ? perS : 0);
    return rates;
}

bool looksLikeACounter(const std::vector<SeriesPoint>& points) {
    std::size_t rises = 0;
    std::size_t falls = 0;
    for (std::size_t at = 1; at < points.size(); ++at) {
        rises += points[at].value > points[at - 1].value ? 1 : 0;
        falls += points[at].value < points[at - 1].value ? 1 : 0;
    }
    return rises >= 3 && rises > 8 * falls;
}

} // namespace hotlab
