#pragma once

#include "views/drawing.h"
#include "views/plots/time_axis.h"

#include <QWidget>

namespace hotlab {

/// Lies over all the time plots: the playhead, the veil beyond it, and the changes. Moving the playhead repaints only
/// the strip that it crossed.
class PlayheadOverlay : public QWidget {
public:
    /// The changes' labels stand just below `labelsBelow`.
    PlayheadOverlay(const TimeAxis* axis, const QWidget* labelsBelow, QWidget* parent);
    void showDrawing(const Drawing& drawing);
    void showPlayhead(double timeS);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Mark {
        double atS;
        QString label;
    };
    int xOf(double timeS) const;
    std::vector<const Mark*> marksIn(const QRect& area) const;
    void drawLabels(QPainter& painter, const std::vector<const Mark*>& marks) const;

    const TimeAxis* axis_;
    const QWidget* labelsBelow_;
    std::vector<Mark> marks_; // in the order of time
    double playheadS_ = 0;
};

} // namespace hotlab
