#include "views/advice/sweep_plot.h"

#include "views/plots/painted_layer.h"
#include "views/style/widgets.h"

namespace hotlab {
namespace {

constexpr QMargins sweepPanelMargins(66, 22, 116, 6);

} // namespace

SweepPlot::SweepPlot() {
    identify(this, "sweepPlot", "The sweep");
    setAccessibleDescription("Left and Right move between the values, and Enter applies one.");
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::PointingHandCursor);
    setPlottingHint(QCP::phFastPolylines);
    setBackground(theme().card);
    plotLayout()->clear();
    plotLayout()->setRowSpacing(0);
    plotLayout()->setAutoMargins(QCP::msNone);
    plotLayout()->setMargins({0, 10, 0, 33});
    new PaintedLayer(this, "background", [this](QPainter& painter) { drawBands(painter); });
    new PaintedLayer(this, "legend", [this](QPainter& painter) { drawLabels(painter); });
}

void SweepPlot::addPanel() {
    auto* panel = new QCPAxisRect(this);
    plotLayout()->addElement(graphCount(), 0, panel);
    panel->setAutoMargins(QCP::msNone);
    panel->setMargins(sweepPanelMargins);
    panel->setMinimumSize(10, 10);
    for (QCPAxis* side : {panel->axis(QCPAxis::atBottom), panel->axis(QCPAxis::atLeft)}) {
        side->setBasePen(Qt::NoPen);
        side->setTickPen(Qt::NoPen);
        side->setSubTicks(false);
        side->setTickLabelFont(fontOf(TextRole::Small));
        side->setTickLabelColor(theme().muted);
        side->setTicker(QSharedPointer<QCPAxisTickerText>::create());
        side->grid()->setLayer("grid");
        side->grid()->setPen(side->orientation() == Qt::Vertical ? QPen(theme().border) : QPen(Qt::NoPen));
        side->grid()->setZeroLinePen(Qt::NoPen);
    }
    QCPGraph* line = addGraph(panel->axis(QCPAxis::atBottom), panel->axis(QCPAxis::atLeft));
    line->setPen(QPen(theme().accent, 1.5));
    line->setScatterStyle({QCPScatterStyle::ssDisc, 5});
}

