#pragma once

#include "model/wording/tiles.h"

#include <QWidget>

class QBoxLayout;

namespace hotlab {

class PlainLabel;

/// Its object name is "tile:" and the tile's id; its parts are named label, value and detail.
class TileView : public QWidget {
public:
    /// A card has its detail beside its value, and a large one under it.
    enum class Form : std::uint8_t { Card, Large, Line };
    explicit TileView(Form form);
    void showTile(const Tile& tile);
    void setCompact(bool compact);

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
    /// For a low window.
    void setCompact(bool compact);

private:
    TileView::Form form_;
    QBoxLayout* box_;
    std::vector<TileView*> views_;
    bool isCompact_ = false;
};

} // namespace hotlab
