#pragma once

#include "app/jobs/background.h"
#include "app/window/pause_timer.h"
#include "model/results/moment.h"
#include "views/drawing.h"

#include <QElapsedTimer>
#include <QObject>
#include <QPointer>

namespace hotlab {

/// Runs scenarios, and works out moments of the last run, off the window's thread. A run that is overtaken while it
/// waits never starts; one that is overtaken while it runs is abandoned, unless it is quick, so a drag keeps showing
/// pictures. These runs are fluid, and may be drafts. Once the edits have paused, the whole run follows a draft, and
/// the events engine gets its turn.
class Runner : public QObject {
    Q_OBJECT
public:
    Runner();

    void run(const Scenario& scenario, const Focus& focus, EngineChoice engine);
    /// During a drag no events run starts, and a slow scenario is first shown as a draft.
    void setDragging(bool dragging);
    /// What the drag will ask for if it goes on to the slider's next stop. It is run once the last picture is there.
    void expect(Scenario scenario);
    /// For a screen that has no place to say "draft".
    void makeNoDraftsWhile(QObject* screen) { screenWithoutDrafts_ = screen; }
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
    struct Request {
        Scenario scenario;
        Focus focus;
        EngineChoice engine = EngineChoice::Auto;
        bool isDraft = false;

        bool operator==(const Request&) const = default;
    };
    struct Picture {
        DrawingPtr drawing;
        Moment moment;
        QString refusal = {}; // why the events engine cannot run it
        qint64 tookMs = 0;
    };
    struct RunAhead {
        Request request;
        std::optional<Picture> picture = {}; // only the thread of runs_ touches it
    };

    static Picture pictureOf(const Request& request, const Checkpoint& checkpoint);
    Request requestFor(Scenario scenario) const;
    bool showsDraft() const { return drawing_ && drawing_->stage == Drawing::Stage::Draft; }
    void start(Request request, qint64 graceMs);
    void replaceDraft();
    void runAhead();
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
    std::optional<Scenario> expected_;
    std::shared_ptr<RunAhead> ahead_;
    bool dragging_ = false;
    bool askedForDraft_ = false;
    bool isSlow_ = false;        // the last whole run was, or was overtaken before it could end
    QElapsedTimer sincePicture_; // or since the first edit after it
    QPointer<QObject> screenWithoutDrafts_;
    // Two queues, so that the old run still plays while a slow new one is made.
    Background runs_{Background::Pace::Urgent};
    Background looks_;
    PauseTimer pause_;
    PauseTimer afterPainting_; // a run that starts sooner slows the painting
    Background events_;
};

} // namespace hotlab
