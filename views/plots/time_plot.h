#pragma once

#include "views/intents.h"
#include "views/plots/time_axis.h"

#include <qcustomplot.h>

namespace hotlab {

/// A plot on the shared time axis: a click seeks, the wheel zooms and hovering gives figures. All that it shows is in
/// QCustomPlot's layers, so savePng and savePdf give the whole plot.
class TimePlot : public QCustomPlot {
public:
    TimePlot(TimeAxis* axis, Intents* intents, int titlePx);
    /// Only the lowest plot labels the axis.
    void setTimeLabels(bool shown);
    void setTitlePx(int titlePx);

    /// Where a callout about this time points.
    virtual QPointF pointOfInterest(double timeS) const = 0;

protected:
    /// Draws what the axes and graphs do not: title, legend, labels.
    virtual void decorate(QPainter& painter) = 0;
    /// The figures at a point; empty for none.
    virtual QString figuresAt(QPoint point) const = 0;
    /// Takes the theme's colours and draws again.
    void redraw();

    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

    const TimeAxis& timeAxis() const { return *axis_; }
    Intents* intents() const { return intents_; }
    double timeAt(double x) const { return axis_->timeAt(x, width()); }

private:
    void fitAxis();

    TimeAxis* axis_;
    Intents* intents_;
    int titlePx_;
    bool seeking_ = false;
};

} // namespace hotlab
