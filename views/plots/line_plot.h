#pragma once

#include "views/plots/plot_specs.h"
#include "views/plots/time_plot.h"

namespace hotlab {

class LinePlot : public TimePlot {
public:
    LinePlot(TimeAxis* axis, Intents* intents, int titlePx = 24);
    /// The drawing is the one that the spec's lists belong to.
    void showPlot(DrawingPtr drawing, PlotSpec spec);
    const PlotSpec& spec() const { return spec_; }

protected:
    void decorate(QPainter& painter) override;
    QString figuresAt(QPoint point) const override;

private:
    /// Returns the lowest value that the scale holds.
    double fitScale();

    DrawingPtr drawing_;
    PlotSpec spec_;
};

} // namespace hotlab
