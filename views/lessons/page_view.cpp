#include "views/lessons/page_view.h"

#include "views/panels/tile_views.h"
#include "views/panels/transport.h"
#include "views/style/layouts.h"
#include "views/style/prose.h"
#include "views/style/widgets.h"

#include <qcustomplot.h>

namespace hotlab {

std::optional<PageView::Parts> PageView::partsOf(const LessonWalk& walk, bool hasTransport) {
    if (walk.visibility() == Visibility::Nothing)
        return std::nullopt;
    if (walk.visibility() == Visibility::Symptoms)
        return Parts{.picture = {qt(pictures::plots)}, .figures = {}, .symptomsOnly = true};
    return Parts{pictureOn(walk.page(), walk.scenario()), tileFiguresOf(walk.page()), false, hasTransport, walk.span()};
}

PageView::PageView(Parts parts, Intents* intents)
    : parts_(std::move(parts)), tiles_(new TileGroup(TileView::Form::Large)),
      picture_(newPicture(parts_.picture, intents)) {
    setObjectName("pageView");
    QBoxLayout* inside = newColumn({{picture_, 1}}, {.margins = {3, 3, 3, 3}, .spacing = 0});
    if (const std::optional<Callout>& callout = parts_.picture.callout; callout && !pointsIntoPicture(parts_.picture)) {
        QLabel* words = newProse("callout", unbroken(qt(callout->text)), fontOf(TextRole::Verdict), "tinted");
        words->setAlignment(Qt::AlignCenter);
        words->setMargin(3);
        inside->insertWidget(0, words);
    }
    setLayout(newColumn({tiles_, {newPanel(inside, "card"), 1}}, {.margins = {}, .spacing = 6}));
    if (parts_.hasTransport) {
        transport_ = new Transport(intents);
        layout()->addWidget(transport_);
    }
    tiles_->showTiles(std::vector<Tile>(1)); // holds their room until the run is done
    tiles_->setVisible(!parts_.symptomsOnly);
}

void PageView::setMagnification(double pixelsPerPoint) {
    for (QCustomPlot* plot : findChildren<QCustomPlot*>()) {
        plot->setBufferDevicePixelRatio(std::max(1.0, pixelsPerPoint)); // Qt ignores a ratio below 1
        plot->setPlottingHint(QCP::phCacheLabels, false); // cached labels are pictures, ragged at a fractional scale
        plot->replot(QCustomPlot::rpQueuedReplot);
    }
}

void PageView::showDrawing(const DrawingPtr& drawing) {
    moment_.reset();
    picture_->showDrawing(parts_.symptomsOnly ? symptomsOf(*drawing) : drawing);
}

void PageView::showMoment(const Moment& moment) {
    moment_ = moment;
    picture_->showMoment(moment);
    if (parts_.symptomsOnly)
        return;
    std::vector<Tile> tiles =
        figureTiles(parts_.figures, Figures(moment.report), baseline_ ? &*baseline_ : nullptr, moment.settings);
    // On its way to the page's span the run has other figures than the text, and the tiles say so.
    if (parts_.span && (moment.timeS < parts_.span->fromS || moment.timeS > parts_.span->toS))
        for (Tile& tile : tiles)
            tile.detail = "just now, at " + formatDuration(moment.timeS);
    tiles_->showTiles(tiles);
}

void PageView::showPlayhead(double timeS) {
    picture_->showPlayhead(timeS);
    if (transport_ != nullptr)
        transport_->showPlayhead(timeS);
}

void PageView::showBaseline(const Backdrop& backdrop, std::optional<BaselineFigures> figures) {
    baseline_ = std::move(figures);
    picture_->showBackdrop(backdrop);
    if (moment_)
        showMoment(Moment(*moment_));
}

} // namespace hotlab
