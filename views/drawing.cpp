#include "views/drawing.h"

#include "model/lesson/symptoms.h"

#include <cmath>

namespace hotlab {

DrawingPtr drawingOf(const std::shared_ptr<const Run>& run, const Checkpoint& checkpoint, Drawing::Stage stage) {
    return std::make_shared<Drawing>(
        Drawing{run, seriesOf(*run), {latencyOf(*run, Read, checkpoint), latencyOf(*run, Write, checkpoint)}, stage});
}

DrawingPtr symptomsOf(const Drawing& drawing) {
    return std::make_shared<Drawing>(
        Drawing{unlabelledRun(*drawing.run), symptomsIn(drawing.series), drawing.latency, drawing.stage});
}

double usualSpeedFor(double durationS) {
    if (durationS >= 5 && durationS <= 120)
        return 1;
    const double exact = durationS / (durationS < 5 ? 5 : 60);
    const double decade = std::pow(10, std::floor(std::log10(exact)));
    return std::round(exact / decade) * decade;
}

DrawingPtr replacementOf(const Drawing& fluid, const Checkpoint& checkpoint) {
    return drawingOf(replacementOf(*fluid.run, {.checkpoint = checkpoint, .engine = EngineChoice::Events}), checkpoint,
                     Drawing::Stage::Replacement);
}

} // namespace hotlab
