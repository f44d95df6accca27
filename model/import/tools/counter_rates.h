#pragma once

#include <vector>

namespace hotlab {

struct SeriesPoint {
    double timeS = 0;
    double value = 0;
};

struct CounterRates {
    std::vector<SeriesPoint> points; // one for each step after the first, missing ones included
    double scrapeS = 0;              // where the counter moves less often than it is sampled
};

/// The rates of a running total, whose points are in the order of time and a whole number of steps apart.
CounterRates ratesOfCounter(const std::vector<SeriesPoint>& totals, double stepS);

/// Whether it rises, and hardly ever falls.
bool looksLikeACounter(const std::vector<SeriesPoint>& points);

} // namespace hotlab
