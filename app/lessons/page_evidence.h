#pragma once

#include "model/lesson/evidence.h"
#include "model/lesson/walk.h"
#include "views/pictures/picture.h"

namespace hotlab {

/// What a page shows of other runs than its own.
struct PageEvidence {
    Backdrop backdrop;
    std::optional<BaselineFigures> baseline;
};

/// `known` are finished drawings, which spare a run where they are of the scenario that it needs.
PageEvidence evidenceFor(const LessonWalk& walk, const std::vector<DrawingPtr>& known, const Checkpoint& checkpoint);

/// One of `known`, or else a new one.
DrawingPtr finishedDrawingOf(const Scenario& scenario, const std::vector<DrawingPtr>& known,
                             const Checkpoint& checkpoint);

} // namespace hotlab
