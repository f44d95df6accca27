#pragma once

#include "views/drawing.h"

#include <QObject>

namespace hotlab {

/// For a line's name, beside its plot.
constexpr int legendTextPx = 90;

/// The stretch of the run that all time plots show.
class TimeAxis : public QObject {
    Q_OBJECT
public:
    Span shown() const { return shown_; }

    /// Narrow plots have their legends beside their titles, and the heatmap has no bars.
    void setNarrow(bool narrow);
    bool isNarrow() const { return isNarrow_; }
    // The room beside every plot, so that their axes line up.
    int leftPx() const { return isNarrow_ ? 46 : 58; }
    int rightPx() const { return isNarrow_ ? 54 : legendTextPx + 34; }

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
    bool isNarrow_ = false;
};

} // namespace hotlab
