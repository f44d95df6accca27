#pragma once

#include "model/results/moment.h"
#include "views/drawing.h"
#include "views/intents.h"

#include <QWidget>

class QBoxLayout;

namespace hotlab {

class MoreFigures;
class PictureTabs;
class PlainLabel;
class TileGroup;
class Transport;
class VerdictBanner;

/// All that shows a run, laid out: the verdict, the tiles, the pictures and the transport.
class RunView : public QWidget {
    Q_OBJECT

public:
    explicit RunView(Intents* intents);

    void showDrawing(const DrawingPtr& drawing);
    /// Of the drawing that was shown last.
    void showMoment(const Moment& moment);
    void showPlayhead(double timeS);
    /// For someone who has never seen the window. Empty takes it away.
    void showHint(const QString& hint);

    // These take ownership. A drawer or a side page starts hidden, and gets its room while the caller shows it.
    /// Left of the pictures.
    void addDrawer(QWidget* drawer);
    /// Right of them, above any more figures.
    void addSidePage(QWidget* page);

    PictureTabs* pictures() const { return pictures_; }
    Transport* transport() const { return transport_; }
    MoreFigures* moreFigures() const { return more_; }

signals:
    void moreFiguresShown();
    /// A side page was opened, and has no room while the drawer is open.
    void drawerCrowdedOut();

protected:
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* newMoreCard();
    void arrange();
    void updateHint();

    VerdictBanner* verdict_;
    TileGroup* tiles_;
    PlainLabel* span_;
    QWidget* moreCard_;
    PictureTabs* pictures_;
    Transport* transport_;
    MoreFigures* more_;
    QBoxLayout* side_;
    QWidget* sideColumn_;
    QBoxLayout* body_;
    QWidget* drawer_ = nullptr;
    QWidget* sidePage_ = nullptr;

    bool isCrowded_ = false;
    QString hint_;
    bool wasOverloaded_ = false; // since the hint was first shown
    DrawingPtr drawing_;
    std::optional<Moment> moment_;
};

} // namespace hotlab
