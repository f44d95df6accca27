#include "model/results/preview.h"

#include "model/results/draft.h"
#include "model/results/totals.h"

#include <cmath>

namespace hotlab {
namespace {

/// What spanUpTo would give for a run with the usual frames.
Span tileSpanAt(double timeS, double durationS, double burstCycleS) {
    const double frameS = durationS / RunOptions().frames;
    const auto wholeFramesS = [&](double seconds) {
        return std::max(1.0, std::ceil(seconds / frameS - 1e-4)) * frameS;
    };
    const double toS = std::min(wholeFramesS(timeS), durationS);
    return {std::max(0.0, toS - wholeFramesS(tileSpanS(frameS, burstCycleS))), toS};
}

} // namespace

double hottestLoadAt(const Scenario& scenario, double timeS, const Checkpoint& checkpoint) {
    const Scenario quicker = draftOf(scenario, timeS).scenario;
    const auto runUpTo = [&](Span span) {
        return simulate(quicker, {.span = span,
                                  .frames = 1,
                                  .checkpoint = checkpoint,
                                  .engine = EngineChoice::Fluid,
                                  .rough = true,
                                  .withLatency = false});
    };
    const double durationS = scenario.start.durationS;
    std::shared_ptr<const Run> run = runUpTo(tileSpanAt(timeS, durationS, 0));
    // Only the run can tell whether there is a stampede, whose whole cycle must then be in the span.
    if (const Span cycle = tileSpanAt(timeS, durationS, stampedeCycleS(*run, run->frames.back()));
        cycle.fromS < run->span.fromS)
        run = runUpTo(cycle);
    return totalsOf(*run, run->span).hottestLoad();
}

} // namespace hotlab
