#include "views/plots/time_plot.h"

#include "model/wording/judgement_words.h"
#include "views/plots/painted_layer.h"
#include "views/style/glossary.h"
#include "views/style/widgets.h"

#include <QToolTip>

namespace hotlab {
namespace {

class DurationTicker : public QCPAxisTickerTime {
protected:
    double getTickStep(const QCPRange& range) override {
        const double stepS = range.size() / tickCount();
        if (stepS < 1)
            return cleanMantissa(stepS);
        if (stepS >= dayS)
            return std::round(cleanMantissa(stepS / dayS)) * dayS;
        const double clockS = QCPAxisTickerTime::getTickStep(range);
        return clockS > 60 ? 60 * std::floor(clockS / 60) : clockS; // it has 2.5 minutes among its steps
    }
    /// All in the largest unit that the step is a whole number of, so that "50 s" is followed by "60 s".
    QVector<QString> createLabelVector(const QVector<double>& ticks, const QLocale& /*locale*/, QChar /*format*/,
                                       int /*precision*/) override {
        const double stepS = ticks.size() > 1 ? ticks[1] - ticks[0] : 1;
        std::pair<double, const char*> unit{1, " s"};
        for (const auto& larger : {std::pair{60.0, " min"}, std::pair{3600.0, " h"}, std::pair{dayS, " d"}})
            if (stepS >= larger.first && std::fmod(std::round(stepS), larger.first) == 0)
                unit = larger;
        // Far into a run, "13 h 50 min" is easier than "830 min". The plus sign keeps an hour from reading as the time
        // of day.
        constexpr double mostOfAUnit = 300;
        const double lastS = ticks.isEmpty() ? 0 : ticks.back();
        const bool inSeveralUnits = stepS >= 1 && stepS < 3600 && lastS > mostOfAUnit * unit.first;
        QVector<QString> labels;
        for (const double tick : ticks)
            labels.push_back((tick > 0 && (unit.first >= 3600 || (inSeveralUnits && lastS >= 3600)) ? "+" : "") +
                             (inSeveralUnits ? qt(clockText(std::abs(tick), true))
                                             : QString::number(std::abs(tick) / unit.first, 'g', 9) + unit.second));
        return labels;
    }
};

} // namespace

TimePlot::TimePlot(TimeAxis* axis, Intents* intents, int titlePx) : axis_(axis), intents_(intents), titlePx_(titlePx) {
    new PaintedLayer(this, "legend", [this](QPainter& painter) { decorate(painter); });
    setPlottingHint(QCP::phFastPolylines);           // a tenth of the time for antialiased lines
    setPlottingHint(QCP::phImmediateRefresh, false); // so that all the plots reach the screen in one pass
    layer("overlay")->setMode(QCPLayer::lmLogical);  // one buffer to clear and copy
    setFocusPolicy(Qt::NoFocus);
    setAttribute(Qt::WA_NoMousePropagation, false); // a right-click is for the card around it
    axisRect()->setAutoMargins(QCP::msNone);
    axisRect()->setMinimumSize(10, 10);
    xAxis->setTicker(QSharedPointer<DurationTicker>::create());
    xAxis->grid()->setVisible(false);
    for (QCPAxis* side : {xAxis, yAxis}) {
        side->setBasePen(Qt::NoPen);
        side->setTickPen(Qt::NoPen);
        side->setSubTicks(false);
        side->setTickLabelFont(fontOf(TextRole::Small));
    }
    setTimeLabels(false);
    connect(axis, &TimeAxis::changed, this, &TimePlot::redraw);
}

void TimePlot::setTimeLabels(bool shown) {
    xAxis->setTickLabels(shown);
    fitAxis();
}

void TimePlot::setTitlePx(int titlePx) {
    titlePx_ = titlePx;
    fitAxis();
}

void TimePlot::fitAxis() {
    axisRect()->setMargins({axis_->leftPx(), titlePx_, axis_->rightPx(), xAxis->tickLabels() ? 22 : 6});
    // A short stretch that is far into the run has long labels.
    const Span shown = axis_->shown();
    const int labelPx = shown.toS > 3600 && shown.lengthS() < shown.toS / 2 ? 170 : 80;
    xAxis->ticker()->setTickCount(std::clamp((width() - axis_->leftPx() - axis_->rightPx()) / labelPx, 2, 6));
}

void TimePlot::resizeEvent(QResizeEvent* event) {
    fitAxis();
    QCustomPlot::resizeEvent(event);
}

void TimePlot::redraw() {
    const Theme& colours = theme();
    setBackground(colours.card);
    xAxis->setTickLabelColor(colours.muted);
    yAxis->setTickLabelColor(colours.muted);
    yAxis->grid()->setPen(QPen(colours.grid));
    yAxis->grid()->setZeroLinePen(Qt::NoPen);
    fitAxis();
    xAxis->setRange(axis_->shown().fromS, axis_->shown().toS);
    replot(rpQueuedReplot);
}

/// Over the title, a tooltip explains its terms.
bool TimePlot::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QCustomPlot::event(event);
    if (const auto* help = static_cast<QHelpEvent*>(event); help->y() < titlePx_)
        QToolTip::showText(help->globalPos(), glossaryTip(accessibleName()), this);
    return true;
}

void TimePlot::mousePressEvent(QMouseEvent* event) {
    const int x = event->pos().x();
    if (event->button() != Qt::LeftButton || x < axis_->leftPx() || x > width() - axis_->rightPx())
        return;
    seeking_ = true;
    emit intents_->beginDrag();
    emit intents_->seek(timeAt(x));
}

void TimePlot::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    axis_->showAll();
}

void TimePlot::mouseMoveEvent(QMouseEvent* event) {
    if (seeking_)
        emit intents_->seek(timeAt(event->pos().x()));
    else if (const QString figures = figuresAt(event->pos()); figures.isEmpty())
        QToolTip::hideText();
    else
        QToolTip::showText(event->globalPosition().toPoint(), plainTip(figures).replace(' ', "&nbsp;"), this);
}

void TimePlot::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && std::exchange(seeking_, false))
        emit intents_->endDrag();
}

void TimePlot::wheelEvent(QWheelEvent* event) {
    const QPointF notches = QPointF(event->angleDelta()) / 120;
    if (event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(notches.x()) > std::abs(notches.y()))
        axis_->pan(-0.1 * (notches.x() + notches.y()));
    else
        axis_->zoom(std::pow(0.8, notches.y()), timeAt(event->position().x()));
}

} // namespace hotlab
