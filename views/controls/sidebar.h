#pragma once

#include "model/results/moment.h"
#include "model/wording/no_effect.h"
#include "views/intents.h"

#include <QWidget>

class QPushButton;
class QScrollArea;

namespace hotlab {

class MainControls;
class MoreSettings;

/// The card with all the controls.
class Sidebar : public QWidget {
public:
    explicit Sidebar(Intents* intents);

    void startWith(const Scenario& scenario);
    /// The controls show the values that govern the focus's time.
    void showScenario(const Scenario& scenario, const Focus& focus);
    void showMoment(const Moment& moment);

    /// In a wide window, where longer names of keys can have their room.
    void setRoomy(bool roomy);
    void setMoreOpen(bool open);
    bool isMoreOpen() const { return moreOpen_; }
    /// The card with the other settings. The window finds it a place, so that the main controls stay in sight.
    QWidget* drawer() const { return drawer_; }

protected:
    bool event(QEvent* event) override;

private:
    QWidget* newDrawer();

    void showAgain();

    Intents* intents_;
    QScrollArea* scroll_;
    MainControls* main_;
    QPushButton* moreButton_;
    QWidget* drawer_;
    bool moreOpen_ = false;
    MoreSettings* more_ = nullptr; // made when it is first opened, which keeps the start quick

    Scenario scenario_;
    Settings settings_;
    IdleSettings idle_;
    Subscripts followed_;
};

} // namespace hotlab
