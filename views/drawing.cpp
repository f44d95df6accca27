#include "views/drawing.h"

namespace hotlab {

DrawingPtr drawingOf(const std::shared_ptr<const Run>& run, const Checkpoint& checkpoint, Drawing::Stage stage) {
    return std::make_shared<Drawing>(
        Drawing{run, seriesOf(*run), {latencyOf(*run, Read, checkpoint), latencyOf(*run, Write, checkpoint)}, stage});
}

DrawingPtr replacementOf(const Drawing& fluid, const Checkpoint& checkpoint) {
    return drawingOf(replacementOf(*fluid.run, {.checkpoint = checkpoint, .engine = EngineChoice::Events}), checkpoint,
                     Drawing::Stage::Replacement);
}

} // namespace hotlab
