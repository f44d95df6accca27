#include "views/run_view.h"

#include "model/wording/judgement_words.h"
#include "model/wording/readings.h"
#include "views/panels/detail_card.h"
#include "views/panels/more_figures.h"
#include "views/panels/tile_views.h"
#include "views/panels/transport.h"
#include "views/panels/verdict_banner.h"
#include "views/pictures/picture_tabs.h"
#include "views/style/layouts.h"
#include "views/style/widgets.h"

#include <QEvent>

namespace hotlab {
namespace {

bool isShown(const QWidget* widget) {
    return widget != nullptr && !widget->isHidden();
}

} // namespace

RunView::RunView(Intents* intents)
    : verdict_(new VerdictBanner(intents)), tiles_(new TileGroup(TileView::Form::Card)),
      span_(newPlainLabel("span", "", TextRole::Caption, "muted")), moreCard_(newMoreCard()),
      pictures_(new PictureTabs(intents)), transport_(new Transport(intents)), more_(new MoreFigures(intents)),
      side_(newColumn({{more_, 1}}, {.margins = {}})), sideColumn_(newPanel(side_)),
      body_(newRow({{pictures_, 1}, sideColumn_})) {
    setLayout(newColumn({verdict_, newRow({{tiles_, 1}, moreCard_}), {body_, 1}, transport_}, {.margins = {}}));
    // What comes and goes must not resize the window.
    pictures_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    sideColumn_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    setMinimumSize(480, 420);

    more_->hide();
    more_->installEventFilter(this);
    connect(pictures_->details(), &DetailCard::hintClosed, this, [this] { showHint({}); });
    transport_->addEditModes();
    tiles_->showTiles(std::vector<Tile>(3)); // holds their room until the first run is done
    arrange();
}

/// The button for more figures, over the span that all the figures cover.
QWidget* RunView::newMoreCard() {
    QPushButton* button = newButton("moreFigures", "More figures", "link", [this] {
        const bool opens = !more_->isVisible();
        more_->hide();
        more_->setVisible(opens);
    });
    span_->setAlignment(Qt::AlignCenter);
    QBoxLayout* column =
        newColumn({SpareSpace{}, button, span_, SpareSpace{}}, {.margins = {2, 2, 2, 2}, .spacing = 0});
    column->setAlignment(button, Qt::AlignHCenter);
    return newPanel(column, "card");
}

void RunView::addDrawer(QWidget* drawer) {
    drawer_ = drawer;
    drawer->hide();
    body_->insertWidget(0, drawer);
    drawer->installEventFilter(this);
}

void RunView::addSidePage(QWidget* page) {
    sidePage_ = page;
    page->hide();
    side_->insertWidget(0, page, 1);
    page->installEventFilter(this);
}

void RunView::showHint(const QString& hint) {
    hint_ = hint;
    updateHint();
}

/// Once an overload has been cured, the hint has done its work and gives way to the next step.
void RunView::updateHint() {
    QString hint = hint_;
    if (!hint.isEmpty() && drawing_) {
        // A limit on a whole table or an index fails requests while every shard has room.
        const auto fails = [](const Incident& incident) { return incident.failedShare > 0; };
        const bool isOverloaded =
            std::ranges::max(drawing_->series.shards.loads) > 1 || std::ranges::any_of(drawing_->incidents, fails);
        wasOverloaded_ = wasOverloaded_ || isOverloaded;
        const bool isCuredNow =
            moment_ && moment_->before && moment_->report.verdict.isWell() && !moment_->before->verdict.isWell();
        hint =
            (wasOverloaded_ && !isOverloaded) || isCuredNow ? "Nothing is overloaded now. The lesson shows why." : hint;
    }
    pictures_->details()->showHint(hint);
}

bool RunView::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent)
        arrange();
    if (event->type() == QEvent::ShowToParent && watched != drawer_ && isCrowded_)
        emit drawerCrowdedOut();
    if (watched == more_ && event->type() == QEvent::Show) {
        if (moment_)
            more_->showMoment(*moment_);
        emit moreFiguresShown();
    }
    return QWidget::eventFilter(watched, event);
}

/// The side column gives way to the drawer where the two would leave the pictures no room.
void RunView::arrange() {
    constexpr int minPicturesPx = 330;
    constexpr int lowHeightPx = 560;
    const int sidePx = std::clamp(width() / 4 + 30, 260, 310);
    const bool hasSide = isShown(more_) || isShown(sidePage_);
    isCrowded_ = isShown(drawer_) && width() - drawer_->maximumWidth() - sidePx < minPicturesPx;
    sideColumn_->setFixedWidth(sidePx);
    sideColumn_->setVisible(hasSide && !isCrowded_);

    const bool isLow = height() < lowHeightPx;
    tiles_->setCompact(isLow);
    moreCard_->setFixedWidth(width() < 800 ? 104 : 140);
    layout()->setSpacing(isLow ? 5 : 8);
}

void RunView::showDrawing(const DrawingPtr& drawing) {
    if (std::exchange(drawing_, drawing) != drawing)
        moment_.reset();
    verdict_->showDrawing(drawing);
    more_->showDrawing(*drawing);
    pictures_->showDrawing(drawing);
    updateHint();
}

void RunView::showMoment(const Moment& moment) {
    moment_ = moment;
    verdict_->showMoment(moment);
    tiles_->showTiles(mainTiles(moment));
    span_->setText(qt(spanLabel(moment)));
    span_->setToolTip(qt("The verdict, the tiles and the labels cover the run from " +
                         clockText(moment.report.span.fromS, true) + " to " + clockText(moment.report.span.toS, true)));
    pictures_->showMoment(moment);
    if (!hint_.isEmpty())
        updateHint();
    if (isShown(more_))
        more_->showMoment(moment);
}

void RunView::showPlayhead(double timeS) {
    pictures_->showPlayhead(timeS);
    transport_->showPlayhead(timeS);
}

void RunView::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

} // namespace hotlab
