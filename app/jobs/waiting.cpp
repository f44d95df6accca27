#include "app/jobs/waiting.h"

#include "app/jobs/background.h"

#include <QCoreApplication>
#include <QEventLoop>
#include <QProgressDialog>
#include <QTimer>
#include <optional>
#include <stdexcept>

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

bool runWithProgressDialog(QWidget* window, const QString& label, Progress progress,
                           const std::function<void(const Checkpoint&)>& work) {
    QProgressDialog dialog(label, "Cancel", 0, progress == Progress::Known ? 100 : 0, window);
    dialog.setWindowTitle("Hotlab");
    dialog.setAutoReset(false); // or it would close when the bar is full, before the work has ended
    std::optional<QString> failure;
    Background background;
    if (progress == Progress::Known)
        QObject::connect(&background, &Background::progressed, &dialog, &QProgressDialog::setValue);
    QObject::connect(&background, &Background::failed, &dialog, [&](const QString& cause) { failure = cause; });
    QObject::connect(&background, &Background::finished, &dialog, &QDialog::accept);
    background.start([&work](const Checkpoint& checkpoint) {
        work(checkpoint);
        return Background::Delivery();
    });
    const bool finished = dialog.exec() == QDialog::Accepted;
    if (failure)
        throw std::runtime_error(failure->toStdString());
    return finished;
}

} // namespace hotlab
