#pragma once

#include "model/results/moment.h"
#include "model/wording/no_effect.h"
#include "views/intents.h"

#include <QWidget>

class QButtonGroup;
class QPushButton;
class QScrollArea;

namespace hotlab {

class MainControls;
class MoreSettings;

/// The card with all the controls, and the edit mode under them.
class Sidebar : public QWidget {
public:
    explicit Sidebar(Intents* intents);

    void startWith(const Scenario& scenario);
    /// The controls show the values that govern the focus's time.
    void showScenario(const Scenario& scenario, const Focus& focus);
    void showMoment(const Moment& moment);
    void showEditMode(EditMode mode);
    void setMoreOpen(bool open);
    bool isMoreOpen() const { return moreOpen_; }
    /// The card with the other settings. The window finds it a place, so that the main controls stay in sight.
    QWidget* drawer() const { return drawer_; }

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* newDrawer();
    QLayout* newEditModes();
    void showAgain();
    void shareHeight();

    Intents* intents_;
    QScrollArea* scroll_;
    MainControls* main_;
    QPushButton* moreButton_;
    QWidget* drawer_;
    bool moreOpen_ = false;
    MoreSettings* more_ = nullptr; // made when it is first opened, which keeps the start quick
    QButtonGroup* modes_;
    Scenario scenario_;
    Settings settings_;
    IdleSettings idle_;
    Subscripts followed_;
};

} // namespace hotlab
