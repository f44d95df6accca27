#pragma once

#include "model/advice/advisor.h"
#include "model/results/series.h"

namespace hotlab {

/// A scenario, as it runs.
struct Design {
    std::shared_ptr<const Run> run;
    Report report;
    bool passes = false;
    Price price;

    /// For pictures: as long as the other design's, and in frames that are fine enough for the incidents.
    std::shared_ptr<const Run> pictured = {};
    Series series = {};
    std::vector<Report> incidents = {}; // one for each of Review::incidents

    const Scenario& scenario() const { return run->scenario; }
};

/// What a design review needs to know.
struct Review {
    Design before;
    /// None where there is nothing to compare: no fix is needed, or none was found.
    std::optional<Design> after;
    /// Of the run before the change: the worst few, the worst first.
    std::vector<Incident> incidents;
    std::size_t lesserIncidents = 0;
    /// What the pictures show beside the whole run, in the order of time.
    std::vector<Span> closeUps;
    /// None where `after` is the scenario itself, and `before` is that without its mitigations.
    std::optional<Fix> fix;
    std::string remarks; // the advisor's, with its questions
    Margins margins;     // of the proposed design
    double scale = 1;    // by which the scenario's traffic has been multiplied
    std::vector<std::string> otherFixes;
    Bounds bounds;
    /// The operator's settings, before the change and after it. Nothing has been lost in either, and the rates are the
    /// run's means.
    Settings from;
    Settings to;

    const Design& proposed() const { return after ? *after : before; }
};

/// Compares a scenario with one of the advice's fixes. A scenario that is healthy thanks to its mitigations is
/// compared with itself without them.
Review reviewOf(const Scenario& scenario, const Bounds& bounds, const Advice& advice, std::size_t fix,
                const Checkpoint& checkpoint = {}, const Standard& standard = {});

} // namespace hotlab
