#pragma once

#include "model/results/sweep.h"
#include "model/run/health.h"
#include "model/wording/figure.h"
#include "model/wording/verdict_words.h"

namespace hotlab {

/// One figure of a report by which runs are compared.
struct ComparedFigure {
    FigureAt figure;
    double leastTop = 0; // a plot reaches at least this high, so that a trace does not look like an outage
    bool logarithmic = false;
    double healthyUpTo = 0; // where there is a line worth drawing
    std::string label = {};

    double of(const Report& report) const { return figure.numberIn(report); }
    std::string format(double number) const { return figure.formatWithUnit(number); }
};

/// Failures, the hottest shard, latency, fan-out and cost, in the system's own words.
std::vector<ComparedFigure> measuresFor(const Settings& settings);

/// "Healthy from 4 to 32, and at 48."
std::string safeRangeOf(const Setting& setting, const std::vector<SweepPoint>& points);

} // namespace hotlab
