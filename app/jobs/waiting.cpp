#include "app/jobs/waiting.h"

#include "app/jobs/background.h"

#include <QEventLoop>
#include <QProgressDialog>
#include <QTimer>
#include <optional>
#include <stdexcept>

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
