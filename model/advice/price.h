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
    double servedUsdPerMonth = 0; // if no request failed, which is what a fix is compared with
    double shards = 0;            // servers in all, copies and dedicated ones included
    double refusedShare = 0;      // of the requests of the key that a cap or a block hits hardest

    // Of getting there from the scenario as it was.
    double usdOnce = 0; // for pre-warming
    bool raisesQuota = false;
};

/// A rule of thumb for the keys of one read: what one BatchGetItem takes.
constexpr double usualMostFanOut = 100;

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

/// The most that any part of a price is of its bound.
double shareOfBounds(const Price& price, const Bounds& bounds);
bool isWithin(const Price& price, const Bounds& bounds);

/// Whether some salted key's writes had an order that someone relies on.
bool orderMatters(const Settings& settings);

/// Whether a family that has salts leaves data under names that the model's reads do not fetch.
bool leavesDataBehind(const Family& from, const Family& to);

/// For each remedy that a fix combines.
constexpr double pointsOfARemedy = 0.5;
/// For putting any writes at risk.
constexpr double pointsOfARisk = 1.5;
/// Those of the bill alone. They are negative where it falls.
double pointsOfTheBill(const Price& price, const Price& before);

/// Our own weighing of unlike prices, but for the remedies; see docs/advisor.md. `from` and `to` are the settings
/// that have the two prices.
double pointsOf(const Price& price, const Price& before, const Settings& from, const Settings& to);

} // namespace hotlab
