#include "views/plots/plot_picture.h"

#include "views/plots/heat_plot.h"
#include "views/plots/line_plot.h"
#include "views/plots/playhead_overlay.h"

namespace hotlab {
namespace {

constexpr int changeLabelsPx = 22;

TimePlot* newPlot(const PlottedRuns& runs, const QString& id, TimeAxis* axis, Intents* intents) {
    for (const PlotSpec& spec : allPlots(*runs.drawing, runs.pinned.get()))
        if (spec.id == id) {
            auto* plot = new LinePlot(axis, intents, 36);
            plot->showPlot(spec, {runs.drawing, runs.pinned});
            plot->addInnerTicks();
            return plot;
        }
    auto* heat = new HeatPlot(axis, intents);
    heat->showDrawing(id == pinnedHeatmapId ? runs.pinned : runs.drawing);
    if (id == pinnedHeatmapId)
        heat->setRunName("Pinned");
    return heat;
}

} // namespace

std::vector<PlotName> plotNamesOf(const PlottedRuns& runs) {
    std::vector<PlotName> names{{heatmapId, "Heatmap"}};
    if (runs.pinned)
        names.push_back({pinnedHeatmapId, "Heatmap of the pinned run"});
    for (const PlotSpec& spec : allPlots(*runs.drawing, runs.pinned.get()))
        names.push_back({spec.id, spec.title});
    return names;
}

QByteArray plotPicture(const PlottedRuns& runs, const QString& id, PictureFormat format, QSize size) {
    Intents unheard;
    TimeAxis axis;
    axis.fit(*runs.drawing, runs.pinned.get());
    if (runs.shown)
        axis.show(*runs.shown);
    QWidget page;
    TimePlot* plot = newPlot(runs, id, &axis, &unheard);
    plot->setParent(&page);
    plot->setTimeLabels(true);
    plot->resize(size - QSize(0, changeLabelsPx));
    auto* changes = new PlayheadOverlay(&axis, plot, &page);
    changes->resize(size);
    changes->showDrawing(id == pinnedHeatmapId ? *runs.pinned : *runs.drawing);
    return pictureOf(format, size, [&](QCPPainter& painter) {
        plot->toPainter(&painter, plot->width(), plot->height());
        changes->drawChanges(painter);
    });
}

} // namespace hotlab
