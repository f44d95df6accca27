#include "views/plots/playhead_overlay.h"

#include "model/scenario/edits.h"
#include "model/scenario/timeline.h"
#include "views/style/widgets.h"

#include <QPainter>

namespace hotlab {

PlayheadOverlay::PlayheadOverlay(const TimeAxis* axis, const QWidget* labelsBelow, QWidget* parent)
    : QWidget(parent), axis_(axis), labelsBelow_(labelsBelow) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    connect(axis, &TimeAxis::changed, this, qOverload<>(&QWidget::update));
}

void PlayheadOverlay::showDrawing(const Drawing& drawing) {
    const Scenario& scenario = drawing.scenario();
    marks_.clear();
    for (const std::size_t index : changesInOrder(scenario)) {
        const Change& change = scenario.changes[index];
        const std::vector<std::string> entries = describeChange(scenario.start, change);
        if (entries.empty())
            continue;
        const bool together = !marks_.empty() && marks_.back().atS == change.atS;
        if (together)
            marks_.pop_back();
        marks_.push_back({change.atS, qt(entries.back()) + (together || entries.size() > 1 ? ", …" : "")});
    }
    update();
}

int PlayheadOverlay::xOf(double timeS) const {
    return qRound(axis_->xOf(timeS, width()));
}

void PlayheadOverlay::showPlayhead(double timeS) {
    const int from = xOf(std::exchange(playheadS_, timeS));
    const int to = xOf(timeS);
    if (from != to)
        update(std::min(from, to) - 2, 0, std::abs(to - from) + 4, height());
}

void PlayheadOverlay::paintEvent(QPaintEvent* /*event*/) {
    const QRect area = rect().adjusted(plotLeftPx, 36, -plotRightPx, -20);
    const int x = xOf(playheadS_);
    QPainter painter(this);
    QColor veil = theme().card;
    veil.setAlphaF(0.42F);
    // Only the plots' own areas are veiled, not their titles.
    for (const QWidget* plot : parentWidget()->findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        if (const QVariant titlePx = plot->property("titlePx"); titlePx.isValid() && plot->isVisibleTo(parentWidget()))
            painter.fillRect(
                QRect(x, plot->y() - y() + titlePx.toInt(), width(), plot->height() - titlePx.toInt()) & area, veil);
    drawMarks(painter, area);
    if (x >= area.left() && x <= area.right() + 1)
        painter.fillRect(QRectF(x - 0.75, area.top(), 1.5, area.height()), theme().text);
}

void PlayheadOverlay::drawMarks(QPainter& painter, const QRect& area) const {
    const double labelY = labelsBelow_->geometry().bottom() - y() + 5;
    int lastX = 0;
    double freeFrom = area.left();
    for (const Mark& mark : marks_) {
        const int x = xOf(mark.atS);
        if (x < area.left() || x > area.right() || x < lastX + 4)
            continue;
        lastX = x;
        painter.setRenderHint(QPainter::Antialiasing, false);
        painter.setPen(QPen(theme().muted, 1, Qt::DashLine));
        painter.drawLine(x, area.top(), x, area.bottom());
        const double half = pillBox({}, mark.label).width() / 2;
        const double middle = std::max<double>(x, freeFrom + half);
        if (middle - half > x || middle + half > width())
            continue;
        painter.setRenderHint(QPainter::Antialiasing);
        freeFrom = drawPill(painter, {middle, labelY}, mark.label, theme().muted).right() + 3;
    }
}

} // namespace hotlab
