#include "views/panels/more_figures.h"

#include "views/intents.h"
#include "views/panels/tile_views.h"
#include "views/style/cards.h"
#include "views/style/glossary.h"
#include "views/style/layouts.h"
#include "views/style/widgets.h"

#include <QMenu>

namespace hotlab {

MoreFigures::MoreFigures(Intents* intents)
    : figures_(new TileGroup(TileView::Form::Line)), headroom_(new TileView(TileView::Form::Line)),
      pricesHeading_(newSectionHeading("Prices and side effects")), prices_(new TileGroup(TileView::Form::Line)),
      engine_(newButton("engine", "", "link", [this, intents] { chooseEngine(intents); })) {
    identify(this, "moreFiguresCard", "More figures");
    setLook(this, "card");
    identify(prices_, "sideTiles", "Prices and side effects");
    QLayout* title = newTitleRow(accessibleName(), newButton("closeFigures", "Close", "link", [this] { hide(); }));
    QLayout* lines = newColumn({figures_, headroom_, FixedSpace{8}, pricesHeading_, prices_, SpareSpace{}},
                               {.margins = {0, 0, 10, 0}, .spacing = 4});
    setLayout(newColumn({title, {newReadingArea("figureList", "More figures", lines), 1}, engine_},
                        {.margins = {12, 6, 2, 7}}));
}

void MoreFigures::showDrawing(const Drawing& drawing) {
    resizes_ = drawing.series.resizes;
    const bool awaitsEvents = !drawing.isJudged();
    const QString name = qt(nameOf(drawing.run->engine));
    const QString text = "Engine: " + name + (awaitsEvents ? "…" : "");
    if (engine_->text() == text)
        return;
    engine_->setText(text);
    engine_->setAccessibleName(text);
    engine_->setToolTip(glossaryTip(
        name + " engine", awaitsEvents ? "The events engine has yet to have its turn. Click to choose the engine."
                                       : "Click to choose the engine."));
}

void MoreFigures::showMoment(const Moment& moment) {
    figures_->showTiles(moreTiles(moment));
    const std::vector<Tile> prices = sideTiles(moment, resizes_);
    prices_->showTiles(prices);
    pricesHeading_->setVisible(!prices.empty());
}

void MoreFigures::showHeadroom(const Tile& tile, const QString& sentence) {
    headroom_->showTile(tile);
    headroom_->setToolTip(glossaryTip(qt(tile.label), sentence));
}

void MoreFigures::chooseEngine(Intents* intents) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const auto& [engine, name, text] :
         {std::tuple{EngineChoice::Auto, "engine:auto", "Auto: fluid, checked by events"},
          std::tuple{EngineChoice::Fluid, "engine:fluid", "Fluid: works with rates, and is fast"},
          std::tuple{EngineChoice::Events, "engine:events", "Events: follows single requests, and is slower"}}) {
        QAction* action =
            menu->addAction(text, intents, [intents, chosen = engine] { emit intents->chooseEngine(chosen); });
        action->setObjectName(name);
        action->setCheckable(true);
        action->setChecked(engine == intents->engine);
    }
    menu->popup(engine_->mapToGlobal(engine_->rect().bottomLeft()));
}

} // namespace hotlab
