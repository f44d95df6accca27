#include "app/window/runner.h"

#include "model/base/input_error.h"
#include "model/results/draft.h"
#include "model/systems/validation.h"

namespace hotlab {
namespace {

constexpr qint64 quickRunMs = 120;
constexpr qint64 quickDraftMs = 400;                   // nothing quicker can take its place
constexpr std::chrono::milliseconds pauseInEdits(120); // longer than the time between two repeats of a held key

} // namespace

Runner::Runner() : pause_(pauseInEdits, [this] { followUp(); }), afterPainting_({}, [this] { runAhead(); }) {
    connect(&runs_, &Background::progressed, this, &Runner::progressed);
    connect(&runs_, &Background::failed, this, [this](const QString& cause) {
        emit failed("The run failed, so the plots and the verdict still show the previous run: " + cause);
        lookIfMoved();
    });

    connect(&events_, &Background::failed, this, [this](const QString& cause) {
        emit failed("The events run failed, so the fluid one is shown: " + cause);
    });
    connect(&looks_, &Background::finished, this, &Runner::lookIfMoved);
    connect(&looks_, &Background::failed, this, [this](const QString& cause) {
        shown_ = wanted_; // or it would be tried for ever
        emit failed("The figures could not be worked out, so they still show an earlier time: " + cause);
    });
}

void Runner::run(const Scenario& scenario, const Focus& focus, EngineChoice engine) {
    wanted_ = focus;
    engine_ = engine;
    asked_ = scenario;
    expected_.reset();
    if (!runs_.isBusy())
        sincePicture_.start();
    isSlow_ = isSlow_ || sincePicture_.hasExpired(quickRunMs);
    Request request = requestFor(scenario);
    const qint64 graceMs = request.isDraft ? quickDraftMs : quickRunMs;
    start(std::move(request), graceMs);
}

Runner::Request Runner::requestFor(Scenario scenario) const {
    const bool mayDraft = dragging_ && screenWithoutDrafts_.isNull() && !wanted_.page; // a page has its own span
    const bool isDraft = mayDraft && (isSlow_ || hasLongProfiles(scenario));
    return {std::move(scenario), wanted_, engine_, isDraft};
}

Runner::Picture Runner::pictureOf(const Request& request, const Checkpoint& checkpoint) {
    QElapsedTimer clock;
    clock.start();
    Draft made = request.isDraft ? draftOf(request.scenario, request.focus.timeS)
                                 : Draft{request.scenario, {.engine = EngineChoice::Fluid}};
    made.options.checkpoint = checkpoint;
    const std::shared_ptr<const Run> run = simulate(made.scenario, made.options);
    Drawing::Stage stage = Drawing::Stage::Draft;
    QString refusal;
    if (!request.isDraft) {
        const bool isChecked =
            request.engine == EngineChoice::Auto && !hasIncident(*run, run->span, Thresholds::allowingRefusals());
        stage = isChecked ? Drawing::Stage::Unconfirmed : Drawing::Stage::Final;
        try {
            if (isReplaced(*run, request.engine))
                stage = Drawing::Stage::AwaitsEvents;
        } catch (const InputError& error) {
            refusal = QString::fromUtf8(error.what());
        }
    }
    return {drawingOf(run, checkpoint, stage), momentOf(*run, request.focus, checkpoint), refusal, clock.elapsed()};
}

void Runner::start(Request request, qint64 graceMs) {
    pause_.stop();
    pause_.setInterval(pauseInEdits);
    events_.cancel();

    askedForDraft_ = request.isDraft;
    const std::shared_ptr<RunAhead> ahead = ahead_ && ahead_->request == request ? ahead_ : nullptr;
    auto work = [this, ahead, request = std::move(request)](const Checkpoint& checkpoint) -> Background::Delivery {
        return [this, focus = request.focus,
                picture = ahead && ahead->picture ? *ahead->picture : pictureOf(request, checkpoint)]() mutable {
            if (picture.drawing->stage != Drawing::Stage::Draft)
                isSlow_ = picture.tookMs > quickRunMs;
            sincePicture_.start();
            afterPainting_.start();
            showDrawing(picture.drawing, std::move(picture.moment), focus);
            if (!picture.refusal.isEmpty())
                emit failed("This is the fluid run: " + picture.refusal);
        };
    };
    if (ahead && !runs_.isBusy())
        runs_.start(std::move(work)); // behind the run ahead, which may still be under way
    else
        runs_.overtake(std::move(work), graceMs);
}

/// The draft stays on the screen meanwhile, so a newer edit need not wait for this run.
void Runner::replaceDraft() {
    start({asked_, wanted_, engine_}, 0);
}

void Runner::expect(Scenario scenario) {
    expected_ = std::move(scenario);
    afterPainting_.start();
}

void Runner::runAhead() {
    if (!dragging_ || !expected_ || runs_.isBusy())
        return;
    if (Request request = requestFor(*expected_); !ahead_ || ahead_->request != request)
        ahead_ = std::make_shared<RunAhead>(RunAhead{std::move(request)});
    runs_.prepare([ahead = ahead_](const Checkpoint& checkpoint) {
        if (ahead->picture)
            return;
        validate(ahead->request.scenario);
        ahead->picture = pictureOf(ahead->request, checkpoint);
    });
}

void Runner::showDrawing(DrawingPtr drawing, Moment moment, const Focus& focus) {
    std::swap(drawing_, drawing);
    awaitPause();
    emit drawingReady(drawing_);
    showMoment(std::move(moment), focus);
    runs_.prepare([old = std::move(drawing)](const Checkpoint&) {}); // a run takes milliseconds to free
    lookIfMoved();
}

void Runner::setDragging(bool dragging) {
    dragging_ = dragging;
    pause_.stop();
    expected_.reset();
    ahead_.reset();
    if (!runs_.isBusy())
        runs_.cancel(); // any run ahead
    if (!dragging && askedForDraft_)
        replaceDraft();
    else
        awaitPause();
}

void Runner::awaitPause() {
    if (drawing_ && !runs_.isBusy() && !events_.isBusy() && (dragging_ ? showsDraft() : !drawing_->isJudged()))
        pause_.start();
}

/// A draft is followed by the whole run, and that by the judge.
void Runner::followUp() {
    if (showsDraft()) {
        replaceDraft();
        return;
    }
    events_.start([this, fluid = drawing_, engine = engine_](const Checkpoint& checkpoint) -> Background::Delivery {
        return [this, drawing = judgedDrawing(*fluid, engine, checkpoint)] { showJudged(drawing); };
    });
}

/// The playhead has moved on during the events run, so the moment is a job of its own.
void Runner::showJudged(const DrawingPtr& drawing) {
    events_.start([this, drawing, focus = wanted_](const Checkpoint& checkpoint) -> Background::Delivery {
        return [this, drawing, focus, moment = momentOf(*drawing->run, focus, checkpoint)]() mutable {
            showDrawing(drawing, std::move(moment), focus);
        };
    });
}

void Runner::look(const Focus& focus) {
    wanted_ = focus;
    lookIfMoved();
}

void Runner::lookIfMoved() {
    // A draft holds only at the playhead that it was made for.
    if (drawing_ && !showsDraft() && !looks_.isBusy() && wanted_ != shown_)
        looks_.start([this, drawing = drawing_, focus = wanted_](const Checkpoint& checkpoint) {
            return [this, drawing, focus, moment = momentOf(*drawing->run, focus, checkpoint)]() mutable {
                if (drawing == drawing_)
                    showMoment(std::move(moment), focus);
            };
        });
    if (!awaitsPicture())
        emit settled();
}

void Runner::showMoment(Moment moment, const Focus& focus) {
    shown_ = focus;
    moment_ = std::move(moment);
    emit momentReady(moment_);
}

} // namespace hotlab
