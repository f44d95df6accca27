#include "app/jobs/waiting.h"

#include <QCoreApplication>
#include <QEventLoop>
#include <QTimer>

namespace hotlab {
namespace {

/// A layout asks for its parent's, and a queued call may queue another, so one round of posted events is not enough.
class PostedWork : public QObject {
public:
    PostedWork() { QCoreApplication::instance()->installEventFilter(this); }

    /// No timer fires meanwhile, so this ends even in a window that is playing.
    void finish() {
        do {
            anyDelivered_ = false;
            QCoreApplication::sendPostedEvents();
        } while (anyDelivered_);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        anyDelivered_ = anyDelivered_ || event->type() == QEvent::LayoutRequest || event->type() == QEvent::MetaCall;
        return false;
    }

private:
    bool anyDelivered_ = false;
};

} // namespace

void waitWhile(const std::function<bool()>& isBusy, QDeadlineTimer deadline) {
    QEventLoop events;
    QTimer wake;
    if (!deadline.isForever())
        wake.start(static_cast<int>(deadline.remainingTime()));
    PostedWork posted;
    events.processEvents(); // the window system reports a new size only through the event loop
    for (posted.finish(); isBusy() && !deadline.hasExpired(); posted.finish())
        events.processEvents(QEventLoop::WaitForMoreEvents);
}

} // namespace hotlab
