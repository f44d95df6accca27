#pragma once

#include "model/advice/price.h"
#include "model/results/headroom.h"
#include "model/results/judge.h"
#include "model/results/report.h"

namespace hotlab {

struct Fix {
    /// In the order in which they are listed.
    enum class Kind : std::uint8_t {
        Sure,  // passes `check`, and holds in nearly any placement
        Waits, // does not pass: requests fail until splits have spread the load
        Cap,   // refuses some of a key's requests, so it passes only where that is allowed
        Lucky, // passes only where the names happen to miss each other
    };

    /// How much of its run was followed request by request, beside the fluid run of all of it.
    enum class Confirmation : std::uint8_t { Fluid, EventsAtPeak, Events };

    Kind kind = Kind::Sure;
    std::vector<Assignment> set;
    std::string title;   // "Salt post:24 with N = 12 and cache for 50 ms"
    std::string reasons; // its price and what it rests on, in sentences
    Price price;
    bool passes = false;
    /// The scenario with the fix, as `hotlab check` gives it.
    std::shared_ptr<const Run> run;
    Report report;
    Headroom headroom;
    /// Where the real placement cannot be known: the share of placements in which nothing fails.
    std::optional<double> safePlacements;
    Confirmation confirmation = Confirmation::Fluid;
    double waitS = 0; // for splits

    /// The title, the reasons and the headroom.
    std::string text() const;
};

struct Advice {
    std::string summary; // the diagnosis: nothing to fix, add capacity, or what binds where nothing works
    /// The scenario as it is.
    Judgement judgement;
    Report report;
    std::vector<Fix> fixes; // by kind, and then the gentlest first
};

/// Searches for fixes with the fluid engine, and has the judge confirm each.
Advice advise(const Scenario& scenario, const Bounds& bounds = {}, const Checkpoint& checkpoint = {},
              const Standard& standard = {});

/// The scenario with these settings for the whole run: its own changes to them are dropped.
Scenario withFix(Scenario scenario, const Fix& fix);

/// As in the JSON of `hotlab advise`.
std::string_view nameOf(Fix::Kind kind);
std::string_view nameOf(Fix::Confirmation confirmation);

} // namespace hotlab
