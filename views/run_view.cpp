#include "views/run_view.h"

#include "views/panels/key_map_view.h"
#include "views/panels/shard_keys_view.h"
#include "views/panels/tile_views.h"
#include "views/panels/transport.h"
#include "views/panels/verdict_banner.h"
#include "views/plots/plots_card.h"
#include "views/style/widgets.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace hotlab {

RunView::RunView(Intents* intents)
    : verdict_(new VerdictBanner), tiles_(new TileGroup(TileView::Form::Card)), plots_(new PlotsCard(intents)),
      transport_(new Transport(intents)), keyMap_(new KeyMapView(intents)), shardKeys_(new ShardKeysView),
      sideTiles_(new TileGroup(TileView::Form::Line)), sideCard_(new QWidget), sideScroll_(new QScrollArea),
      sideColumn_(newSideColumn()) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(8);
    grid->addWidget(verdict_, 0, 0, 1, 2);
    grid->addWidget(tiles_, 1, 0, 1, 2);
    grid->addWidget(plots_, 2, 0);
    grid->addWidget(transport_, 3, 0);
    grid->addWidget(sideColumn_, 2, 1, 2, 1);
    grid->setRowStretch(2, 1);
    grid->setColumnStretch(0, 1);
    tiles_->showTiles(std::vector<Tile>(5)); // holds their room until the first run is done
}

QWidget* RunView::newSideColumn() {
    identify(sideCard_, "sideTiles", "Prices and side effects");
    setLook(sideCard_, "card");
    auto* title = new PlainLabel(TextRole::Title);
    title->setText(sideCard_->accessibleName());
    sideTiles_->layout()->setContentsMargins(0, 0, 8, 0);
    sideScroll_->setWidget(sideTiles_);
    sideScroll_->setWidgetResizable(true);
    sideScroll_->setFrameShape(QFrame::NoFrame);
    sideScroll_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* card = new QVBoxLayout(sideCard_);
    card->setContentsMargins(12, 8, 2, 7);
    card->setSpacing(4);
    card->addWidget(title);
    card->addWidget(sideScroll_);

    auto* side = new QWidget;
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->setSpacing(8);
    column->addWidget(keyMap_, 6);
    column->addWidget(shardKeys_, 5);
    column->addWidget(sideCard_);
    sideCard_->hide();
    // Its cards come and go, which must not resize the window.
    side->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    return side;
}

void RunView::showDrawing(const DrawingPtr& drawing) {
    drawing_ = drawing;
    plots_->showDrawing(drawing);
}

void RunView::showMoment(const Moment& moment) {
    verdict_->showVerdict(moment.report.verdict);
    tiles_->showTiles(mainTiles(moment));
    plots_->showMoment(moment);
    keyMap_->showMoment(moment);
    shardKeys_->showMoment(moment);
    const std::vector<Tile> side = sideTiles(moment, drawing_->series.resizes);
    sideTiles_->showTiles(side);
    sideCard_->setVisible(!side.empty());
    fitSideTiles();
}

void RunView::fitSideTiles() {
    const int room = sideColumn_->height() - keyMap_->minimumHeight() - shardKeys_->minimumHeight() - 54;
    sideScroll_->setFixedHeight(std::min(sideTiles_->layout()->sizeHint().height(), std::max(room, 34)));
}

void RunView::showPlayhead(double timeS) {
    plots_->showPlayhead(timeS);
    transport_->showPlayhead(timeS);
}

void RunView::resizeEvent(QResizeEvent* /*event*/) {
    sideColumn_->setFixedWidth(std::clamp(width() / 4 + 30, 240, 310));
    fitSideTiles();
}

} // namespace hotlab
