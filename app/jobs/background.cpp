#include "app/jobs/background.h"

#include <QDeadlineTimer>

namespace hotlab {
namespace {

constexpr qint64 progressedEveryMs = 50;

} // namespace

Background::Background(Pace pace) {
    pool_.setMaxThreadCount(pace == Pace::InTurn ? 1 : std::clamp(QThread::idealThreadCount() - 1, 1, 4));
    pool_.setThreadPriority(QThread::LowPriority);
}

Background::~Background() {
    cancel();
    pool_.waitForDone();
}

void Background::start(std::function<Delivery(const Checkpoint&)> work) {
    ++pending_;
    pool_.start([this, round = round_.load(), work = std::move(work)] {
        QDeadlineTimer quiet(progressedEveryMs);
        Delivery deliver;
        try {
            deliver = work(Checkpoint([&](double share) {
                if (round != round_)
                    throw Abandoned();
                if (quiet.hasExpired()) {
                    quiet.setRemainingTime(progressedEveryMs);
                    post(round, [this, share] { emit progressed(qRound(100 * share)); });
                }
            }));
        } catch (const Abandoned&) {
            return;
        } catch (const std::exception& error) {
            deliver = [this, cause = QString::fromUtf8(error.what())] { emit failed(cause); };
        }
        post(round, [this, deliver] {
            --pending_;
            if (deliver)
                deliver();
            if (!isBusy())
                emit finished();
        });
    });
}

void Background::post(quint64 round, const Delivery& deliver) {
    QMetaObject::invokeMethod(this, [this, round, deliver] {
        if (round == round_)
            deliver();
    });
}

void Background::cancel() {
    ++round_;
    pending_ = 0;
    pool_.clear();
}

} // namespace hotlab
