#include "views/plots/plots_card.h"

#include "views/plots/heat_plot.h"
#include "views/plots/line_plot.h"
#include "views/plots/playhead_overlay.h"
#include "views/style/widgets.h"

#include <QBoxLayout>

namespace hotlab {

PlotsCard::PlotsCard(Intents* intents)
    : axis_(new TimeAxis), heat_(new HeatPlot(axis_, intents)), symptom_(new LinePlot(axis_, intents, 36)),
      reads_(new LinePlot(axis_, intents)), extra_(new LinePlot(axis_, intents)),
      latency_(new LinePlot(axis_, intents)), overlay_(new PlayheadOverlay(axis_, heat_, this)) {
    axis_->setParent(this);
    identify(this, "plots", "Plots over time");
    setLook(this, "card");
    symptom_->setObjectName("symptomPlot");
    reads_->setObjectName("readsPlot");
    extra_->setObjectName("extraPlot");
    latency_->setObjectName("latencyPlot");
    latency_->setTimeLabels(true);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(3, 3, 3, 3);
    column->setSpacing(0);
    // Each gets its title and labels, then a share of the rest.
    const std::initializer_list<std::pair<TimePlot*, int>> shares{
        {heat_, 56}, {symptom_, 19}, {reads_, 16}, {extra_, 16}, {latency_, 20}};
    for (const auto& [plot, share] : shares) {
        plot->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        plot->setMinimumSize(360, plot->axisRect()->margins().top() + plot->axisRect()->margins().bottom() + 24);
        column->addWidget(plot, share);
    }
    auto* aboveExtra = new QVBoxLayout(extra_);
    aboveExtra->setContentsMargins(0, 2, 8, 0);
    extra_->hide();
    overlay_->raise();
}

void PlotsCard::showDrawing(const DrawingPtr& drawing) {
    drawing_ = drawing;
    axis_->setDuration(drawing->scenario().start.durationS);
    heat_->showDrawing(drawing);
    symptom_->showPlot(drawing, symptomPlot(*drawing));
    reads_->showPlot(drawing, readsPlot(*drawing));
    latency_->showPlot(drawing, latencyPlot(*drawing));
    showExtra();
    overlay_->showDrawing(*drawing);
}

void PlotsCard::showExtra() {
    const std::vector<PlotSpec> plots = extraPlots(*drawing_);
    QStringList ids;
    QStringList texts;
    for (const PlotSpec& plot : plots) {
        ids.push_back(plot.id);
        texts.push_back(plot.tab);
    }
    if (ids != tabIds_)
        showTabs(ids, texts);
    extra_->setVisible(!plots.empty());
    if (plots.empty()) {
        extra_->showPlot(nullptr, {}); // lets go of the old run
        return;
    }
    const PlotSpec& shown = plots[static_cast<std::size_t>(std::max<qsizetype>(ids.indexOf(chosenExtra_), 0))];
    tabs_->findChild<QPushButton*>(shown.id)->setChecked(true);
    extra_->showPlot(drawing_, shown);
}

void PlotsCard::showTabs(const QStringList& ids, const QStringList& texts) {
    tabIds_ = ids;
    delete tabs_;
    tabs_ = new QWidget;
    auto* row = new QHBoxLayout(tabs_);
    row->setContentsMargins({});
    row->setSpacing(3);
    for (qsizetype index = 0; index < ids.size(); ++index) {
        QPushButton* tab = newButton(ids[index], texts[index], "chip");
        tab->setFont(fontOf(TextRole::Small));
        tab->setCheckable(true);
        tab->setAutoExclusive(true);
        row->addWidget(tab);
        connect(tab, &QPushButton::clicked, this, [this, id = ids[index]] {
            chosenExtra_ = id;
            showExtra();
        });
    }
    qobject_cast<QBoxLayout*>(extra_->QWidget::layout())->addWidget(tabs_, 0, Qt::AlignTop | Qt::AlignRight);
    tabs_->setVisible(ids.size() > 1);
}

void PlotsCard::showMoment(const Moment& moment) {
    heat_->showMoment(moment);
}

void PlotsCard::showPlayhead(double timeS) {
    overlay_->showPlayhead(timeS);
}

void PlotsCard::resizeEvent(QResizeEvent* /*event*/) {
    overlay_->setGeometry(rect() - layout()->contentsMargins());
}

} // namespace hotlab
