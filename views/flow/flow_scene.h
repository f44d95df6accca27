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
    FlowLayout::Neighbour neighbour;

    /// A log's time behind stands in its partition, where that is wide enough, and else in the footer.
    bool hasTroubleInRow() const;
};

/// All that stays as it is between two moments: lines, boxes, words and the heatmap's rows.
void drawStillParts(QPainter& painter, const FlowScene& scene);

/// All that follows the playhead: dots, queues, buffers and the cache's clock.
void drawMovingParts(QPainter& painter, const FlowScene& scene, double timeS);

/// One row's queue, with its pool or its consumer. Returns where the waiting requests end, on the left.
double drawStation(QPainter& painter, const FlowScene& scene, std::size_t index, const Frame& frame, double playedS);

void drawDot(QPainter& painter, const Dot& dot);
/// A wide line, as thin ones side by side, which Qt draws several times faster.
void drawRibbon(QPainter& painter, const QPolygonF& line, const QColor& colour, double width);

} // namespace hotlab
