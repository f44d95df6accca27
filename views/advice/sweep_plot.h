#pragma once

#include "model/results/sweep.h"
#include "model/wording/measures.h"

#include <qcustomplot.h>

namespace hotlab {

/// Plots a sweep: one panel for each measure, with the setting's values evenly spaced. Healthy values get a green band.
class SweepPlot : public QCustomPlot {
    Q_OBJECT
public:
    SweepPlot();

    void showPoints(const Setting& setting, std::vector<ComparedFigure> measures, std::vector<SweepPoint> points);
    /// Marks the value that the scenario has now, and puts the cursor on it.
    void showPresent(const Value& value);
    /// The point whose figures are shown.
    std::size_t cursor() const { return cursor_; }
    QPoint pointOf(std::size_t point) const;

signals:
    void cursorMoved();
    void picked(std::size_t point);

protected:
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void addPanel();
    void fillPanel(int panel);
    void labelValues();
    void moveCursor(double point);
    void drawBands(QPainter& painter) const;
    void drawLabels(QPainter& painter) const;
    double xOf(double point) const;

    const Setting* setting_ = nullptr;
    std::vector<ComparedFigure> measures_;
    std::vector<SweepPoint> points_;
    Value present_;
    std::size_t cursor_ = 0;
};

} // namespace hotlab
