#include "app/jobs/background.h"
#include "app/jobs/progress_dialog.h"
#include "tests/support/suites.h"

#include <QApplication>
#include <QMessageBox>
#include <QPointer>
#include <QPushButton>
#include <QSemaphore>
#include <QSignalSpy>

namespace hotlab::test {

class BackgroundTest : public QObject {
    Q_OBJECT
private slots:
    void preparedWorkComesFirstAndIsNeitherAwaitedNorReported() {
        Background background;
        const QSignalSpy failures(&background, &Background::failed);
        int prepared = 0;
        int delivered = 0;
        background.prepare([&](const Checkpoint&) { prepared = 7; });
        background.prepare([](const Checkpoint&) { throw std::runtime_error("no such stop"); });
        QVERIFY(!background.isBusy());
        background.start([&](const Checkpoint&) { return [&, found = prepared] { delivered = found; }; });
        QTRY_COMPARE(delivered, 7);
        QVERIFY(failures.isEmpty());
    }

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

    /// The work stays away from its checkpoint until the dialog is gone, so a dialog that waited for it would hang.
    void cancelClosesTheProgressDialogAtOnceAndEndsTheWork() {
        QWidget window;
        QSemaphore started;
        QSemaphore dialogIsGone;
        const auto heldByTheWork = std::make_shared<int>();
        const QPointer<QDialog> dialog = runWithProgressDialog(
            &window, {}, [&, heldByTheWork](const Checkpoint& checkpoint) -> Background::Delivery {
                started.release();
                dialogIsGone.acquire();
                while (true)
                    checkpoint.pass(0);
            });
        started.acquire();
        QTest::mouseClick(dialog->findChild<QPushButton*>(), Qt::LeftButton);
        QTRY_VERIFY(dialog.isNull());
        dialogIsGone.release();
        QTRY_COMPARE(heldByTheWork.use_count(), 1);
    }

    void aResultThatArrivesAfterCancelIsDropped() {
        QWidget window;
        bool delivered = false;
        const auto heldByTheWork = std::make_shared<int>();
        QDialog* dialog = runWithProgressDialog(
            &window, {}, [&, heldByTheWork](const Checkpoint&) { return [&] { delivered = true; }; });
        while (heldByTheWork.use_count() > 1)
            QThread::yieldCurrentThread();
        dialog->close();
        QApplication::processEvents();
        QVERIFY(!delivered);
    }

    void aFailureOfTheWorkOrOfItsDeliveryIsShown() {
        for (const bool inTheWork : {true, false}) {
            QWidget window;
            runWithProgressDialog(&window, {"Working…", "Not done."}, [inTheWork](const Checkpoint&) {
                Background::Delivery fail = [] { throw std::runtime_error("no memory"); };
                if (inTheWork)
                    fail();
                return fail;
            });
            QTRY_VERIFY(window.findChild<QMessageBox*>());
            QCOMPARE(QApplication::activeModalWidget(), window.findChild<QMessageBox*>());
            QCOMPARE(window.findChild<QMessageBox*>()->text(), "Not done.\n\nno memory");
        }
    }
};

HOTLAB_SUITE(BackgroundTest);

} // namespace hotlab::test

#include "background_test.moc"
