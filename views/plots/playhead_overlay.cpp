#include "views/plots/playhead_overlay.h"

#include "model/scenario/timeline.h"
#include "model/wording/captions.h"
#include "views/style/widgets.h"

#include <QPainter>
#include <qcustomplot.h>

namespace hotlab {
namespace {

/// The lines of more changes would hide the plots.
constexpr std::size_t mostChangeLines = 24;

} // namespace

PlayheadOverlay::PlayheadOverlay(const TimeAxis* axis, const QWidget* labelsBelow, QWidget* parent)
    : QWidget(parent), axis_(axis), labelsBelow_(labelsBelow) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    connect(axis, &TimeAxis::changed, this, qOverload<>(&QWidget::update));
}

std::vector<PlayheadOverlay::Mark> PlayheadOverlay::marksOf(const Scenario& scenario) {
    std::vector<Change> merged; // one for each time
    for (const std::size_t index : changesInOrder(scenario)) {
        const Change& change = scenario.changes[index];
        if (merged.empty() || merged.back().atS != change.atS)
            merged.push_back(change);
        else
            std::ranges::copy(change.set, std::back_inserter(merged.back().set));
    }
    std::vector<Mark> marks;
    for (const Change& change : merged)
        if (!change.set.empty())
            marks.push_back({change.atS, qt(changeLabel(scenario.start, change))});
    return marks;
}

void PlayheadOverlay::showDrawing(const Drawing& drawing) {
    marks_ = marksOf(drawing.scenario());
    update();
}

void PlayheadOverlay::showPinned(const Drawing* pinned, const QWidget* heatmap) {
    pinnedMarks_ = pinned ? marksOf(pinned->scenario()) : std::vector<Mark>();
    pinnedHeatmap_ = pinned ? heatmap : nullptr;
    update();
}

int PlayheadOverlay::xOf(double timeS) const {
    return qRound(axis_->xOf(timeS, width()));
}

void PlayheadOverlay::showPlayhead(double timeS) {
    const int from = playheadS_ < 0 ? width() : xOf(playheadS_);
    playheadS_ = timeS;
    const int to = xOf(timeS);
    if (from != to)
        update(std::min(from, to) - 2, 0, std::abs(to - from) + 4, height());
}

void PlayheadOverlay::showSpan(Span span) {
    update(spanMark());
    span_ = span;
    update(spanMark());
}

/// Along the top of the run's own first plot.
QRect PlayheadOverlay::spanMark() const {
    constexpr int leastPx = 16;
    const int left = std::max(xOf(span_.fromS), area().left());
    const int right = std::min(xOf(span_.toS), area().right());
    return right - left < leastPx
               ? QRect()
               : QRect(left, (plotted() - pinnedBox()).boundingRect().top() - 5, right - left + 1, 5);
}

QRect PlayheadOverlay::pinnedBox() const {
    return pinnedHeatmap_ ? pinnedHeatmap_->geometry().translated(-pos()) : QRect();
}

QRect PlayheadOverlay::area() const {
    return rect().adjusted(axis_->leftPx(), 24, -axis_->rightPx(), -20);
}

/// Titles and labels stay clear of the veil and of the changes' lines.
QRegion PlayheadOverlay::plotted() const {
    QRegion region;
    for (const QCustomPlot* plot : parentWidget()->findChildren<QCustomPlot*>(Qt::FindDirectChildrenOnly))
        if (plot->isVisibleTo(parentWidget()))
            region += plot->geometry().translated(-pos()) - plot->axisRect()->margins();
    return region;
}

void PlayheadOverlay::paintEvent(QPaintEvent* /*event*/) {
    const int x = playheadS_ < 0 ? width() : xOf(playheadS_);
    QPainter painter(this);
    QColor veil = theme().card;
    veil.setAlphaF(0.38F);
    for (const QRect& part : plotted() & QRect(x, 0, width(), height()))
        painter.fillRect(part, veil);
    if (x >= area().left() && x <= area().right() + 1 && playheadS_ >= 0)
        for (const QRect& part : plotted())
            painter.fillRect(QRectF(x - 0.75, part.top() - 2, 1.5, part.height() + 4), theme().text);

    if (const QRect mark = spanMark(); !mark.isEmpty()) {
        painter.setPen(theme().muted);
        painter.drawPolyline(QPolygon({mark.bottomLeft(), mark.topLeft(), mark.topRight(), mark.bottomRight()}));
    }

    const std::vector<const Mark*> marks = visibleOf(marks_);
    drawLines(painter, visibleOf(pinnedMarks_), plotted() & pinnedBox());
    drawLines(painter, marks, plotted() - pinnedBox());
    if (!axis_->isNarrow())
        drawLabels(painter, marks);
}

void PlayheadOverlay::drawLines(QPainter& painter, const std::vector<const Mark*>& marks, const QRegion& region) const {
    if (marks.size() > mostChangeLines)
        return;
    painter.setPen(QPen(theme().muted, 1, Qt::DashLine));
    for (const Mark* mark : marks)
        for (const QRect& part : region)
            painter.drawLine(xOf(mark->atS), part.top(), xOf(mark->atS), part.bottom());
}

/// Those that are far enough apart to tell from each other.
std::vector<const PlayheadOverlay::Mark*> PlayheadOverlay::visibleOf(const std::vector<Mark>& marks) const {
    std::vector<const Mark*> shown;
    for (const Mark& mark : marks)
        if (const int x = xOf(mark.atS);
            x >= area().left() && x <= area().right() && (shown.empty() || x >= xOf(shown.back()->atS) + 4))
            shown.push_back(&mark);
    return shown;
}

/// Each label has the room up to halfway to the next line, and all that the one before it left.
void PlayheadOverlay::drawLabels(QPainter& painter, const std::vector<const Mark*>& marks) const {
    const double labelY = labelsBelow_->geometry().bottom() - y() + 7;
    const QFontMetrics metrics(fontOf(TextRole::Small));
    painter.setRenderHint(QPainter::Antialiasing);
    if (marks.size() > mostChangeLines) {
        drawPill(painter, {QRectF(area()).center().x(), labelY}, "too many changes to mark", theme().muted);
        return;
    }
    int left = 6;
    for (std::size_t index = 0; index < marks.size(); ++index) {
        const int x = xOf(marks[index]->atS);
        const int right = index + 1 < marks.size() ? (x + xOf(marks[index + 1]->atS)) / 2 : width() - 6;
        const QString& label = marks[index]->label;
        if (metrics.horizontalAdvance(label) + 18 > std::min(right - left, mostPillPx))
            continue; // the timeline's tooltip has it
        const double half = pillBox({}, label).width() / 2;
        const double middle = std::max(left + half, std::min<double>(x, right - half));
        left = qCeil(drawPill(painter, {middle, labelY}, label, theme().muted).right()) + 3;
    }
}

} // namespace hotlab
