#pragma once

#include "model/run/run.h"

namespace hotlab {

/// What a design costs. Dollars are those of the run's own curve; the other figures are its worst.
struct Price {
    double fanOut = 1; // keys that the costliest read asks
    double stalenessS = 0;
    double writesAtRisk = 0;
    bool losesOrder = false;
    bool isBilledByUnit = false; // then it has a price in dollars, and otherwise one in servers
    double usdPerMonth = 0;
    double shards = 0;       // servers in all, copies and dedicated ones included
    double refusedShare = 0; // of the requests of the key that a cap or a block hits hardest

    // Of getting there from the scenario as it was.
    double usdOnce = 0; // for pre-warming
    bool raisesQuota = false;
};

/// The most that a fix may cost.
struct Bounds {
    std::optional<double> fanOut = {};
    std::optional<double> stalenessS = {};
    std::optional<double> writesAtRisk = {};
    std::optional<double> usdPerMonth = {};
    std::optional<double> shards = {};
    bool keepOrder = false;
};

Price priceOf(const Run& run, Span span);
/// Of a whole run, which follows from `before` by a fix.
Price priceOf(const Run& run, Span span, const Settings& before);

bool isWithin(const Price& price, const Bounds& bounds);

/// Our own weighing of unlike prices, in points; see docs/advisor.md. `settings` are those that have this price.
double harshnessOf(const Price& price, const Price& before, const Settings& settings);

} // namespace hotlab
