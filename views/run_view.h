#pragma once

#include "model/analysis/moment.h"
#include "views/drawing.h"
#include "views/intents.h"

#include <QWidget>

class QScrollArea;

namespace hotlab {

class KeyMapView;
class PlotsCard;
class ShardKeysView;
class TileGroup;
class Transport;
class VerdictBanner;

/// All that shows a run, laid out: the verdict, the tiles, the plots, the transport and the cards beside them.
class RunView : public QWidget {
public:
    explicit RunView(Intents* intents);

    void showDrawing(const DrawingPtr& drawing);
    /// Of the drawing that was shown last.
    void showMoment(const Moment& moment);
    void showPlayhead(double timeS);
    /// The cards beside the plots.
    void setSideShown(bool shown) { sideColumn_->setVisible(shown); }

    PlotsCard* plots() const { return plots_; }
    Transport* transport() const { return transport_; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* newSideColumn();
    void fitSideTiles();

    VerdictBanner* verdict_;
    TileGroup* tiles_;
    PlotsCard* plots_;
    Transport* transport_;
    KeyMapView* keyMap_;
    ShardKeysView* shardKeys_;
    TileGroup* sideTiles_;
    QWidget* sideCard_;
    QScrollArea* sideScroll_;
    QWidget* sideColumn_;
    DrawingPtr drawing_;
};

} // namespace hotlab
