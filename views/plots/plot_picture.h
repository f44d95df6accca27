#pragma once

#include "model/results/simulate.h"
#include "views/drawing.h"
#include "views/style/pictures.h"

#include <QString>

namespace hotlab {

/// A run to draw, with the pinned one if there is any.
struct PlottedRuns {
    DrawingPtr drawing;
    DrawingPtr pinned = {};
    std::optional<Span> shown = {}; // the whole run by default
};

struct PlotName {
    QString id;
    QString title;
};

/// Every plot that these runs have, the heatmap first.
std::vector<PlotName> plotNamesOf(const PlottedRuns& runs);

/// One of plotNamesOf(runs) on its own, with its time axis and the changes. `size` is in points; a PNG has two pixels
/// to each.
QByteArray plotPicture(const PlottedRuns& runs, const QString& id, PictureFormat format, QSize size);

constexpr QSize usualPlotSize(900, 420);

} // namespace hotlab
