#pragma once

#include "app/jobs/background.h"
#include "app/window/pause_timer.h"
#include "model/results/moment.h"
#include "views/drawing.h"

#include <QObject>

namespace hotlab {

/// Runs scenarios, and works out moments of the last run, off the window's thread. A run that is
/// overtaken while it waits never starts; one that is overtaken while it runs is abandoned, unless it is quick, so a
/// drag keeps showing pictures. These runs are fluid, and may be drafts. Once the edits have paused, the whole run
/// follows a draft, and the events engine gets its turn.
class Runner : public QObject {
    Q_OBJECT
public:
    Runner();

    void run(const Scenario& scenario, const Focus& focus, EngineChoice engine);
    /// During a drag no events run starts, and a scenario with long profiles is first shown as a draft.
    void setDragging(bool dragging);
    void look(const Focus& focus);
    /// For a scenario that was opened rather than edited: starts its events run without waiting for more edits.
    void skipPause() { pause_.setInterval(0); }

    /// Whether the answer to the last request is still to come.
    bool isBusy() const { return awaitsPicture() || pause_.isActive() || events_.isBusy(); }
    /// The same for its first picture, which an events run may replace.
    bool awaitsPicture() const { return runs_.isBusy() || looks_.isBusy(); }
    const DrawingPtr& drawing() const { return drawing_; }
    const Moment& moment() const { return moment_; }

signals:
    void drawingReady(const hotlab::DrawingPtr& drawing);

    void momentReady(const hotlab::Moment& moment);
    /// Only from a run that is slow enough to notice.
    void progressed(int percent);
    void failed(const QString& message);
    /// The picture of the last request is shown.
    void settled();

private:
    bool showsDraft() const { return drawing_ && drawing_->stage == Drawing::Stage::Draft; }
    void start(bool mayDraft);
    void followUp();
    void showDrawing(DrawingPtr drawing, Moment moment, const Focus& focus);
    void awaitPause();
    void showJudged(const DrawingPtr& drawing);
    void showMoment(Moment moment, const Focus& focus);
    void lookIfMoved();

    Focus wanted_;
    Focus shown_;
    DrawingPtr drawing_;
    Moment moment_;
    EngineChoice engine_ = EngineChoice::Auto;

    Scenario asked_;
    bool dragging_ = false;
    // Two queues, so that the old run still plays while a slow new one is made.
    Background runs_{Background::Pace::Urgent};
    Background looks_;
    PauseTimer pause_;
    Background events_;
};

} // namespace hotlab
