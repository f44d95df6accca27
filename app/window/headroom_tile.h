#pragma once

#include "app/jobs/background.h"
#include "app/window/pause_timer.h"

namespace hotlab {

class Lab;
class RunView;

/// Keeps the tile of headroom true. That takes several runs, so it starts once the edits pause, and only while the tile
/// is in sight.
class HeadroomTile : public QObject {
public:
    HeadroomTile(Lab* lab, RunView* runView);

private:
    void start();

    Lab* lab_;
    RunView* runView_;
    bool isOutdated_ = true;
    PauseTimer pause_;
    Background runs_;
};

} // namespace hotlab