void SweepPlot::fillPanel(int panel) {
    const ComparedFigure& measure = measures_[static_cast<std::size_t>(panel)];
    QCPGraph* line = graph(panel);
    double top = measure.leastTop;
    double bottom = measure.logarithmic ? top / 10 : 0;
    for (const SweepPoint& point : points_)
        if (const double figure = point.report ? measure.of(*point.report) : 0; figure > 0) {
            top = std::max(top, figure);
            bottom = std::min(bottom, figure);
        }
    line->data()->clear();
    for (const SweepPoint& point : points_)
        line->addData(line->dataCount(), point.report ? std::max(measure.of(*point.report), bottom) : qQNaN());
    line->setLineStyle(setting_->isNumber() ? QCPGraph::lsLine : QCPGraph::lsNone);
    line->keyAxis()->setRange(-0.5, line->dataCount() - 0.5);
    QCPAxis* scale = line->valueAxis();
    scale->setScaleType(measure.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    scale->setRange(measure.logarithmic
                        ? QCPRange(bottom / std::pow(top / bottom, 0.08), top * std::pow(top / bottom, 0.08))
                        : QCPRange(-0.08 * top, 1.08 * top));
    scale->ticker().staticCast<QCPAxisTickerText>()->setTicks(
        {{bottom, bottom > 0 ? qt(measure.format(bottom)) : "0"}, {top, qt(measure.format(top))}});
}

void SweepPlot::showPoints(const Setting& setting, std::vector<ComparedFigure> measures,
                           std::vector<SweepPoint> points) {
    setting_ = &setting;
    measures_ = std::move(measures);
    points_ = std::move(points);
    cursor_ = std::min(cursor_, points_.size() - 1);
    while (graphCount() > std::ssize(measures_)) {
        removeGraph(graphCount() - 1);
        plotLayout()->removeAt(graphCount());
        plotLayout()->simplify();
    }
    for (int panel = 0; panel < std::ssize(measures_); ++panel) {
        if (panel == graphCount())
            addPanel();
        fillPanel(panel);
    }
    labelValues();
    replot(rpQueuedReplot);
}

/// As many values as fit, under the last panel.
void SweepPlot::labelValues() {
    if (points_.empty())
        return;
    const QFontMetrics metrics(fontOf(TextRole::Small));
    int widest = 0;
    for (const SweepPoint& point : points_)
        widest = std::max(widest, metrics.horizontalAdvance(qt(setting_->format(point.value))) + 10);
    const int room = std::max(width() - sweepPanelMargins.left() - sweepPanelMargins.right(), 1);
    const std::size_t step = points_.size() * static_cast<std::size_t>(widest) / static_cast<std::size_t>(room) + 1;
    QMap<double, QString> ticks;
    for (std::size_t at = 0; at < points_.size(); at += step)
        ticks[static_cast<double>(at)] = qt(setting_->format(points_[at].value));
    graph()->keyAxis()->ticker().staticCast<QCPAxisTickerText>()->setTicks(ticks);
}

void SweepPlot::showPresent(const Value& value) {
    present_ = value;
    if (const auto at = std::ranges::find(points_, value, &SweepPoint::value); at != points_.end())
        moveCursor(static_cast<double>(at - points_.begin()));
    replot(rpQueuedReplot);
}

double SweepPlot::xOf(double point) const {
    return graph()->keyAxis()->coordToPixel(point);
}

QPoint SweepPlot::pointOf(std::size_t point) const {
    return {qRound(xOf(static_cast<double>(point))), height() / 2};
}

void SweepPlot::drawBands(QPainter& painter) const {
    if (points_.empty())
        return;
    const Theme& colours = theme();
    const int bottom = axisRects().constLast()->bottom();
    bool wasSafe = false;
    for (std::size_t at = 0; at < points_.size(); ++at) {
        const auto point = static_cast<double>(at);
        const QRect column(QPoint(qRound(xOf(point - 0.5)), 0), QPoint(qRound(xOf(point + 0.5)) - 1, bottom));
        if (points_[at].isSafe())
            painter.fillRect(column, mixed(colours.card, colours.good, 0.13));
        if (!std::exchange(wasSafe, points_[at].isSafe()) && wasSafe)
            drawTextLine(painter, QRectF(column.left() + 1, 1, 14, 14), "✓", TextRole::Section, colours.good);
        if (at == cursor_ || points_[at].value == present_) {
            painter.setPen(at == cursor_ ? QPen(colours.text) : QPen(colours.muted, 1, Qt::DashLine));
            for (const QCPAxisRect* panel : axisRects())
                painter.drawLine(pointOf(at).x(), panel->top(), pointOf(at).x(), panel->bottom());
        }
    }
}

void SweepPlot::drawLabels(QPainter& painter) const {
    if (points_.empty())
        return;
    const Theme& colours = theme();
    const std::optional<Report>& report = points_[cursor_].report;
    for (int panel = 0; panel < graphCount(); ++panel) {
        const ComparedFigure& measure = measures_[static_cast<std::size_t>(panel)];
        const QRect area = axisRect(panel)->rect();
        drawTextLine(painter, QRectF(8, area.top() - 20, area.width(), 16), qt(measure.label), TextRole::Title,
                     colours.text);
        if (measure.healthyUpTo > 0) {
            const double y = graph(panel)->valueAxis()->coordToPixel(measure.healthyUpTo);
            painter.setPen(QPen(colours.good, 1, Qt::DashLine));
            painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y));
            drawTextLine(painter, QRectF(area.left(), area.top() - 18, area.width(), 14),
                         "dashed: healthy up to " + qt(measure.format(measure.healthyUpTo)), TextRole::Small,
                         colours.muted, Qt::AlignRight);
        }
        drawTextLine(painter, QRectF(area.right() + 14, area.top(), sweepPanelMargins.right() - 16, area.height()),
                     report ? qt(measure.format(measure.of(*report))) : "–", TextRole::Verdict, colours.text);
    }
    drawTextLine(painter, QRectF(axisRect()->right() + 14, 12, sweepPanelMargins.right() - 16, 16),
                 "at " + qt(setting_->format(points_[cursor_].value)), TextRole::Body, colours.muted);
    painter.setRenderHint(QPainter::Antialiasing);
    if (const auto at = std::ranges::find(points_, present_, &SweepPoint::value); at != points_.end())
        drawPill(painter, QPointF(pointOf(static_cast<std::size_t>(at - points_.begin())).x(), height() - 11),
                 "now " + qt(setting_->format(present_)), colours.text);
}

void SweepPlot::moveCursor(double point) {
    const auto nearest =
        static_cast<std::size_t>(std::clamp(std::round(point), 0.0, static_cast<double>(points_.size() - 1)));
    if (std::exchange(cursor_, nearest) == nearest)
        return;
    replot(rpQueuedReplot);
    emit cursorMoved();
}

void SweepPlot::mouseMoveEvent(QMouseEvent* event) {
    if (!points_.empty())
        moveCursor(graph()->keyAxis()->pixelToCoord(event->position().x()));
}

void SweepPlot::mousePressEvent(QMouseEvent* event) {
    const int x = event->pos().x();
    if (event->button() != Qt::LeftButton || points_.empty() || x < axisRect()->left() || x > axisRect()->right())
        return;
    mouseMoveEvent(event);
    emit picked(cursor_);
}

void SweepPlot::keyPressEvent(QKeyEvent* event) {
    if (points_.empty()) { // the sweep is still running
        QCustomPlot::keyPressEvent(event);
        return;
    }
    const int key = event->key();
    if (key == Qt::Key_Left || key == Qt::Key_Right)
        moveCursor(static_cast<double>(cursor_) + (key == Qt::Key_Left ? -1 : 1));
    else if (key == Qt::Key_Home || key == Qt::Key_End)
        moveCursor(key == Qt::Key_Home ? 0 : static_cast<double>(points_.size()));
    else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space)
        emit picked(cursor_);
    else
        QCustomPlot::keyPressEvent(event);
}

void SweepPlot::resizeEvent(QResizeEvent* event) {
    labelValues();
    QCustomPlot::resizeEvent(event);
}

} // namespace hotlab
