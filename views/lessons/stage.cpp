#include "views/lessons/stage.h"

#include "model/lesson/symptoms.h"
#include "views/panels/key_map_view.h"
#include "views/panels/tile_views.h"
#include "views/panels/verdict_banner.h"
#include "views/plots/plots_card.h"

#include <qcustomplot.h>

namespace hotlab {

Stage::Stage(Intents* intents, bool symptomsOnly)
    : symptomsOnly_(symptomsOnly), verdict_(new VerdictBanner(intents)), tiles_(new TileGroup(TileView::Form::Card)),
      plots_(new PlotsCard(intents)), keyMap_(new KeyMapView(intents)) {
    setObjectName("stage");
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(6);
    grid->addWidget(verdict_, 0, 0, 1, 2);
    grid->addWidget(tiles_, 1, 0, 1, 2);
    grid->addWidget(plots_, 2, 0);
    grid->addWidget(keyMap_, 2, 1);
    grid->setRowStretch(2, 1);
    grid->setColumnStretch(0, 1);
    keyMap_->setFixedWidth(190);
    keyMap_->hide();
    verdict_->setVisible(!symptomsOnly);
    tiles_->setVisible(!symptomsOnly);
}

void Stage::setRingShown(bool shown) {
    keyMap_->setVisible(shown && !symptomsOnly_);
}

void Stage::setMagnification(double pixelsPerPoint) {
    for (QCustomPlot* plot : findChildren<QCustomPlot*>()) {
        plot->setBufferDevicePixelRatio(pixelsPerPoint);
        plot->replot(QCustomPlot::rpQueuedReplot);
    }
}

void Stage::showDrawing(const DrawingPtr& drawing) {
    if (!symptomsOnly_) {
        verdict_->showDrawing(*drawing);
        plots_->showDrawing(drawing);
        return;
    }
    auto bare = std::make_shared<Drawing>();
    bare->run = unlabelledRun(*drawing->run);
    bare->series = symptomsIn(drawing->series);
    bare->stage = drawing->stage;
    bare->latency = drawing->latency;
    plots_->showDrawing(bare);
}

void Stage::showMoment(const Moment& moment) {
    plots_->showMoment(moment);
    if (symptomsOnly_)
        return;
    verdict_->showReport(moment.report);
    std::vector<Tile> tiles = mainTiles(moment);
    // Three fit whole. The plots below show the other two.
    std::erase_if(tiles, [](const Tile& tile) { return tile.id == "latency" || tile.id == "bystanders"; });
    tiles_->showTiles(tiles);
    keyMap_->showMoment(moment);
}

void Stage::showPlayhead(double timeS) {
    plots_->showPlayhead(timeS);
}

} // namespace hotlab
