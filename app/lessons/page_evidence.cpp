#include "app/lessons/page_evidence.h"

#include "model/lesson/steps.h"
#include "model/scenario/edits.h"
#include "views/controls/slider_stops.h"
#include "views/style/widgets.h"

namespace hotlab {
namespace {

std::vector<SweepPoint> sweepOn(const LessonWalk& walk, const Field& field, const Checkpoint& checkpoint) {
    const Span span = walk.span();
    std::vector<SweepPoint> points;
    for (const Value& value : usualSweepValues(*field.setting, governingValue(walk.scenario(), field, span.toS),
                                               sliderStops(*field.setting))) {
        Scenario scenario = withValues(walk.scenario(), {{field.pointer(), value}}, walk.page());
        scenario.start.durationS = span.toS;
        points.push_back(sweepPoint(value, scenario, span.fromS / span.toS, EngineChoice::Fluid, checkpoint));
    }
    return points;
}

} // namespace

DrawingPtr finishedDrawingOf(const Scenario& scenario, const std::vector<DrawingPtr>& known,
                             const Checkpoint& checkpoint) {
    for (const DrawingPtr& drawing : known)
        if (drawing && drawing->stage != Drawing::Stage::AwaitsEvents && drawing->isOf(scenario))
            return drawing;
    return drawingOf(simulate(scenario, {.checkpoint = checkpoint}), checkpoint);
}

PageEvidence evidenceFor(const LessonWalk& walk, const std::vector<DrawingPtr>& known, const Checkpoint& checkpoint) {
    PageEvidence evidence;
    if (const std::optional<LessonWalk::Baseline> baseline = walk.baseline()) {
        const DrawingPtr drawing = finishedDrawingOf(baseline->scenario, known, checkpoint);
        evidence.baseline = {Figures(reportOn(*drawing->run, baseline->span)), baseline->name, baseline->isAhead};
        if (baseline->scenario != walk.scenario() &&
            baseline->scenario.start.durationS == walk.scenario().start.durationS)
            evidence.backdrop = {drawing, qt(baseline->name)};
    }
    if (const std::optional<Field> field = sweptField(walk.page()); field && walk.page().picture == pictures::sweep)
        evidence.backdrop.sweep = sweepOn(walk, *field, checkpoint);
    return evidence;
}

} // namespace hotlab
