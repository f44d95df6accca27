#pragma once

#include "model/results/report.h"

namespace hotlab {

/// The most that a fix may cost.
struct Bounds {
    std::optional<double> fanOut = {};
    std::optional<double> stalenessS = {};
    std::optional<double> writesAtRisk = {};
    std::optional<double> usdPerMonth = {};
    std::optional<double> shards = {};
    bool keepOrder = false;
};

struct Price {
    double fanOut = 1; // keys that the dearest read asks
    double stalenessS = 0;
    double writesAtRisk = 0;
    bool losesOrder = false;
    bool isBilledByUnit = false; // then it has a price in dollars, and otherwise one in servers
    double usdPerMonth = 0;
    double shards = 0; // servers in all, copies and dedicated ones included
};

struct Fix {
    std::vector<Assignment> set;
    std::string title; // "Salt post:24 with N = 12 and cache for 50 ms"
    std::string text;  // the title, then its price and what it rests on, in sentences
    Price price;
    Report report; // of the settled state with the fix
    /// Where the real placement cannot be known: the share of placements in which nothing fails.
    std::optional<double> safePlacements;
};

struct Advice {
    std::string summary;    // the diagnosis: nothing to fix, add capacity, or what binds where nothing works
    Report settled;         // without a fix
    std::vector<Fix> fixes; // the gentlest first
};

/// Searches for fixes by running the model. It judges the settled state of the scenario's last settings under its
/// heaviest traffic. The search is fluid; `events` gives each fix's report.
Advice advise(const Scenario& scenario, const Bounds& bounds = {}, const Checkpoint& checkpoint = {},
              EngineChoice engine = EngineChoice::Auto);

/// The scenario with these settings for the whole run: its own changes to them are dropped.
Scenario withFix(Scenario scenario, const Fix& fix);

} // namespace hotlab
