#pragma once

#include "model/results/moment.h"
#include "model/wording/tiles.h"
#include "views/drawing.h"
#include "views/intents.h"

#include <QPointer>
#include <QWidget>

class QBoxLayout;
class QScrollArea;

namespace hotlab {

class HintBar;
class KeyMapView;
class PictureTabs;
class PlotsCard;
class ShardKeysView;
class TileGroup;
class TileView;
class Transport;
class VerdictBanner;

/// All that shows a run, laid out: the verdict, the tiles, the plots, the transport and the cards beside them.
class RunView : public QWidget {
    Q_OBJECT

public:
    explicit RunView(Intents* intents);

    void showDrawing(const DrawingPtr& drawing);

    /// Of the drawing that was shown last.
    void showMoment(const Moment& moment);
    void showPlayhead(double timeS);
    void showHeadroom(const Tile& tile, const QString& sentence = {});
    /// The cards beside the plots.
    void setSideShown(bool shown);

    // These take ownership. A drawer or a side page starts hidden, and gets its room while the caller shows it.
    /// Left of the plots. The side cards give way where there is no room for both.
    void addDrawer(QWidget* drawer);
    /// Above the verdict.
    void addBanner(HintBar* hint);
    /// In place of the side cards.
    void addSidePage(QWidget* page);

    PictureTabs* pictures() const { return pictures_; }
    PlotsCard* plots() const;
    Transport* transport() const { return transport_; }

signals:
    void shown();

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* newSideCards();
    QWidget* adopt(QWidget* widget, QBoxLayout* box, int stretch);
    void arrange();
    void fitSideTiles();
    void updateHint();

    VerdictBanner* verdict_;
    TileGroup* tiles_;
    TileView* headroom_;
    PictureTabs* pictures_;
    Transport* transport_;
    KeyMapView* keyMap_;
    ShardKeysView* shardKeys_;
    TileGroup* sideTiles_;
    QWidget* sideCard_;
    QScrollArea* sideScroll_;
    QWidget* sideCards_;
    QWidget* sideColumn_;
    QBoxLayout* body_;
    QBoxLayout* side_;
    QPointer<HintBar> hint_; // it deletes itself when it is closed
    QWidget* drawer_ = nullptr;
    QWidget* sidePage_ = nullptr;
    bool sideWanted_ = true;
    DrawingPtr drawing_;
};

} // namespace hotlab
