#include "app/jobs/background.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QThreadPool>
#include <QTimer>
#include <condition_variable>
#include <deque>
#include <mutex>

namespace hotlab {
namespace {

constexpr qint64 progressedEveryMs = 50;
constexpr int idleCheckEveryMs = 20;
constexpr int mostThreads = 4; // each holds a whole run in memory

/// One for all, so that idle threads are used again: a browser takes long to start one. Each queue limits its own.
QThreadPool& sharedThreads() {
    struct Unlimited : QThreadPool {
        Unlimited() { setMaxThreadCount(std::numeric_limits<int>::max()); }
    };
    static Unlimited threads;
    return threads;
}

} // namespace

/// Nothing here waits for a thread to start. A browser starts none while the window's thread is blocked.
struct Background::Queue {
    explicit Queue(Pace pace)
        : mostWorkers(pace == Pace::SideBySide ? std::clamp(QThread::idealThreadCount(), 1, mostThreads) : 1),
          priority(pace == Pace::Urgent ? QThread::NormalPriority : QThread::LowPriority) {}

    void work() {
        QThread::currentThread()->setPriority(priority);
        std::unique_lock lock(mutex);
        while (!waiting.empty()) {
            std::function<void()> job = std::move(waiting.front());
            waiting.pop_front();
            ++running;
            lock.unlock();
            std::exchange(job, {})();
            lock.lock();
            --running;
            jobEnded.notify_all();
        }
        --workers;
    }

    const int mostWorkers;
    const QThread::Priority priority;
    std::mutex mutex;
    std::condition_variable jobEnded;
    std::deque<std::function<void()>> waiting;
    int workers = 0; // threads that have been asked for, started or not
    int running = 0; // jobs
};

Background::Background(Pace pace) : queue_(std::make_shared<Queue>(pace)) {}

Background::~Background() {
    cancel();
    std::unique_lock lock(queue_->mutex);
    queue_->jobEnded.wait(lock, [this] { return queue_->running == 0; });
}

void Background::abandon() {
    cancel();
    disconnect();
    setParent(QCoreApplication::instance()); // which waits for the threads if the program ends first
    auto* check = new QTimer(this);
    connect(check, &QTimer::timeout, this, [this] {
        if (const std::lock_guard lock(queue_->mutex); queue_->running == 0)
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

void Background::prepare(std::function<void(const Checkpoint&)> work) {
    enqueue([this, round = round_.load(), work = std::move(work)] {
        try {
            work(checkpointOf(round, 0));
        } catch (const Abandoned&) {
            return;
        } catch (const std::exception&) {
            return; // work that needs the result will meet the same failure, and report it
        }
    });
}

/// For a job that starts now.
Checkpoint Background::checkpointOf(quint64 round, qint64 graceMs) {
    const auto quiet = std::make_shared<QDeadlineTimer>(graceMs + progressedEveryMs); // for all copies of it
    return Checkpoint([this, round, quiet, grace = QDeadlineTimer(graceMs)](double share) {
        if (round != round_ && grace.hasExpired())
            throw Abandoned();
        if (!quiet->hasExpired())
            return;
        quiet->setRemainingTime(progressedEveryMs);
        post(round, [this, share] {
            if (isBusy())
                emit progressed(qRound(100 * share));
        });
    });
}

void Background::begin(std::function<Delivery(const Checkpoint&)> work, qint64 graceMs) {
    ++pending_;
    enqueue([this, graceMs, round = round_.load(), work = std::move(work)] {
        Delivery deliver;
        try {
            deliver = work(checkpointOf(round, graceMs));
        } catch (const Abandoned&) {
            return;
        } catch (const std::bad_alloc&) {
            deliver = [this] { emit failed("There is not enough memory for this."); };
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

void Background::enqueue(std::function<void()> job) {
    const std::lock_guard lock(queue_->mutex);
    queue_->waiting.push_back(std::move(job));
    if (queue_->workers < queue_->mostWorkers) {
        ++queue_->workers;
        sharedThreads().start([queue = queue_] { queue->work(); });
    }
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
    const std::lock_guard lock(queue_->mutex);
    queue_->waiting.clear();
}

} // namespace hotlab
