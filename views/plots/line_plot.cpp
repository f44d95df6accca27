#include "views/plots/line_plot.h"

#include "views/style/widgets.h"

namespace hotlab {
namespace {

QPen penOf(Stroke stroke) {
    const Theme& colours = theme();
    if (stroke == Stroke::Faint)
        return {colours.muted, 1, Qt::DashLine};
    return stroke == Stroke::Hot ? QPen(colours.hot, 2.2) : QPen(colours.accent, 1.2);
}

bool anySucceed(const Drawing& drawing, Op op, double timeS) {
    const std::size_t frame = drawing.frameAt(timeS);
    return drawing.series.askedPerS[op][frame] > 0 && drawing.series.failedShare[op][frame] < 0.9999;
}

double roundedUp(double value) {
    const double decade = std::pow(10, std::floor(std::log10(value)));
    for (const double step : {1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0})
        if (value <= step * decade * (1 + 1e-9))
            return step * decade;
    return 10 * decade;
}

} // namespace

LinePlot::LinePlot(TimeAxis* axis, Intents* intents, int titlePx) : TimePlot(axis, intents, titlePx) {
    yAxis->setTicker(QSharedPointer<QCPAxisTickerText>::create());
}

void LinePlot::showPlot(DrawingPtr drawing, PlotSpec spec) {
    drawing_ = std::move(drawing);
    spec_ = std::move(spec);
    setAccessibleName(spec_.title);
    const double bottom = fitScale();
    clearGraphs();
    for (const PlotLine& line : spec_.lines) {
        QVector<QCPGraphData> points;
        for (std::size_t at = 0; at < line.values->size(); ++at) {
            const double timeS = (*line.timeS)[at];
            const double value = (*line.values)[at];
            const bool gap =
                spec_.scale == Scale::LogMilliseconds && value <= 0 && !anySucceed(*drawing_, line.op, timeS);
            points.push_back({timeS, gap ? qQNaN() : std::max(value, bottom)});
        }
        QCPGraph* added = addGraph();
        added->data()->set(points, true);
        added->setPen(penOf(line.stroke));
    }
    redraw();
}

double LinePlot::fitScale() {
    double least = std::numeric_limits<double>::max();
    double most = 0;
    for (const PlotLine& line : spec_.lines)
        for (const double value : *line.values) {
            least = value > 0 ? std::min(least, value) : least;
            most = std::max(most, value);
        }
    const bool logarithmic = spec_.scale == Scale::LogMilliseconds;
    double bottom = 0;
    double top = most > 0 ? roundedUp(most) : 1;
    if (spec_.scale == Scale::Share) // a trace of failures must not look like an outage
        top = std::clamp(most > 0 ? top : 0, 0.05, 1.0);
    if (logarithmic) {
        bottom = std::pow(10, std::floor(std::log10(std::clamp(least, std::min(0.1, top), top))));
        top = std::max(top, 10 * bottom);
    }
    yAxis->setScaleType(logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    // A line along either end keeps its whole width.
    const double margin = logarithmic ? std::pow(top / bottom, 0.04) : top * 0.04;
    yAxis->setRange(logarithmic ? QCPRange(bottom / margin, top * margin) : QCPRange(-margin, top + margin));
    yAxis->ticker().staticCast<QCPAxisTickerText>()->setTicks(
        {{bottom, logarithmic ? "≤" + formatOn(spec_.scale, bottom) : "0"}, {top, formatOn(spec_.scale, top)}});
    return bottom;
}

void LinePlot::decorate(QPainter& painter) {
    const QRect area = axisRect()->rect();
    drawLine(painter, QRectF(10, area.top() - 23, area.width(), 18), spec_.title, TextRole::Title, theme().text);
    constexpr double rowPx = 15;
    double y = area.center().y() - rowPx * static_cast<double>(spec_.lines.size()) / 2;
    for (const PlotLine& line : spec_.lines) {
        const QPen pen = penOf(line.stroke);
        const double x = area.right() + 12;
        painter.setPen(pen);
        painter.drawLine(QPointF(x, y + rowPx / 2), QPointF(x + 13, y + rowPx / 2));
        drawLine(painter, QRectF(x + 19, y, plotRightPx - 34, rowPx), line.label, TextRole::Small, pen.color());
        y += rowPx;
    }
}

QString LinePlot::figuresAt(QPoint point) const {
    if (!axisRect()->rect().contains(point))
        return {};
    const double timeS = timeAt(point.x());
    QString figures = "At " + qt(formatDuration(timeS));
    for (const PlotLine& line : spec_.lines) {
        const auto nearest =
            std::ranges::min_element(*line.timeS, {}, [&](double atS) { return std::abs(atS - timeS); });
        if (nearest != line.timeS->end())
            figures += "\n" + line.label + ": " +
                       formatOn(spec_.scale, (*line.values)[static_cast<std::size_t>(nearest - line.timeS->begin())]);
    }
    return figures;
}

} // namespace hotlab
