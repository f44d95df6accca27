#include "views/plots/line_plot.h"

#include "views/style/widgets.h"

namespace hotlab {
namespace {

/// A plot of this height is a picture of its own, with steps on its scale and lines to read from the back of a room.
constexpr int tallPlotPx = 170;

QPen penOf(const PlotLine& line, int heightPx) {
    const Theme& colours = theme();
    if (line.stroke == Stroke::Faint)
        return {colours.muted, 1, Qt::DashLine};
    const QColor colour =
        std::array{colours.hot, colours.key, colours.text, colours.accent}.at(static_cast<std::size_t>(line.stroke));
    const bool isThick = line.stroke != Stroke::Thin;
    if (heightPx >= tallPlotPx && line.pinned)
        return {mixed(colours.card, colours.muted, isThick ? 0.42 : 0.27), 4};
    if (heightPx >= tallPlotPx)
        return {colour, isThick ? 3.0 : 2.2};
    if (line.pinned)
        return {mixed(colours.card, colour, 0.35), isThick ? 6.0 : 4.0};
    return {colour, isThick ? 2.2 : 1.2};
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
    connect(axis, &TimeAxis::changed, this, [this] {
        fitScale();
        drawGraphs();
    });
}

void LinePlot::showPlot(PlotSpec spec, Owners owners) {
    const bool replaces = owners.drawing && owners_.drawing && owners.drawing->stage == Drawing::Stage::Replacement &&
                          spec.id == spec_.id && owners.pinned == owners_.pinned &&
                          owners.drawing->scenario() == owners_.drawing->scenario();
    owners_ = std::move(owners);
    spec_ = std::move(spec);
    setAccessibleName(spec_.title);
    setProperty("plotId", spec_.id);
    if (!replaces || !fitsScale())
        fitScale();
    drawGraphs();
}

void LinePlot::drawGraphs() {
    clearGraphs();
    for (const PlotLine& line : spec_.lines) {
        QVector<QCPGraphData> points;
        for (std::size_t at = 0; at < line.values->size(); ++at) {
            const double timeS = (*line.timeS)[at];
            const double value = (*line.values)[at];
            const bool gap = spec_.unit == Unit::Milliseconds && value <= 0 &&
                             !anySucceed(ownerOf(line).series, line.op, ownerOf(line).frameAt(timeS));
            points.push_back({timeS, gap ? qQNaN() : std::clamp(value, bottom_, yAxis->range().upper)});
        }
        QCPGraph* added = addGraph();
        added->data()->set(points, true);
        added->setPen(penOf(line, height()));
    }
    redraw();
}

/// The events run keeps the fluid run's scale, unless that would cut off more of a line than its noise.
bool LinePlot::fitsScale() const {
    constexpr double mostCutOff = 0.1; // of the area under a line
    return std::ranges::all_of(spec_.lines, [&](const PlotLine& line) {
        double area = 0;
        double cutOff = 0;
        for (const double value : *line.values) {
            area += value;
            cutOff += std::max(0.0, value - yAxis->range().upper);
        }
        return cutOff <= mostCutOff * area;
    });
}

/// Fits the vertical scale to the part of the run that is shown.
void LinePlot::fitScale() {
    const Span shown = timeAxis().shown();
    double least = std::numeric_limits<double>::max();
    double most = 0;
    for (const PlotLine& line : spec_.lines)
        for (std::size_t at = 0; at < line.values->size(); ++at) {
            const double timeS = (*line.timeS)[at];
            const double value = timeS >= shown.fromS && timeS <= shown.toS ? (*line.values)[at] : 0;
            least = value > 0 ? std::min(least, value) : least;
            most = std::max(most, value);
        }
    const bool logarithmic = spec_.unit == Unit::Milliseconds;
    double bottom = 0;
    double top = most > 0 ? roundedUp(most) : 1;
    if (spec_.unit == Unit::Share) // a trace of failures must not look like an outage
        top = std::clamp(most > 0 ? top : 0, 0.05, 1.0);
    if (logarithmic) {
        bottom = std::pow(10, std::floor(std::log10(std::clamp(least, std::min(0.1, top), top))));
        top = std::max(top, 10 * bottom);
    }
    yAxis->setScaleType(logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    // A line along either end keeps its whole width.
    const double margin = logarithmic ? std::pow(top / bottom, 0.04) : top * 0.04;
    yAxis->setRange(logarithmic ? QCPRange(bottom / margin, top * margin) : QCPRange(-margin, top + margin));
    bottom_ = bottom;
    top_ = top;
    placeTicks();
}

/// The ends of the scale and, in a plot that is tall enough, even steps between them.
void LinePlot::placeTicks() {
    const bool logarithmic = spec_.unit == Unit::Milliseconds;
    QMap<double, QString> ticks{{bottom_, logarithmic ? "≤" + formatOn(spec_.unit, bottom_) : "0"},
                                {top_, formatOn(spec_.unit, top_)}};
    // The top's leading digits are 1, 15, 2, 3, 4, 5, 6 or 8.
    const int leading = qRound(top_ / std::pow(10, std::floor(std::log10(top_)) - 1));
    const int steps = leading % 3 == 0 ? 3 : (leading % 20 == 0 ? 4 : 5);
    for (int tick = 1; height() >= tallPlotPx; ++tick) {
        const double value = logarithmic ? bottom_ * std::pow(10, tick) : top_ * tick / steps;
        if (value > (logarithmic ? 0.6 : 0.95) * top_)
            break;
        ticks[value] = formatOn(spec_.unit, value);
    }
    yAxis->ticker().staticCast<QCPAxisTickerText>()->setTicks(ticks);
}

/// From the right, as far as the title leaves room.
void LinePlot::drawLegendBesideTitle(QPainter& painter, QRectF room) const {
    room.setLeft(room.left() + widthOf(spec_.title, TextRole::Title) + 8);
    for (const PlotLine& line : std::vector<PlotLine>(spec_.lines.rbegin(), spec_.lines.rend())) {
        const double x = room.right() - widthOf(line.label, TextRole::Small) - 17;
        if (x < room.left())
            return;
        const QPen pen = penOf(line, height());
        painter.setPen(pen);
        painter.drawLine(QPointF(x, room.center().y()), QPointF(x + 13, room.center().y()));
        drawTextLine(painter, room, line.label, TextRole::Small, pen.color(), Qt::AlignRight);
        room.setRight(x - 10);
    }
}

void LinePlot::decorate(QPainter& painter) {
    const QRect area = axisRect()->rect();
    const QRectF title(10, area.top() - 23, area.right() + timeAxis().rightPx() - 14, 18);
    drawTextLine(painter, title, widthOf(spec_.title, TextRole::Title) > title.width() ? spec_.tab : spec_.title,
                 TextRole::Title, theme().text);
    if (timeAxis().isNarrow()) {
        drawLegendBesideTitle(painter, title);
        return;
    }
    std::vector<PlotLine> listed = spec_.lines;
    if (std::ranges::any_of(listed, &PlotLine::pinned)) {
        const double x = 22 + painter.fontMetrics().horizontalAdvance(spec_.title);
        painter.fillRect(QRectF(x, area.top() - 16, 13, 5), mixed(theme().card, theme().muted, 0.42));
        drawTextLine(painter, QRectF(x + 18, title.top(), title.right() - x - 18, 18), owners_.pinnedName,
                     TextRole::Small, theme().muted);
    }
    std::erase_if(listed, [this](const PlotLine& line) {
        return line.pinned && std::ranges::any_of(spec_.lines, [&](const PlotLine& other) {
                   return !other.pinned && other.label == line.label;
               });
    });
    // A low plot's legend reaches up beside its title, and never into the plot below. The last plot has its tabs
    // there, so its legend reaches down.
    const auto rows = static_cast<double>(listed.size());
    const double rowPx = std::clamp((area.bottom() + 4) / std::max(rows, 1.0), 12.0, 15.0);
    double y = std::min(area.center().y() - rowPx * rows / 2, area.bottom() + 4 - rowPx * rows);
    if (xAxis->tickLabels())
        y = std::min(std::max<double>(y, area.top()), viewport().bottom() - rowPx * rows);
    for (const PlotLine& line : listed) {
        const QPen pen = penOf(line, height());
        const double x = area.right() + 12;
        painter.setPen(pen);
        painter.drawLine(QPointF(x, y + rowPx / 2), QPointF(x + 13, y + rowPx / 2));
        drawTextLine(painter, QRectF(x + 19, y, legendTextPx, rowPx), line.label, TextRole::Small,
                     line.pinned ? theme().muted : pen.color());
        y += rowPx;
    }
}

QPointF LinePlot::pointOfInterest(double timeS) const {
    const auto own = std::ranges::find(spec_.lines, false, &PlotLine::pinned);
    double value = bottom_;
    if (own != spec_.lines.end() && !own->values->empty()) {
        const auto at = std::ranges::lower_bound(*own->timeS, timeS) - own->timeS->begin();
        value = (*own->values)[std::min(static_cast<std::size_t>(at), own->values->size() - 1)];
    }
    return {timeAxis().xOf(timeS, width()), yAxis->coordToPixel(std::clamp(value, bottom_, top_))};
}

void LinePlot::resizeEvent(QResizeEvent* event) {
    placeTicks();
    for (int index = 0; index < graphCount(); ++index)
        graph(index)->setPen(penOf(spec_.lines[static_cast<std::size_t>(index)], height()));
    TimePlot::resizeEvent(event);
}

QString LinePlot::figuresAt(QPoint point) const {
    if (!axisRect()->rect().contains(point))
        return {};
    const double timeS = timeAt(point.x());
    QString figures = "At " + qt(formatDuration(timeS));
    for (const PlotLine& line : spec_.lines) {
        const auto nearest =
            std::ranges::min_element(*line.timeS, {}, [&](double atS) { return std::abs(atS - timeS); });
        if (nearest != line.timeS->end() && timeS <= ownerOf(line).scenario().start.durationS)
            figures += "\n" + line.label + (line.pinned ? ", " + owners_.pinnedName : QString()) + ": " +
                       formatOn(spec_.unit, (*line.values)[static_cast<std::size_t>(nearest - line.timeS->begin())]);
    }
    return figures;
}

} // namespace hotlab
