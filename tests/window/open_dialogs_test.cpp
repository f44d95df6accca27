#include "tests/window/loop_watch.h"
#include "tests/window/own_file.h"

#include <QtWidgets>

namespace hotlab::test {

/// A dialog opens, the step that opened it returns, and the work goes on when the dialog closes.
class OpenDialogsTest : public QObject {
    Q_OBJECT

    static QDialog* dialogInFront() { return qobject_cast<QDialog*>(QApplication::activeModalWidget()); }

    static void reply(Driver& user, QMessageBox::StandardButton button) {
        const auto* box = qobject_cast<QMessageBox*>(dialogInFront());
        if (box == nullptr || box->button(button) == nullptr)
            throw std::runtime_error("no message with that button is open");
        user.clickAt(box->button(button), {5, 5});
    }

private slots:
    void noActionWaitsInAnEventLoop_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"new", "open", "import", "save", "saveAs", "exportScenario", "exportReport",
                                 "exportPresets", "exportWindow", "exportSeries", "exportHandout", "sweep", "suggest",
                                 "glossary", "quit", "addPage", "editLesson"})
            QTest::newRow(name) << name;
    }
    /// Each ends with the window destroyed under its open dialog.
    void noActionWaitsInAnEventLoop() {
        QFETCH(QString, name);
        Driver user;
        user.type(saltCount, "3");
        const LoopWatch watch;
        user.window().findChild<QAction*>(name)->trigger();
        QCOMPARE(watch.waiters().join(", "), "");
        QVERIFY(dialogInFront());
    }

    void theToolbarsMenusOpenWithNoEventLoop() {
        Driver user;
        const LoopWatch watch;
        for (const char* name : {"menu", "export"}) {
            auto* button = user.find<QPushButton>(name);
            QTest::mousePress(button, Qt::LeftButton);
            QCOMPARE(watch.waiters().join(", "), "");
            QVERIFY(button->menu()->isVisible());
            QTest::keyClick(button->menu(), Qt::Key_Escape);
            QVERIFY(!button->isDown());
        }
    }

    void aDialogFitsASmallScreen_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"new", "import", "sweep", "suggest", "glossary"})
            QTest::newRow(name) << name;
    }
    /// A 1080p projector at twice the scale.
    void aDialogFitsASmallScreen() {
        QFETCH(QString, name);
        constexpr QSize screen(960, 540);
        constexpr int titleBar = 30;
        Driver user;
        user.window().setFixedSize(screen);
        user.window().findChild<QAction*>(name)->trigger();
        user.settle();
        QVERIFY(dialogInFront()->width() <= screen.width());
        QVERIFY(dialogInFront()->height() <= screen.height() - titleBar);
    }

    void theWindowClosesOnlyOnceTheEditsAreSaved() {
        const QTemporaryDir folder;
        Driver user;
        user.type(saltCount, "3");
        QVERIFY(!user.close());
        QVERIFY(!user.close());
        QCOMPARE(user.window().findChildren<QMessageBox*>().size(), 1);
        reply(user, QMessageBox::Save);
        dialogInFront()->reject();
        QVERIFY(user.window().isVisible());

        QVERIFY(!user.close());
        reply(user, QMessageBox::Save);
        user.onFileDialog(folder.filePath("mine.json"));
        user.settle();
        QVERIFY(!user.window().isVisible());
        QCOMPARE(saltsOf(loadScenario(folder.filePath("mine.json"))), 3);
    }

    void aSaveThatFailsReturnsToTheNewDialogAfterItsWarning() {
        OwnFile own;
        own.user.type(saltCount, "9");
        QVERIFY(own.folder.remove());
        own.user.click("new");
        const QDialog* first = dialogInFront();
        own.user.click("create");
        reply(own.user, QMessageBox::Save);
        QVERIFY(!first->isVisible());
        reply(own.user, QMessageBox::Ok);
        QCOMPARE(dialogInFront(), first);
        QCOMPARE(own.saltsShown(), 9);

        own.user.click("create");
        reply(own.user, QMessageBox::Discard);
        QVERIFY(own.user.window().lab()->document()->source().startsWith("new-"));
        QTRY_VERIFY(!own.user.window().findChild<QDialog*>());
    }

    void thePlayheadIsHeldUntilTheDialogCloses() {
        Driver user;
        const Playback* playback = user.window().lab()->playback();
        for (const char* tool : {"sweep", "suggest"}) {
            user.click(tool);
            QVERIFY(playback->isHeld());
            dialogInFront()->close();
            QVERIFY(!playback->isHeld());
        }
    }

    void cancellingAReportWritesNothingAndFreesThePlayhead() {
        const QTemporaryDir folder;
        Driver user;
        user.window().findChild<QAction*>("exportReport")->trigger();
        dialogInFront()->findChild<QLineEdit*>("fileNameEdit")->setText(folder.filePath("review.md"));
        dialogInFront()->accept();
        QVERIFY(user.window().lab()->playback()->isHeld());
        QTest::keyClick(qobject_cast<QProgressDialog*>(dialogInFront()), Qt::Key_Escape);
        QVERIFY(!user.window().lab()->playback()->isHeld());
        QTRY_VERIFY(!user.window().findChild<QDialog*>());
        QVERIFY(QDir(folder.path()).isEmpty());
    }
};

HOTLAB_SUITE(OpenDialogsTest);

} // namespace hotlab::test

#include "open_dialogs_test.moc"
