#include "views/panels/tile_views.h"

#include "views/style/glossary.h"
#include "views/style/widgets.h"

#include <QBoxLayout>

namespace hotlab {

TileView::TileView(Form form)
    : form_(form),
      label_(form == Form::Line ? new PlainLabel(TextRole::Body) : new PlainLabel(TextRole::Small, "muted")),
      value_(new PlainLabel(form == Form::Line ? TextRole::Title : TextRole::Figure)),
      detail_(new PlainLabel(TextRole::Small, "muted")) {
    label_->setObjectName("label");
    value_->setObjectName("value");
    detail_->setObjectName("detail");
    auto* column = new QVBoxLayout(this);
    column->setSpacing(0);
    if (form == Form::Large) {
        label_->setFont(fontOf(TextRole::Body));
        label_->setLines(1);
    }
    if (form != Form::Line) {
        setLook(this, "card");
        column->setContentsMargins(11, 7, 4, 7);
        column->addWidget(label_);
        column->addWidget(value_);
    } else {
        column->setContentsMargins({});
        value_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        auto* row = new QHBoxLayout;
        row->addWidget(label_, 1);
        row->addWidget(value_);
        column->addLayout(row);
    }
    column->addWidget(detail_);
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
    if (form_ == Form::Line)
        value_->setFixedWidth(value_->fontMetrics().horizontalAdvance(value_->text()) + 4);
}

QSize TileView::sizeHint() const {
    const QMargins margins = layout()->contentsMargins();
    int textPx = 0;
    for (const QLabel* part : {label_, value_, detail_})
        textPx = std::max(textPx, part->fontMetrics().horizontalAdvance(part->text()) + 1);
    return {margins.left() + textPx + margins.right(), QWidget::sizeHint().height()};
}

TileGroup::TileGroup(TileView::Form form)
    : form_(form),
      box_(new QBoxLayout(form == TileView::Form::Line ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight, this)) {
    box_->setContentsMargins({});
    box_->setSpacing(form == TileView::Form::Line ? 4 : 8);
}

void TileGroup::addLast(TileView* tile) {
    box_->addWidget(tile);
}

void TileGroup::showTiles(const std::vector<Tile>& tiles) {
    while (views_.size() < tiles.size()) {
        views_.push_back(new TileView(form_));
        // A layout ignores the size hint of a widget that has a stretch, so cards get none.
        box_->insertWidget(static_cast<int>(views_.size()) - 1, views_.back(), form_ == TileView::Form::Card ? 0 : 1);
    }
    for (; views_.size() > tiles.size(); views_.pop_back())
        delete views_.back();
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        views_[index]->showTile(tiles[index]);
        views_[index]->show();
        if (form_ == TileView::Form::Large) // a page's tiles keep their labels, so they can share the room by those
            box_->setStretch(static_cast<int>(index),
                             std::max(widthOf(qt(tiles[index].label), TextRole::Body), 150) + 20);
    }
}

} // namespace hotlab
