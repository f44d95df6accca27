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
    /// The pinned run's changes are drawn over its own heatmap only. Null for none.
    void showPinned(const Drawing* pinned, const QWidget* heatmap);
    void showPlayhead(double timeS);
    /// Marks the span that the figures on the screen cover, where that is wide enough to see.
    void showSpan(Span span);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Mark {
        double atS;
        QString label;
    };
    int xOf(double timeS) const;
    static std::vector<Mark> marksOf(const Scenario& scenario);
    QRect area() const;
    QRect pinnedBox() const;
    QRect spanMark() const;
    QRegion plotted() const;
    std::vector<const Mark*> visibleOf(const std::vector<Mark>& marks) const;
    void drawLines(QPainter& painter, const std::vector<const Mark*>& marks, const QRegion& region) const;
    void drawLabels(QPainter& painter, const std::vector<const Mark*>& marks) const;

    const TimeAxis* axis_;
    const QWidget* labelsBelow_;
    std::vector<Mark> marks_; // in the order of time
    std::vector<Mark> pinnedMarks_;
    const QWidget* pinnedHeatmap_ = nullptr;
    Span span_;
    double playheadS_ = -1; // none yet
};

} // namespace hotlab
