#include "app/jobs/background.h"
#include "app/jobs/waiting.h"
#include "tests/support/suites.h"

#include <QApplication>
#include <QPushButton>
#include <QSemaphore>
#include <QSignalSpy>
#include <QTimer>

namespace hotlab::test {

class BackgroundTest : public QObject {
    Q_OBJECT
private slots:
    void aFailureIsSignalledAndLaterWorkGoesOn() {
        Background background;
        const QSignalSpy failures(&background, &Background::failed);
        bool delivered = false;
        background.start([](const Checkpoint&) -> Background::Delivery { throw std::runtime_error("no memory"); });
        background.start([&](const Checkpoint&) { return [&] { delivered = true; }; });
        QTRY_VERIFY(!background.isBusy());
        QVERIFY(delivered);
        QCOMPARE(failures.size(), 1);
        QCOMPARE(failures.front().front().toString(), "no memory");
    }

    void cancelledWorkEndsAtItsCheckpointAndSaysNothing() {
        Background background;
        const QSignalSpy failures(&background, &Background::failed);
        QSemaphore started;
        background.start([&](const Checkpoint& checkpoint) -> Background::Delivery {
            started.release();
            while (true)
                checkpoint.pass(0);
        });
        started.acquire();
        background.cancel();
        bool delivered = false;
        background.start([&](const Checkpoint&) { return [&] { delivered = true; }; });
        QTRY_VERIFY(delivered);
        QVERIFY(failures.isEmpty());
    }

    void cancelInTheProgressDialogEndsTheWork() {
        QTimer::singleShot(0, [] { QApplication::activeModalWidget()->findChild<QPushButton*>()->click(); });
        QVERIFY(!runWithProgressDialog(nullptr, "", Progress::Unknown, [](const Checkpoint& checkpoint) {
            while (true)
                checkpoint.pass(0);
        }));
    }

    void aFailureBehindTheProgressDialogReachesTheCaller() {
        const auto fail = [](const Checkpoint&) { throw std::runtime_error("no memory"); };
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, runWithProgressDialog(nullptr, "", Progress::Known, fail));
    }
};

HOTLAB_SUITE(BackgroundTest);

} // namespace hotlab::test

#include "background_test.moc"
