#include "app/jobs/background.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QTimer>

namespace hotlab {
namespace {

constexpr qint64 progressedEveryMs = 50;
constexpr int idleCheckEveryMs = 20;
constexpr int mostThreads = 4; // each holds a whole run in memory

} // namespace

Background::Background(Pace pace) {
    pool_.setMaxThreadCount(pace == Pace::SideBySide ? std::clamp(QThread::idealThreadCount(), 1, mostThreads) : 1);
    if (pace != Pace::Urgent)
        pool_.setThreadPriority(QThread::LowPriority);
}

Background::~Background() {
    cancel();
    pool_.waitForDone();
}

void Background::abandon() {
    cancel();
    disconnect();
    setParent(QCoreApplication::instance()); // which waits for the threads if the program ends first
    auto* check = new QTimer(this);
    connect(check, &QTimer::timeout, this, [this] {
        if (pool_.activeThreadCount() == 0)
            deleteLater();
    });
    check->start(idleCheckEveryMs);
}

void Background::start(std::function<Delivery(const Checkpoint&)> work) {
    begin(std::move(work), 0);
}

void Background::overtake(std::function<Delivery(const Checkpoint&)> work, qint64 graceMs) {
    const quint64 oldest = oldestDelivered_;
    cancel();
    oldestDelivered_ = oldest;
    begin(std::move(work), graceMs);
}

void Background::begin(std::function<Delivery(const Checkpoint&)> work, qint64 graceMs) {
    ++pending_;
    pool_.start([this, graceMs, round = round_.load(), work = std::move(work)] {
        const QDeadlineTimer grace(graceMs);
        QDeadlineTimer quiet(graceMs + progressedEveryMs);
        Delivery deliver;
        try {
            deliver = work(Checkpoint([&](double share) {
                if (round != round_ && grace.hasExpired())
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
        post(round, [this, round, deliver] {
            pending_ -= round == round_ ? 1 : 0;
            if (deliver)
                deliver();
            if (!isBusy())
                emit finished();
        });
    });
}

void Background::post(quint64 round, const Delivery& deliver) {
    QMetaObject::invokeMethod(this, [this, round, deliver] {
        if (round >= oldestDelivered_)
            deliver();
    });
}

void Background::cancel() {
    oldestDelivered_ = ++round_;
    pending_ = 0;
    pool_.clear();
}

} // namespace hotlab
