#include "views/panels/tile_views.h"

#include "views/style/glossary.h"
#include "views/style/layouts.h"
#include "views/style/widgets.h"

namespace hotlab {

TileView::TileView(Form form)
    : form_(form), label_(newPlainLabel("label", "", TextRole::Body, form == Form::Line ? "" : "muted")),
      value_(newPlainLabel("value", "", form == Form::Line ? TextRole::Title : TextRole::Figure)),
      detail_(newPlainLabel("detail", "", form == Form::Card ? TextRole::Body : TextRole::Small, "muted")) {
    if (form == Form::Line) {
        value_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        setLayout(newColumn({newRow({{label_, 1}, value_}, {.spacing = 4}), detail_}, {.margins = {}, .spacing = 0}));
        return;
    }
    setLayout(form == Form::Card ? newColumn({label_, newRow({value_, detail_}, {.spacing = 4})}, {.spacing = 0})
                                 : newColumn({label_, value_, detail_}, {.spacing = 0}));
    setLook(this, "card");
    setCompact(false);
}

void TileView::setCompact(bool compact) {
    layout()->setContentsMargins(compact ? 8 : 11, compact ? 2 : 7, 2, compact ? 1 : 6);
    for (PlainLabel* part : {label_, detail_})
        if (form_ == Form::Card)
            part->setFont(fontOf(compact ? TextRole::Caption : TextRole::Body));
}

void TileView::showTile(const Tile& tile) {
    setObjectName("tile:" + qt(tile.id));
    if (label_->text() != qt(tile.label))
        setToolTip(glossaryTip(qt(tile.label)));
    setAccessibleName(qt(tile.label));
    setAccessibleDescription((qt(tile.value) + " " + qt(tile.detail)).trimmed());
    label_->setText(qt(tile.label));
    value_->setText(qt(tile.value));
    detail_->setText(qt(tile.detail));
    setLook(value_, tile.alarming ? "hot" : "");
    if (form_ != Form::Large)
        value_->setFixedWidth(
            std::max(value_->fontMetrics().horizontalAdvance(value_->text()) + 4, form_ == Form::Card ? 40 : 0));
    if (form_ == Form::Line)
        detail_->setVisible(!tile.detail.empty());
}

TileGroup::TileGroup(TileView::Form form)
    : form_(form),
      box_(new QBoxLayout(form == TileView::Form::Line ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight, this)) {
    box_->setContentsMargins({});
    box_->setSpacing(form == TileView::Form::Line ? 4 : 8);
}

void TileGroup::setCompact(bool compact) {
    isCompact_ = compact;
    for (TileView* view : views_)
        view->setCompact(compact);
}

void TileGroup::showTiles(const std::vector<Tile>& tiles) {
    while (views_.size() < tiles.size()) {
        views_.push_back(new TileView(form_));
        if (isCompact_)
            views_.back()->setCompact(true);
        box_->addWidget(views_.back(), form_ == TileView::Form::Line ? 0 : 1);
    }
    for (; views_.size() > tiles.size(); views_.pop_back())
        delete views_.back();
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        views_[index]->showTile(tiles[index]);
        views_[index]->show();
        if (form_ != TileView::Form::Line) // labels stay while figures change, so the room is shared by those
            box_->setStretch(static_cast<int>(index),
                             std::max(widthOf(qt(tiles[index].label), TextRole::Body), 150) + 20);
    }
}

} // namespace hotlab
