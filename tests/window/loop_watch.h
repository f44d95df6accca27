#pragma once

#include <QApplication>
#include <QThread>
#include <QTimer>
#include <QWidget>

namespace hotlab::test {

/// The menu or dialog that takes the user's input, or else the window.
inline QWidget* frontOf(QWidget* window) {
    if (QWidget* popup = QApplication::activePopupWidget())
        return popup;
    return QApplication::activeModalWidget() ? QApplication::activeModalWidget() : window;
}

/// Names each dialog or menu that waits in an event loop of its own, and hides it, so that a test fails and does not
/// hang. Tests run no event loop themselves: they only handle the events that are due.
class LoopWatch {
public:
    LoopWatch() {
        QObject::connect(&timer_, &QTimer::timeout, [this] {
            QWidget* front = frontOf(nullptr);
            if (QThread::currentThread()->loopLevel() == 0 || front == nullptr)
                return;
            waiters_.push_back(QString("%1 \"%2\"").arg(front->metaObject()->className(), front->windowTitle()));
            front->hide();
        });
        timer_.start(20);
    }

    const QStringList& waiters() const { return waiters_; }

private:
    QStringList waiters_;
    QTimer timer_;
};

} // namespace hotlab::test
