#pragma once

#include <functional>
#include <qcustomplot.h>

namespace hotlab {

/// Calls a function to paint on one of a plot's layers, so that what it paints is in the plot's PNG and PDF too.
/// The plot owns it.
class PaintedLayer : public QCPLayerable {
public:
    PaintedLayer(QCustomPlot* plot, const QString& layerName, std::function<void(QPainter&)> paint)
        : QCPLayerable(plot, layerName), paint_(std::move(paint)) {}

protected:
    void applyDefaultAntialiasingHint(QCPPainter* /*painter*/) const override {}
    void draw(QCPPainter* painter) override { paint_(*painter); }

private:
    std::function<void(QPainter&)> paint_;
};

} // namespace hotlab
