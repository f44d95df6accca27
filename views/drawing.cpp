#include "views/drawing.h"

#include "model/lesson/evidence.h"

#include <cmath>

namespace hotlab {

DrawingPtr drawingOf(const std::shared_ptr<const Run>& run, const Checkpoint& checkpoint, Drawing::Stage stage) {
    auto drawing = std::make_shared<Drawing>(Drawing{run, seriesOf(*run), {}, stage, incidentsIn(*run)});
    if (stage != Drawing::Stage::Draft)
        drawing->latency = {latencyOf(*run, Read, checkpoint), latencyOf(*run, Write, checkpoint)};
    return drawing;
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

DrawingPtr judgedDrawing(const Drawing& fluid, EngineChoice engine, const Checkpoint& checkpoint) {
    const std::shared_ptr<const Run> run = judgedRun(fluid.run, engine, checkpoint);
    if (run->engine == Engine::Events)
        return drawingOf(run, checkpoint, Drawing::Stage::Replacement);
    return std::make_shared<Drawing>(
        Drawing{run, fluid.series, fluid.latency, Drawing::Stage::Final, incidentsIn(*run)});
}

} // namespace hotlab
