#pragma once

#include <QThreadPool>
#include <atomic>
#include <functional>

namespace hotlab {

/// Work that is done off the window's thread and may be given up, leaving one core to the main run.
class Background : public QObject {
    Q_OBJECT
public:
    /// Says no once the work is cancelled.
    using Proceed = std::function<bool()>;
    /// What to do with a result, on the window's thread.
    using Delivery = std::function<void()>;

    Background();
    ~Background() override;

    /// Work is taken in the order in which it is started.
    void start(std::function<Delivery(const Proceed&)> work);
    /// Nothing that was started so far is delivered.
    void cancel();
    bool isBusy() const { return pending_ > 0; }

signals:
    void failed(const QString& cause);
    void finished();

private:
    std::atomic<quint64> round_ = 0;
    int pending_ = 0;
    QThreadPool pool_;
};

} // namespace hotlab
