#include "views/pictures/skew_picture.h"

#include "model/base/quantity.h"
#include "model/scenario/timeline.h"
#include "model/wording/popularity.h"
#include "views/style/layouts.h"
#include "views/style/widgets.h"

#include <qcustomplot.h>

namespace hotlab {
namespace {

constexpr double mostDecades = 6; // of the rates; a steep skew's tail would flatten the rest

class CountTicker : public QCPAxisTickerLog {
protected:
    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
        return qt(formatCount(tick));
    }
};

QVector<double> toQt(const std::vector<double>& values) {
    return {values.begin(), values.end()};
}

} // namespace

SkewPicture::SkewPicture() : summary_(new PlainLabel(TextRole::Body, "muted")), plot_(new QCustomPlot) {
    identify(this, "skewCurve", "Requests to each key, by its rank");
    summary_->setObjectName("skewSummary");
    plot_->setFocusPolicy(Qt::NoFocus);
    plot_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    plot_->setPlottingHint(QCP::phFastPolylines);
    plot_->axisRect()->setMinimumMargins({50, 10, 30, 0});
    plot_->xAxis->setLabel("rank: 1 is the most popular key. Each line of the grid is a power of ten.");
    for (QCPAxis* side : {plot_->xAxis, plot_->yAxis}) {
        side->setScaleType(QCPAxis::stLogarithmic);
        side->setTicker(QSharedPointer<CountTicker>::create());
        side->ticker()->setTickCount(10);
        side->setBasePen(Qt::NoPen);
        side->setTickPen(Qt::NoPen);
        side->setSubTicks(false);
        side->setTickLabelFont(fontOf(TextRole::Small));
        side->setLabelFont(fontOf(TextRole::Small));
    }
    QLabel* title = newPlainLabel("", "Requests a second to each key", TextRole::Title);
    setLayout(newColumn({title, summary_, {plot_, 1}}, {.margins = {10, 6, 4, 2}, .spacing = 2}));
}

void SkewPicture::addLabel(const QString& text, double rank, double perS, Qt::Alignment corner, const QColor& colour) {
    auto* label = new QCPItemText(plot_);
    label->setText(text);
    label->setFont(fontOf(TextRole::Title));
    label->setColor(colour);
    label->setPadding({8, 3, 8, 3});
    label->setClipToAxisRect(false);
    label->setPositionAlignment(corner);
    label->position->setCoords(rank, perS);
}

void SkewPicture::showMoment(const Moment& moment) {
    const Theme& colours = theme();
    const Popularity popularity = popularityOf(moment);
    summary_->setText(qt(popularity.summary));
    plot_->setBackground(colours.card);
    plot_->clearGraphs();
    plot_->clearItems();
    for (QCPAxis* side : {plot_->xAxis, plot_->yAxis}) {
        side->setTickLabelColor(colours.muted);
        side->setLabelColor(colours.muted);
        side->grid()->setPen(QPen(colours.grid));
    }

    const double lastRank = std::max(moment.source().workload().keys, 10);
    double most = 1;
    double least = 1;
    const auto addLevel = [&](const Popularity::Key& level, const QPen& pen, double labelRank, Qt::Alignment corner) {
        if (level.perS <= 0)
            return;
        plot_->addGraph()->setData({1, lastRank}, {level.perS, level.perS});
        plot_->graph()->setPen(pen);
        addLabel(qt(level.label), labelRank, level.perS, corner, pen.color());
        most = std::max(most, level.perS);
    };
    const bool keyIsAbove = popularity.hotKey && popularity.hotKey->perS > popularity.limit.perS;
    addLevel(popularity.limit, QPen(colours.text, 1, Qt::DashLine), lastRank,
             Qt::AlignRight | (keyIsAbove ? Qt::AlignTop : Qt::AlignBottom));
    if (popularity.hotKey)
        addLevel(*popularity.hotKey, QPen(colours.key, 1.5), lastRank,
                 Qt::AlignRight | (keyIsAbove ? Qt::AlignBottom : Qt::AlignTop));

    if (const DrawingPtr& ghost = backdrop_.ghost) {
        const Settings then = settingsAt(ghost->scenario(), moment.timeS);
        const Popularity before = popularityOf(backgroundOf(then, clamped(moment.at, then).family));
        plot_->addGraph()->setData(toQt(before.ranks), toQt(before.perS), true);
        plot_->graph()->setPen(QPen(mixed(colours.card, colours.accent, 0.35), 5));
        if (!before.ranks.empty())
            addLabel(backdrop_.ghostName, before.ranks.back(), before.perS[before.perS.size() * 3 / 4],
                     Qt::AlignRight | Qt::AlignBottom, colours.muted);
    }
    if (!popularity.ranks.empty()) {
        plot_->addGraph()->setData(toQt(popularity.ranks), toQt(popularity.perS), true);
        plot_->graph()->setPen(QPen(colours.accent, 2.2));
        plot_->graph()->setScatterStyle({QCPScatterStyle::ssDisc, 4});
        addLabel(qt(popularity.topKey), 1, popularity.perS.front(), Qt::AlignLeft | Qt::AlignBottom, colours.accent);
        most = std::max(most, popularity.perS.front());
        least = popularity.perS.front() / 10;
    }
    plot_->xAxis->setRange(0.9, lastRank);
    plot_->yAxis->setRange(std::min(least, 3 * most / std::pow(10, mostDecades)), 3 * most);
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

} // namespace hotlab
