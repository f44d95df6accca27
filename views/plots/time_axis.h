#pragma once

#include "views/drawing.h"

#include <QObject>

namespace hotlab {

/// The room beside every time plot, so that their axes line up.
constexpr int plotLeftPx = 58;
constexpr int plotRightPx = 124;
constexpr int legendTextPx = plotRightPx - 34;

/// The stretch of the run that all time plots show.
class TimeAxis : public QObject {
    Q_OBJECT
public:
    Span shown() const { return shown_; }

    /// Spans the longer of the runs; `pinned` may be null. A new duration is shown whole.
    void fit(const Drawing& drawing, const Drawing* pinned);
    void show(Span span) { place(span.fromS, std::min(span.toS - span.fromS, durationS_)); }
    /// A factor below 1 zooms in. The time given stays where it is on the screen.
    void zoom(double factor, double aroundS);
    void pan(double shareOfShown);
    void showAll();

    // For a plot of this width.
    double xOf(double timeS, int widthPx) const;
    double timeAt(double x, int widthPx) const;

signals:
    void changed();

private:
    void place(double fromS, double lengthS);

    double durationS_ = 1;
    double shorterS_ = 1; // of the two runs
    Span shown_{0, 1};
};

} // namespace hotlab
