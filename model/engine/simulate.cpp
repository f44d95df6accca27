#include "model/engine/simulate.h"

#include "model/engine/stepper.h"

#include <algorithm>

namespace hotlab {

std::shared_ptr<const Run> simulate(const Scenario& scenario, const RunOptions& options) {
    auto run = std::make_shared<Run>();
    run->scenario = scenario;
    const double durationS = scenario.start.durationS;
    const Span span = options.span.value_or(Span{0, durationS});
    const auto near = [](double aS, double bS) { return std::abs(aS - bS) < 4 * instantS; };
    std::vector<double> ends{std::max(span.toS, span.fromS + 4 * instantS)};
    if (!near(span.fromS, 0))
        ends.push_back(span.fromS);
    for (int frame = 1; frame < options.frames; ++frame)
        if (const double endS = durationS * frame / options.frames;
            endS < span.toS && !near(endS, span.fromS) && !near(endS, span.toS))
            ends.push_back(endS);
    std::ranges::sort(ends);

    run->frames.reserve(ends.size());
    Stepper stepper(*run, options.checkpoint);
    for (const double endS : ends)
        stepper.runFrame(endS);
    return run;
}

const Scenario& scenarioOf(const Run& run) {
    return run.scenario;
}

const Frame& Run::frameAt(double timeS) const {
    const auto frame =
        std::ranges::partition_point(frames, [&](const Frame& f) { return f.span.toS < timeS - instantS; });
    return frame == frames.end() ? frames.back() : *frame;
}

std::span<const Frame> Run::framesIn(Span span) const {
    const Frame* last = &frameAt(span.toS);
    const Frame* first = std::min(&frameAt(span.fromS + 2 * instantS), last);
    return {first, last + 1};
}

} // namespace hotlab
