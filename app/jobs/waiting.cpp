#include "app/jobs/waiting.h"

#include <QEventLoop>
#include <QTimer>

namespace hotlab {

void waitWhile(const std::function<bool()>& isBusy, QDeadlineTimer deadline) {
    QEventLoop events;
    QTimer wake;
    if (!deadline.isForever())
        wake.start(static_cast<int>(deadline.remainingTime()));
    while (isBusy() && !deadline.hasExpired())
        events.processEvents(QEventLoop::WaitForMoreEvents);
    // A window that is playing never runs out of events.
    const QDeadlineTimer longestDrain(250);
    while (events.processEvents() && !longestDrain.hasExpired()) {
    }
}

} // namespace hotlab
