#pragma once

#include "model/advice/advisor.h"
#include "model/advice/settled.h"

namespace hotlab {

/// A scenario, as it runs and as it settles.
struct Design {
    Scenario scenario;
    std::shared_ptr<const Run> run;
    Report asRun;
    Settled settled; // under the heaviest traffic
    Price price;
};

/// What a design review needs to know.
struct Review {
    Design before;
    /// None where there is nothing to compare: no fix is needed, or none was found.
    std::optional<Design> after;
    std::string summary;
    std::string change; // what leads from the one to the other, in sentences
    std::optional<double> safePlacements;
    std::vector<std::string> otherFixes;
    Bounds bounds;

    const Design& proposed() const { return after ? *after : before; }
};

/// The scenario with a fix, and made longer if it would end before the splits that the fix counts on are done.
Scenario withFixInSight(const Scenario& scenario, const Fix& fix, const Checkpoint& checkpoint = {});

/// Compares a scenario with one of the advice's fixes. A scenario that is healthy thanks to its mitigations is
/// compared with itself without them.
Review reviewOf(const Scenario& scenario, const Bounds& bounds, const Advice& advice, std::size_t fix,
                const Checkpoint& checkpoint = {}, EngineChoice engine = EngineChoice::Auto);

/// When the trouble is best seen: the end, or else the worst moment of a run that ends healthy.
double tellingTimeS(const Review& review);

} // namespace hotlab
