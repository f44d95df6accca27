#pragma once

#include "model/wording/tiles.h"
#include "views/drawing.h"

#include <QWidget>

class QPushButton;

namespace hotlab {

class Intents;
class TileGroup;
class TileView;

/// The card with every figure that the three tiles leave out, and the choice of engine.
class MoreFigures : public QWidget {

public:
    explicit MoreFigures(Intents* intents);

    void showDrawing(const Drawing& drawing);
    /// Of that drawing.
    void showMoment(const Moment& moment);
    void showHeadroom(const Tile& tile, const QString& sentence = {});

private:
    void chooseEngine(Intents* intents);

    TileGroup* figures_;
    TileView* headroom_;
    QWidget* pricesHeading_;
    TileGroup* prices_;
    QPushButton* engine_;
    std::vector<Resize> resizes_;
};

} // namespace hotlab
