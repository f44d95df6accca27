#include "views/run_view.h"

#include "model/lesson/evidence.h"
#include "views/panels/hint_bar.h"
#include "views/panels/key_map_view.h"
#include "views/panels/shard_keys_view.h"
#include "views/panels/tile_views.h"
#include "views/panels/transport.h"
#include "views/panels/verdict_banner.h"
#include "views/pictures/picture_tabs.h"
#include "views/plots/plots_card.h"
#include "views/style/cards.h"
#include "views/style/glossary.h"
#include "views/style/widgets.h"

#include <QBoxLayout>
#include <QEvent>

namespace hotlab {
namespace {

constexpr int leastMiddlePx = 600;

bool isShown(const QWidget* widget) {
    return widget != nullptr && !widget->isHidden();
}

} // namespace

RunView::RunView(Intents* intents)
    : verdict_(new VerdictBanner(intents)), tiles_(new TileGroup(TileView::Form::Card)),
      headroom_(new TileView(TileView::Form::Card)), pictures_(new PictureTabs(intents)),
      transport_(new Transport(intents)), keyMap_(new KeyMapView(intents)), shardKeys_(new ShardKeysView),
      sideTiles_(new TileGroup(TileView::Form::Line)), sideCard_(new QWidget), sideScroll_(newScrollArea(sideTiles_)),
      sideCards_(newSideCards()), sideColumn_(new QWidget), body_(new QHBoxLayout),
      side_(new QVBoxLayout(sideColumn_)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(8);
    column->addWidget(verdict_);
    tiles_->addLast(headroom_);
    column->addWidget(tiles_);
    column->addLayout(body_, 1);
    auto* middle = new QVBoxLayout;
    body_->addLayout(middle, 1);
    body_->addWidget(sideColumn_);
    middle->addWidget(pictures_, 1);
    middle->addWidget(transport_);
    side_->setContentsMargins({});
    side_->addWidget(sideCards_);
    // Its cards come and go, which must not resize the window.
    sideColumn_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    setLook(keyMap_, "card");
    connect(pictures_, &PictureTabs::changed, this, &RunView::arrange);
    tiles_->showTiles(std::vector<Tile>(5)); // holds their room until the first run is done
}

QWidget* RunView::newSideCards() {
    identify(sideCard_, "sideTiles", "Prices and side effects");
    setLook(sideCard_, "card");
    auto* title = new PlainLabel(TextRole::Title);
    title->setText(sideCard_->accessibleName());
    sideTiles_->layout()->setContentsMargins(0, 0, 8, 0);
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
    return side;
}

QWidget* RunView::adopt(QWidget* widget, QBoxLayout* box, int stretch) {
    widget->hide();
    box->insertWidget(0, widget, stretch);
    widget->installEventFilter(this);
    return widget;
}

void RunView::addDrawer(QWidget* drawer) {
    drawer_ = adopt(drawer, body_, 0);
}

void RunView::addBanner(HintBar* hint) {
    hint_ = hint;
    qobject_cast<QBoxLayout*>(layout())->insertWidget(0, hint);
    updateHint();
}

void RunView::updateHint() {
    if (!hint_ || !drawing_)
        return;
    // A limit on a whole table or an index fails requests while every shard has room.
    const Series& series = drawing_->series;
    const auto fails = [](const Incident& incident) { return incident.failedShare > 0; };
    hint_->showOverloaded(std::ranges::max(series.shards.loads) > 1 || std::ranges::any_of(drawing_->incidents, fails));
}

PlotsCard* RunView::plots() const {
    return pictures_->plots();
}

void RunView::addSidePage(QWidget* page) {
    sidePage_ = adopt(page, side_, 1);
}

void RunView::setSideShown(bool shown) {
    sideWanted_ = shown;
    arrange();
}

bool RunView::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent)
        arrange();
    return QWidget::eventFilter(watched, event);
}

void RunView::arrange() {
    const int sidePx = std::clamp(width() / 4 + 30, 240, 310);
    const bool crowded = isShown(drawer_) && width() - drawer_->maximumWidth() - sidePx < leastMiddlePx;
    const bool needsTheWidth = pictures_->chosen() == qt(pictures::flow) || pictures_->chosen() == qt(pictures::ring);
    sideColumn_->setFixedWidth(sidePx);
    sideColumn_->setVisible(sideWanted_ && !crowded && !needsTheWidth);
    sideCards_->setVisible(!isShown(sidePage_));
}

void RunView::showDrawing(const DrawingPtr& drawing) {
    drawing_ = drawing;
    verdict_->showDrawing(*drawing);
    pictures_->showDrawing(drawing);
    updateHint();
}

void RunView::showMoment(const Moment& moment) {
    verdict_->showReport(moment.report);
    tiles_->showTiles(mainTiles(moment));
    pictures_->showMoment(moment);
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
    pictures_->showPlayhead(timeS);
    transport_->showPlayhead(timeS);
}

void RunView::showHeadroom(const Tile& tile, const QString& sentence) {
    headroom_->showTile(tile);
    headroom_->setToolTip(glossaryTip(qt(tile.label), sentence));
}

void RunView::showEvent(QShowEvent* /*event*/) {
    emit shown();
}

void RunView::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
    fitSideTiles();
}

} // namespace hotlab
