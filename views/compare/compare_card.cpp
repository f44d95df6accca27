#include "views/compare/compare_card.h"

#include "views/panels/tile_views.h"
#include "views/style/cards.h"
#include "views/style/widgets.h"

#include <QBoxLayout>

namespace hotlab {
namespace {

constexpr int mostSettingsPx = 128;

QScrollArea* newTileList(TileGroup* tiles, const QString& objectName, const QString& accessibleName) {
    auto* list = new QWidget;
    auto* column = new QVBoxLayout(list);
    column->setContentsMargins(0, 0, 8, 0);
    column->setSpacing(0);
    column->addWidget(tiles);
    column->addStretch();
    QScrollArea* scroll = newScrollArea(list);
    identify(scroll, objectName, accessibleName);
    scroll->setFocusPolicy(Qt::TabFocus);
    return scroll;
}

} // namespace

CompareCard::CompareCard()
    : settings_(new TileGroup(TileView::Form::Line)),
      settingsScroll_(newTileList(settings_, "differingSettings", "Settings that differ")),
      when_(newSectionHeading("")), figures_(new TileGroup(TileView::Form::Line)) {
    identify(this, "compareCard", "The pinned run against this one");
    setLook(this, "card");
    when_->setObjectName("comparedAt");
    QPushButton* unpin = newButton("unpin", "Unpin", "link");
    connect(unpin, &QPushButton::clicked, this, &CompareCard::unpinAsked);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 6, 2, 7);
    column->setSpacing(4);
    column->addLayout(newTitleRow("Pinned → current", unpin));
    column->addWidget(newSectionHeading(settingsScroll_->accessibleName()));
    column->addWidget(settingsScroll_);
    column->addSpacing(6);
    column->addWidget(when_);
    column->addWidget(newTileList(figures_, "comparedFigures", "Figures of both runs"), 1);
}

void CompareCard::showSettings(const std::vector<Tile>& differences) {
    const std::vector<Tile> none{{"differs:none", "None yet", "", "change anything, or open a preset"}};
    settings_->showTiles(differences.empty() ? none : differences);
    settingsScroll_->setFixedHeight(std::min(settings_->layout()->sizeHint().height(), mostSettingsPx));
}

void CompareCard::showFigures(const QString& when, const std::vector<Tile>& figures) {
    when_->setText(when);
    figures_->showTiles(figures);
}

} // namespace hotlab
