#include "app/window/runner.h"

#include "model/base/input_error.h"
#include "model/results/draft.h"

namespace hotlab {
namespace {

constexpr qint64 quickRunMs = 120;
constexpr std::chrono::milliseconds pauseInEdits(120); // longer than the time between two repeats of a held key

} // namespace

Runner::Runner() : pause_(pauseInEdits, [this] { followUp(); }) {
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
    start(dragging_ && !focus.page); // a lesson's page has a span of its own, and no place to say "draft"
}

void Runner::start(bool mayDraft) {
    pause_.stop();
    pause_.setInterval(pauseInEdits);
    events_.cancel();

    runs_.overtake(
        [this, scenario = asked_, mayDraft, focus = wanted_,
         engine = engine_](const Checkpoint& checkpoint) -> Background::Delivery {
            if (const std::optional<Draft> draft = mayDraft ? draftOf(scenario, focus.timeS) : std::nullopt) {
                const std::shared_ptr<const Run> run = simulate(
                    draft->scenario, {.checkpoint = checkpoint, .engine = EngineChoice::Fluid, .timed = draft->timed});
                return [this, focus, drawing = drawingOf(run, checkpoint, Drawing::Stage::Draft),
                        moment = momentOf(*run, focus, checkpoint)]() mutable {
                    showDrawing(drawing, std::move(moment), focus);
                };
            }
            const std::shared_ptr<const Run> finished =
                simulate(scenario, {.checkpoint = checkpoint, .engine = EngineChoice::Fluid});
            const bool isChecked =
                engine == EngineChoice::Auto && !hasIncident(*finished, finished->span, Thresholds::allowingRefusals());
            Drawing::Stage stage = isChecked ? Drawing::Stage::Unconfirmed : Drawing::Stage::Final;
            QString refusal;
            try {
                if (isReplaced(*finished, engine))
                    stage = Drawing::Stage::AwaitsEvents;
            } catch (const InputError& error) {
                refusal = QString::fromUtf8(error.what());
            }
            return [this, focus, refusal, drawing = drawingOf(finished, checkpoint, stage),
                    moment = momentOf(*finished, focus, checkpoint)]() mutable {
                showDrawing(drawing, std::move(moment), focus);
                if (!refusal.isEmpty())
                    emit failed("This is the fluid run: " + refusal);
            };
        },
        quickRunMs);
}

void Runner::showDrawing(DrawingPtr drawing, Moment moment, const Focus& focus) {
    drawing_ = std::move(drawing);

    awaitPause();
    emit drawingReady(drawing_);
    showMoment(std::move(moment), focus);
    lookIfMoved();
}

void Runner::setDragging(bool dragging) {
    dragging_ = dragging;
    pause_.stop();
    if (!dragging && showsDraft() && !runs_.isBusy())
        start(false);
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
        start(false);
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
