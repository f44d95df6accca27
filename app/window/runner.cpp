#include "app/window/runner.h"

#include <QElapsedTimer>

namespace hotlab {
namespace {

constexpr qint64 quickRunMs = 120;
constexpr qint64 progressEveryMs = 150;

} // namespace

Runner::Runner() {
    runs_.setMaxThreadCount(1);
    connect(&looks_, &Background::finished, this, &Runner::lookIfMoved);
    connect(&looks_, &Background::failed, this, [this](const QString& cause) {
        shown_ = wanted_; // or it would be tried for ever
        emit failed("The figures could not be worked out, so they are those of an earlier time: " + cause);
    });
}

Runner::~Runner() {
    ++latestJob_;
    runs_.waitForDone();
}

void Runner::run(const Scenario& scenario, const Focus& focus) {
    wanted_ = focus;
    const quint64 job = ++latestJob_;
    runs_.clear();
    runs_.start([=, this] {
        try {
            runJob(job, scenario, focus);
        } catch (const Abandoned&) {
            return;
        } catch (const std::exception& error) {
            QMetaObject::invokeMethod(this, [this, job, cause = QString::fromUtf8(error.what())] {
                doneJob_ = job;
                emit failed("The run failed, so the plots are those of the last one: " + cause);
                lookIfMoved();
            });
        }
    });
}

void Runner::runJob(quint64 job, const Scenario& scenario, const Focus& focus) {
    QElapsedTimer clock;
    clock.start();
    qint64 reportedMs = 0;
    const Checkpoint checkpoint([&](double share) {
        const qint64 elapsedMs = clock.elapsed();
        if (elapsedMs > reportedMs + progressEveryMs) {
            reportedMs = elapsedMs;
            QMetaObject::invokeMethod(this, [this, share] { emit progressed(share); });
        }
        if (job != latestJob_ && elapsedMs >= quickRunMs)
            throw Abandoned();
    });
    const std::shared_ptr<const Run> finished = simulate(scenario, {.checkpoint = checkpoint});
    QMetaObject::invokeMethod(this, [this, job, focus, drawing = drawingOf(finished, checkpoint),
                                     moment = momentOf(*finished, focus)]() mutable {
        doneJob_ = job;
        drawing_ = drawing;
        emit drawingReady(drawing_);
        showMoment(std::move(moment), focus);
        lookIfMoved();
    });
}

void Runner::look(const Focus& focus) {
    wanted_ = focus;
    lookIfMoved();
}

void Runner::lookIfMoved() {
    if (drawing_ && !looks_.isBusy() && wanted_ != shown_)
        looks_.start([this, drawing = drawing_, focus = wanted_](const Checkpoint& /*checkpoint*/) {
            return [this, drawing, focus, moment = momentOf(*drawing->run, focus)]() mutable {
                if (drawing == drawing_)
                    showMoment(std::move(moment), focus);
            };
        });
    if (!isBusy())
        emit settled();
}

void Runner::showMoment(Moment moment, const Focus& focus) {
    shown_ = focus;
    moment_ = std::move(moment);
    emit momentReady(moment_);
}

} // namespace hotlab
