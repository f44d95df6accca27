#pragma once

#include "views/drawing.h"
#include "views/flow/streams.h"

#include <QPainter>

namespace hotlab {

/// A flow, laid out for one size.
struct FlowScene {
    DrawingPtr drawing;
    Flow flow;
    FlowLayout layout;
    Streams streams;
    QSizeF size;
};

/// All that stays as it is between two moments: lines, boxes, words and the heatmap's rows.
void drawStillParts(QPainter& painter, const FlowScene& scene);

/// All that follows the playhead: dots, queues, buffers and the cache's clock.
void drawMovingParts(QPainter& painter, const FlowScene& scene, double timeS);

void drawDot(QPainter& painter, const Dot& dot);

} // namespace hotlab
