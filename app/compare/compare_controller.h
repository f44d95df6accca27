#pragma once

#include "app/jobs/background.h"
#include "views/drawing.h"

class QAction;

namespace hotlab {

class CompareCard;
class Lab;
class PlotsCard;
class RunView;
class Toolbar;

/// Pins a run, and shows every later one against it. The pin outlives opening another scenario.
class CompareController : public QObject {
public:
    CompareController(Lab* lab, Toolbar* toolbar, RunView* runView);

    /// Null unpins.
    void pin(const DrawingPtr& drawing);
    bool isBusy() const { return comparisons_.isBusy() || events_.isBusy(); }

private:
    void pinOnceDrawn();
    void compare();

    Lab* lab_;
    QAction* action_;
    PlotsCard* plots_;
    CompareCard* card_;
    std::weak_ptr<const Drawing> listed_; // the run whose settings the card lists
    Background comparisons_;
    Background events_; // for a run that was pinned before its events run was ready
};

} // namespace hotlab
