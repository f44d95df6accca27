#include "views/compare/compare_card.h"

#include "views/panels/tile_views.h"
#include "views/style/cards.h"
#include "views/style/layouts.h"
#include "views/style/widgets.h"

namespace hotlab {
namespace {

constexpr int maxSettingsPx = 128;

QScrollArea* newTileList(TileGroup* tiles, const QString& objectName, const QString& accessibleName) {
    return newReadingArea(objectName, accessibleName,
                          newColumn({tiles, SpareSpace{}}, {.margins = {0, 0, 8, 0}, .spacing = 0}));
}

} // namespace

CompareCard::CompareCard(const std::function<void()>& unpin)
    : settings_(new TileGroup(TileView::Form::Line)),
      settingsScroll_(newTileList(settings_, "differingSettings", "Settings that differ")),
      when_(newSectionHeading("")), figures_(new TileGroup(TileView::Form::Line)) {
    identify(this, "compareCard", "The pinned run against this one");
    setLook(this, "card");
    when_->setObjectName("comparedAt");
    setLayout(newColumn({newTitleRow("Pinned → current", newButton("unpin", "Unpin", "link", unpin)),
                         newSectionHeading(settingsScroll_->accessibleName()),
                         settingsScroll_,
                         FixedSpace{6},
                         when_,
                         {newTileList(figures_, "comparedFigures", "Figures of both runs"), 1}},
                        {.margins = {12, 6, 2, 7}, .spacing = 4}));
}

void CompareCard::showSettings(const std::vector<Tile>& differences) {
    const std::vector<Tile> none{{"differs:none", "None yet", "", "change anything, or open a preset"}};
    settings_->showTiles(differences.empty() ? none : differences);
    settingsScroll_->setFixedHeight(std::min(settings_->layout()->sizeHint().height(), maxSettingsPx));
}

void CompareCard::showFigures(const QString& when, const std::vector<Tile>& figures) {
    when_->setText(when);
    figures_->showTiles(figures);
}

} // namespace hotlab
