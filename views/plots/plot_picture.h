#pragma once

#include "model/results/simulate.h"
#include "views/drawing.h"
#include "views/pictures/picture.h"
#include "views/style/pictures.h"

#include <QString>

namespace hotlab {

/// A run to draw, with the pinned one if there is any.
struct PlottedRuns {
    DrawingPtr drawing;
    DrawingPtr pinned = {};
    std::optional<Span> shown = {};  // the whole run by default
    std::optional<Focus> focus = {}; // for a picture of one moment; the run's end by default
    QString followed = {};
    std::optional<Moment> moment = {}; // at that focus, where a worker has found it already
};

struct PlotName {
    QString id;
    QString title;
};

/// Every plot that these runs have, the heatmap first.
std::vector<PlotName> plotNamesOf(const PlottedRuns& runs);

/// Those, and the pictures that are of one moment: the flow, the ring and the skew.
std::vector<PlotName> pictureNamesOf(const PlottedRuns& runs);

/// Lays a picture out at this size, off the screen, and draws it.
void paintPicture(Picture& picture, QSize size, const DrawingPtr& drawing, const Moment& moment, QCPPainter& painter);

/// Draws one of pictureNamesOf(runs) on its own, with its time axis and the changes.
void paintPlot(const PlottedRuns& runs, const QString& id, QSize size, QCPPainter& painter);

constexpr QSize usualPlotSize(900, 420);
/// As a PNG, 1920 x 1080.
constexpr QSize slideSize(960, 540);

} // namespace hotlab
