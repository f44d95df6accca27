#include "views/follow/stop_table.h"

#include "model/base/quantity.h"
#include "views/style/glossary.h"
#include "views/style/widgets.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace hotlab {
namespace {

constexpr int stopHeadPx = 22;
constexpr int ratePx = 72;

QRect rateBox(const QRect& row, Op op) {
    return {row.right() - (op == Write ? 2 * ratePx + 6 : ratePx), row.top(), ratePx, row.height()};
}

/// A trickle is not nothing.
QString rateText(double perS) {
    return perS > 0 && perS < 0.001 ? "<0.001" : qt(formatCount(perS));
}

QString stopText(const PathStop& stop) {
    return qt(stop.label) + ": " + qt(stop.detail) + "; " + rateText(stop.perS[Write]) + " writes and " +
           rateText(stop.perS[Read]) + " reads a second";
}

} // namespace

QColor colourOf(Op op) {
    return op == Write ? theme().hot : theme().accent;
}

StopTable::StopTable(bool joined) : joined_(joined), rowPx_(joined ? 28 : 21) {}

double busiestOf(const std::vector<PathStop>& stops) {
    double perS = 0;
    for (const PathStop& stop : stops)
        perS = std::max({perS, stop.perS[Read], stop.perS[Write]});
    return perS;
}

void StopTable::showStops(const QString& title, std::vector<PathStop> stops) {
    stops_ = std::move(stops);
    fullPerS_ = busiestOf(stops_);
    QStringList spoken;
    for (const PathStop& stop : stops_)
        spoken.push_back(stopText(stop));
    setAccessibleName(title);
    setAccessibleDescription(spoken.join('\n'));
    setFixedHeight(rowBox(stops_.size()).top());
    update();
}

QRect StopTable::rowBox(std::size_t row) const {
    return {0, stopHeadPx + static_cast<int>(row) * rowPx_, width() - 6, rowPx_};
}

void StopTable::paintEvent(QPaintEvent* event) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRect head(0, 0, width() - 6, stopHeadPx);
    drawLine(painter, head.adjusted(0, 0, -2 * ratePx, 0), accessibleName().toUpper(), TextRole::Section,
             theme().muted);
    for (const Op op : bothOps)
        drawLine(painter, rateBox(head, op), op == Write ? "writes /s" : "reads /s", TextRole::Section, colourOf(op),
                 Qt::AlignRight);
    if (joined_ && !stops_.empty())
        painter.fillRect(QRect(QPoint(6, rowBox(0).center().y()), QPoint(7, rowBox(stops_.size() - 1).center().y())),
                         theme().border);
    for (std::size_t row = 0; row < stops_.size(); ++row)
        if (rowBox(row).intersects(event->rect()))
            drawStop(painter, row);
}

void StopTable::drawStop(QPainter& painter, std::size_t row) const {
    const Theme& colours = theme();
    const PathStop& stop = stops_[row];
    const QRect box = rowBox(row);
    const QColor ink = stop.idle ? colours.muted : colours.text;
    if (joined_) {
        painter.setPen(QPen(ink, 1.2));
        painter.setBrush(stop.idle ? colours.card : ink);
        painter.drawEllipse(QPointF(7, box.center().y() + 1), 4, 4);
    }
    const int labelLeft = joined_ ? 20 : 0;
    const int detailLeft = joined_ ? 126 : std::max(126, box.width() / 4);
    drawLine(painter, QRect(labelLeft, box.top(), detailLeft - labelLeft - 6, box.height()), qt(stop.label),
             joined_ && !stop.idle ? TextRole::Title : TextRole::Body, ink);
    drawLine(painter, box.adjusted(detailLeft, 0, -2 * ratePx - 12, 0), qt(stop.detail), TextRole::Small,
             colours.muted);
    for (const Op op : bothOps) {
        const QRectF cell = rateBox(box, op).adjusted(0, 2, 0, -2);
        const double share = fullPerS_ > 0 ? stop.perS[op] / fullPerS_ : 0;
        painter.fillRect(cell.adjusted(cell.width() * (1 - share), 0, 0, 0), mixed(colours.card, colourOf(op), 0.22));
        drawLine(painter, cell.adjusted(0, 0, -3, 0), rateText(stop.perS[op]), TextRole::Body, ink, Qt::AlignRight);
    }
}

bool StopTable::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    for (std::size_t row = 0; row < stops_.size(); ++row)
        if (rowBox(row).contains(help->pos()))
            QToolTip::showText(help->globalPos(),
                               glossaryTip(joined_ ? qt(stops_[row].label) : "", stopText(stops_[row])), this,
                               rowBox(row));
    return true;
}

} // namespace hotlab
