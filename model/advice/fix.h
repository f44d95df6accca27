#pragma once

#include "model/advice/price.h"
#include "model/results/headroom.h"
#include "model/results/report.h"

#include <set>

namespace hotlab {

struct Fix {
    /// In the order in which they are listed.
    enum class Kind : std::uint8_t {
        Sure,  // passes `check`, and holds in nearly any placement
        If,    // as sure, if the unknown data is of a kind that its title names
        Waits, // does not pass: requests fail until splits have spread the load
        Cap,   // refuses some of a key's requests, so it passes only where that is allowed
        Lucky, // passes only where the names happen to miss each other
    };

    /// How much of its run was followed request by request, beside the fluid run of all of it.
    enum class Confirmation : std::uint8_t { Fluid, EventsAtPeak, Events };

    Kind kind = Kind::Sure;
    std::vector<Assignment> set;
    std::string title;     // "Salt post:24 with N = 12 and cache for 50 ms"
    std::string priceText; // "a read fetches 12 keys; answers are up to 50 ms stale"; empty if it costs nothing
    std::string priceTextBeyondRows;           // the part of it that priceRowsOf leaves out
    std::string caveats;                       // what it cannot do and what it rests on, in sentences
    std::set<std::string_view> longForTheBill; // "flush interval" or "TTL", where a shorter one would carry the load
    Price price;
    double points = 0; // by which it is ranked
    bool passes = false;
    /// The scenario with the fix, as `hotlab check` gives it.
    Judgement judgement;
    Report report;
    Headroom headroom;
    /// Where the real placement cannot be known: the share of placements in which it is safe.
    std::optional<double> safePlacements;
    Confirmation confirmation = Confirmation::Fluid;
    double waitS = 0; // for splits

    /// The price, the caveats, and when a name will outgrow its limit.
    std::string reasons() const;
    /// The reasons and the first limit, to stand beside the price's rows and the headroom: it repeats none of those.
    std::string reasonsBeyondRows() const;
    /// The title, the reasons and the headroom.
    std::string text() const;
};

/// A cap is judged with its refusals allowed.
Standard standardFor(Fix::Kind kind, Standard standard);

/// The scenario with these settings for the whole run; see fixed_scenario.h.
Scenario withFix(Scenario scenario, const Fix& fix);

/// As in the JSON of `hotlab advise`.
std::string_view nameOf(Fix::Kind kind);
std::string_view nameOf(Fix::Confirmation confirmation);

} // namespace hotlab
