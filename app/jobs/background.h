#pragma once

#include "model/base/checkpoint.h"

#include <QObject>
#include <atomic>
#include <functional>
#include <memory>

namespace hotlab {

/// Runs jobs on worker threads, and hands their results to the window's thread. A job that has been cancelled or
/// overtaken is stale: it ends at its next checkpoint.
class Background : public QObject {
    Q_OBJECT
public:
    /// What to do with a result, on the window's thread.
    using Delivery = std::function<void()>;
    enum class Pace : std::uint8_t {
        Urgent,    // in turn, and ahead of all other work: the run that the user is waiting for
        InTurn,    // one job at a time, so results come in order
        SideBySide // several at once, on all the cores
    };

    explicit Background(Pace pace = Pace::InTurn);
    /// Waits until the jobs that are under way have come to a checkpoint.
    ~Background() override;

    /// Cancels the work, and deletes this once its threads have stopped, without waiting for them. The work must not
    /// read anything of its owner's; its deliveries may, since they are dropped.
    void abandon();

    /// Work is taken in the order in which it is started.
    void start(std::function<Delivery(const Checkpoint&)> work);
    /// What was started so far ends at its next checkpoint, and signals nothing more.
    void cancel();
    /// Starts work that makes all before it needless. A job that is under way may still finish within so many
    /// milliseconds of its own start, and is then delivered, so that a drag keeps showing pictures.
    void overtake(std::function<Delivery(const Checkpoint&)> work, qint64 graceMs);
    /// Work that nobody waits for yet, but later work may use. It does not make this busy, shows progress only while
    /// other work waits behind it, and fails in silence.
    void prepare(std::function<void(const Checkpoint&)> work);
    bool isBusy() const { return pending_ > 0; }

signals:
    void progressed(int percent);
    void failed(const QString& cause);
    void finished();

private:
    struct Queue;

    void begin(std::function<Delivery(const Checkpoint&)> work, qint64 graceMs);
    void enqueue(std::function<void()> job);
    Checkpoint checkpointOf(quint64 round, qint64 graceMs);
    void post(quint64 round, const Delivery& deliver);

    std::atomic<quint64> round_ = 0;
    quint64 oldestDelivered_ = 0; // the oldest round whose results are still delivered
    int pending_ = 0;
    std::shared_ptr<Queue> queue_; // a thread that starts late may outlive this
};

struct AbandonBackground {
    void operator()(Background* background) const { background->abandon(); }
};
/// For a dialog, which must close at once however far the next checkpoint is.
using DialogBackground = std::unique_ptr<Background, AbandonBackground>;

} // namespace hotlab
