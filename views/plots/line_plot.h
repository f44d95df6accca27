#pragma once

#include "views/plots/plot_specs.h"
#include "views/plots/time_plot.h"

namespace hotlab {

/// Draws one PlotSpec over time, with its title, its scale and its legend.
class LinePlot : public TimePlot {
public:
    LinePlot(TimeAxis* axis, Intents* intents, int titlePx = 24);
    /// The drawings that the spec's lists belong to.
    struct Owners {
        DrawingPtr drawing;
        DrawingPtr pinned;
        QString pinnedName = "pinned";
    };
    void showPlot(PlotSpec spec, Owners owners);
    QPointF pointOfInterest(double timeS) const override;
    const PlotSpec& spec() const { return spec_; }

protected:
    void decorate(QPainter& painter) override;
    QString figuresAt(QPoint point) const override;

    void resizeEvent(QResizeEvent* event) override;

private:
    void fitScale();
    bool fitsScale() const;
    void drawGraphs();
    void placeTicks();
    void drawLegendBesideTitle(QPainter& painter, QRectF room) const;

    const Drawing& ownerOf(const PlotLine& line) const { return line.pinned ? *owners_.pinned : *owners_.drawing; }

    Owners owners_;
    PlotSpec spec_;
    double bottom_ = 0; // the lowest value that the scale holds
    double top_ = 1;
};

} // namespace hotlab
