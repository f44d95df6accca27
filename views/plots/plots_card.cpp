#include "views/plots/plots_card.h"

#include "model/scenario/edits.h"
#include "model/scenario/timeline.h"
#include "views/plots/heat_plot.h"
#include "views/plots/line_plot.h"
#include "views/plots/playhead_overlay.h"
#include "views/style/layouts.h"
#include "views/style/widgets.h"

namespace hotlab {
namespace {

constexpr int heatShare = 56;
constexpr int comparedHeatShare = 30;

} // namespace

PlotsCard::PlotsCard(Intents* intents)
    : axis_(new TimeAxis), intents_(intents), heat_(new HeatPlot(axis_, intents)),
      symptom_(new LinePlot(axis_, intents, 36)), reads_(new LinePlot(axis_, intents)),
      extra_(new LinePlot(axis_, intents)), overlay_(new PlayheadOverlay(axis_, heat_, this)) {
    axis_->setParent(this);
    identify(this, "plots", "Plots over time");
    symptom_->setObjectName("symptomPlot");
    reads_->setObjectName("readsPlot");
    extra_->setObjectName("extraPlot");
    extra_->setTimeLabels(true);

    setLayout(newColumn({}, {.margins = {}, .spacing = 0}));
    const std::initializer_list<std::pair<TimePlot*, int>> fromTheBottom{
        {extra_, 24}, {reads_, 20}, {symptom_, 22}, {heat_, heatShare}};
    for (const auto& [plot, share] : fromTheBottom)
        addPlot(plot, share);
    extra_->setLayout(newColumn({}, {.margins = {0, 2, 8, 0}}));
    overlay_->raise();
}

/// Adds a plot at the top. Each plot gets room for its title and labels, and then its share of the remaining height.
void PlotsCard::addPlot(TimePlot* plot, int share) {
    plot->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    plot->setMinimumSize(240, plot->axisRect()->margins().top() + plot->axisRect()->margins().bottom() + 14);
    qobject_cast<QBoxLayout*>(layout())->insertWidget(0, plot, share);
}

void PlotsCard::showDrawing(const DrawingPtr& drawing) {
    drawing_ = drawing;
    axis_->fit(*drawing, pinned_.get());
    heat_->showDrawing(drawing);
    if (pinnedHeat_)
        pinnedHeat_->showDrawing(pinned_); // the theme may be new
    showLines();
    overlay_->showDrawing(*drawing);
}

void PlotsCard::showLines() {
    if (axis_->isNarrow()) {
        const Settings& start = drawing_->scenario().start;
        const Settings atEnd = governingSettings(drawing_->scenario(), start.durationS);
        const auto [failing, traffic] = plotsBesideFlow(*drawing_, sourceAt(atEnd, clamped(followed_, start)));
        symptom_->showPlot(failing, {drawing_, {}});
        reads_->showPlot(traffic, {drawing_, {}});
        extra_->showPlot({}, {}); // lets go of the old run
        return;
    }
    const std::vector<PlotSpec> plots = allPlots(*drawing_, pinned_.get());
    symptom_->showPlot(plots[0], {drawing_, pinned_, pinnedName_});
    reads_->showPlot(plots[1], {drawing_, pinned_, pinnedName_});
    showExtra();
}

void PlotsCard::setBesideFlow(bool beside) {
    extra_->setVisible(!beside);
    reads_->setVisible(beside || !isLow());
    reads_->setTimeLabels(beside);
    symptom_->setTitlePx(beside ? 24 : 36); // else the changes' labels stand there
    qobject_cast<QBoxLayout*>(layout())->setStretchFactor(reads_, beside ? 27 : 20);
    axis_->setNarrow(beside);
    shareHeight();
    if (pinnedHeat_)
        showPinned(DrawingPtr(pinned_));
    else if (drawing_)
        showLines();
}

void PlotsCard::setHeatmapPx(int heightPx) {
    heat_->setMinimumHeight(heightPx > 0 ? heightPx : HeatPlot::titlePx + 30);
    heat_->setMaximumHeight(heightPx > 0 ? heightPx : QWIDGETSIZE_MAX);
}

void PlotsCard::showPinned(const DrawingPtr& pinned) {
    if (!pinnedHeat_) {
        pinnedHeat_ = new HeatPlot(axis_, intents_);
        identify(pinnedHeat_, "pinnedHeatmap", "Load on each shard in the pinned run");
        pinnedHeat_->setProperty("plotId", pinnedHeatmapId);
        pinnedHeat_->setRunName("Pinned");
        pinnedHeat_->setFocusPolicy(Qt::NoFocus);
        addPlot(pinnedHeat_, comparedHeatShare);
        overlay_->raise();
    }
    pinned_ = pinned;
    const bool isShown = pinned && !axis_->isNarrow();
    pinnedHeat_->showDrawing(pinned);
    pinnedHeat_->setVisible(isShown);
    heat_->setRunName(isShown ? "Current" : "");
    shareHeight();
    overlay_->showPinned(isShown ? pinned.get() : nullptr, pinnedHeat_);
    if (drawing_)
        showDrawing(drawing_);
}

void PlotsCard::showBackdrop(const Backdrop& backdrop) {
    pinned_ = backdrop.ghost;
    pinnedName_ = backdrop.ghostName;
    if (drawing_)
        showDrawing(DrawingPtr(drawing_));
}

void PlotsCard::showExtra() {
    const std::vector<PlotSpec> all = allPlots(*drawing_, pinned_.get());
    const std::span<const PlotSpec> plots = std::span(all).subspan(reads_->isHidden() ? 1 : mainPlotCount);
    QStringList ids;
    QStringList texts;
    for (const PlotSpec& plot : plots) {
        ids.push_back(plot.id);
        texts.push_back(plot.tab);
    }
    if (ids != tabIds_)
        showTabs(ids, texts);
    // Every run has a latency, so whatever else it has says more. Measured failures need no second plot.
    auto chosen = std::ranges::find(plots, chosenExtra_, &PlotSpec::id);
    if (chosen == plots.end() && !reads_->isHidden())
        chosen = std::find_if(plots.begin() + 1, plots.end(), [&](const PlotSpec& plot) {
            return plot.id != "failing" || all.front().id != "measured";
        });
    const PlotSpec& shown = chosen == plots.end() ? plots.front() : *chosen;
    tabs_->findChild<QPushButton*>(shown.id)->setChecked(true);
    extra_->showPlot(shown, {drawing_, pinned_, pinnedName_});
}

void PlotsCard::showTabs(const QStringList& ids, const QStringList& texts) {
    tabIds_ = ids;
    delete tabs_;
    tabs_ = newPanel(newRow({}, {.margins = {}, .spacing = 3}));
    for (qsizetype index = 0; index < ids.size(); ++index) {
        QPushButton* tab = newButton(ids[index], texts[index], "chip", [this, id = ids[index]] {
            chosenExtra_ = id;
            showExtra();
        });
        tab->setFont(fontOf(TextRole::Small));
        tab->setCheckable(true);
        tab->setAutoExclusive(true);
        tabs_->layout()->addWidget(tab);
    }
    qobject_cast<QBoxLayout*>(extra_->QWidget::layout())->addWidget(tabs_, 0, Qt::AlignTop | Qt::AlignRight);
    tabs_->setVisible(ids.size() > 1);
}

void PlotsCard::showMoment(const Moment& moment) {
    heat_->showMoment(moment);
    overlay_->showSpan(moment.report.span);
    if (std::exchange(followed_, moment.at) != moment.at && axis_->isNarrow() && drawing_)
        showLines();
}

void PlotsCard::showPinnedMoment(const Moment& moment) {
    if (pinned_)
        pinnedHeat_->showMoment(moment);
}

void PlotsCard::showPlayhead(double timeS) {
    overlay_->showPlayhead(timeS);
}

void PlotsCard::resizeEvent(QResizeEvent* /*event*/) {
    overlay_->setGeometry(rect() - layout()->contentsMargins());
    if (const bool hides = isLow() && !axis_->isNarrow(); hides != reads_->isHidden()) {
        reads_->setHidden(hides);
        shareHeight();
        if (drawing_)
            showLines();
    }
}

void PlotsCard::shareHeight() {
    const bool isShared = reads_->isHidden() || (pinnedHeat_ != nullptr && !pinnedHeat_->isHidden());
    qobject_cast<QBoxLayout*>(layout())->setStretchFactor(heat_, isShared ? comparedHeatShare : heatShare);
}

/// Three plots would then be too flat to read, so the second joins the third one's tabs.
bool PlotsCard::isLow() const {
    constexpr int leastHeightForThreePx = 370;
    return height() < leastHeightForThreePx;
}

} // namespace hotlab
