#include "views/plots/time_axis.h"

#include <algorithm>
#include <cmath>

namespace hotlab {

void TimeAxis::fit(const Drawing& drawing, const Drawing* pinned) {
    const double ownS = drawing.scenario().start.durationS;
    const double otherS = pinned ? pinned->scenario().start.durationS : ownS;
    const double durationS = std::max(ownS, otherS);
    shorterS_ = std::min(ownS, otherS);
    if (durationS == durationS_)
        return;
    durationS_ = durationS;
    showAll();
}

void TimeAxis::setNarrow(bool narrow) {
    if (std::exchange(isNarrow_, narrow) != narrow)
        emit changed();
}

void TimeAxis::zoom(double factor, double aroundS) {
    const double lengthS = shown_.toS - shown_.fromS;
    const double nextS = std::clamp(lengthS * factor, shorterS_ / 30, durationS_); // still 20 frames
    place(aroundS - (aroundS - shown_.fromS) * nextS / lengthS, nextS);
}

void TimeAxis::pan(double shareOfShown) {
    const double lengthS = std::min(shown_.toS - shown_.fromS, durationS_);
    place(shown_.fromS + shareOfShown * lengthS, lengthS);
}

void TimeAxis::showAll() {
    place(0, durationS_);
}

void TimeAxis::place(double fromS, double lengthS) {
    shown_.fromS = std::clamp(fromS, 0.0, durationS_ - lengthS);
    shown_.toS = shown_.fromS + lengthS;
    emit changed();
}

double TimeAxis::xOf(double timeS, int widthPx) const {
    return leftPx() + (timeS - shown_.fromS) / (shown_.toS - shown_.fromS) * (widthPx - leftPx() - rightPx());
}

double TimeAxis::timeAt(double x, int widthPx) const {
    return std::lerp(shown_.fromS, shown_.toS, std::clamp((x - leftPx()) / (widthPx - leftPx() - rightPx()), 0.0, 1.0));
}

} // namespace hotlab
