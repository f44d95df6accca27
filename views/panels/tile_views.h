#pragma once

#include "model/wording/tiles.h"

#include <QWidget>

class QBoxLayout;

namespace hotlab {

class PlainLabel;

/// Its object name is "tile:" and the tile's id; its parts are named label, value and detail.
class TileView : public QWidget {
public:
    enum class Form : std::uint8_t { Card, Large, Line };
    explicit TileView(Form form);
    void showTile(const Tile& tile);
    /// As wide as its words, so that in a narrow window a tile with long words gets the room that others leave.
    QSize sizeHint() const override;

private:
    Form form_;
    PlainLabel* label_;
    PlainLabel* value_;
    PlainLabel* detail_;
};

/// Cards side by side, or lines one under another.
class TileGroup : public QWidget {
public:
    explicit TileGroup(TileView::Form form);
    void showTiles(const std::vector<Tile>& tiles);
    /// A tile that its owner fills, and that stays after the group's own.
    void addLast(TileView* tile);

private:
    TileView::Form form_;
    QBoxLayout* box_;
    std::vector<TileView*> views_;
};

} // namespace hotlab
