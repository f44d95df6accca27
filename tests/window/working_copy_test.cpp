#include "tests/window/own_file.h"

#include <QtWidgets>

namespace hotlab::test {

/// Lessons, challenges and presentations, beside a scenario that the user has made.
class WorkingCopyTest : public QObject {
    Q_OBJECT

    static void openSaltPage(Driver& user) {
        user.click("lesson");
        user.click("answer:0");
        while (user.text("lessonPanel", "title") != "Salt the key")
            user.click("lessonNext");
    }

    /// The file, the scenario and the one step to undo are as OwnFile made them.
    static void verifyUntouched(OwnFile& own) {
        QCOMPARE(own.saltsShown(), 8);
        QVERIFY(!own.user.window().isWindowModified());
        QCOMPARE(own.user.find<QComboBox>("presets")->currentText(), "mine.json");
        own.user.shortcut(Qt::Key_S);
        QCOMPARE(own.saltsSaved(), 8);
        own.user.shortcut(Qt::Key_Z);
        QVERIFY(own.user.scenario() == loadPreset("viral-post"));
        QVERIFY(!own.user.find("undo")->isEnabled());
    }

private slots:
    void aLessonLeavesTheDocumentItsFileAndItsHistory() {
        OwnFile own;
        openSaltPage(own.user);
        QVERIFY(!own.user.find("undo")->isEnabled());
        own.user.typeInto(own.user.find("pageControls", "field"), "3");
        own.user.click("undo");
        QCOMPARE(own.saltsShown(), 4);
        own.user.click("lessonClose");
        verifyUntouched(own);
    }

    void unsavedEditsWaitBehindAChallengeFromTheGallery() {
        OwnFile own;
        own.user.type(saltCount, "9");
        own.user.click("gallery");
        const QList<QWidget*> cards = own.user.window().findChildren<QWidget*>(QRegularExpression("^card:local-agg"));
        own.user.click(cards.constLast()->objectName());
        own.user.click("lessonSolve");
        own.user.click("lessonClose");
        QCOMPARE(own.saltsShown(), 9);
        QVERIFY(own.user.window().isWindowModified());
        own.user.click("undo");
        verifyUntouched(own);
    }

    void aSavedScenarioIsPresentedAsItStandsOnACopy() {
        OwnFile own;
        own.user.press(&own.user.window(), Qt::Key_F5);
        QVERIFY(own.user.window().isFullScreen());
        QCOMPARE(own.saltsShown(), 8);
        const auto* view = own.user.find<QGraphicsView>("presentation");
        const QWidget* screen = qgraphicsitem_cast<QGraphicsProxyWidget*>(view->items().constLast())->widget();
        own.user.typeInto(screen->findChild<QWidget*>(saltCount)->findChild<QWidget*>("field"), "2");
        QCOMPARE(own.saltsShown(), 2);
        own.user.press(&own.user.window(), Qt::Key_Escape);
        verifyUntouched(own);
    }

    void savingInALessonNeverPutsThePageInTheDocumentsFile() {
        OwnFile own;
        own.user.type(saltCount, "9");
        openSaltPage(own.user);
        own.user.shortcut(Qt::Key_S);
        QCOMPARE(own.saltsSaved(), 9);
        own.user.typeInto(own.user.find("pageControls", "field"), "3");
        own.user.onDialog(&QDialog::accept); // the name that is offered
        own.user.shortcut(Qt::Key_S);
        QCOMPARE(saltsOf(loadScenario(own.folder.filePath("mine-copy.json"))), 3);
        own.user.click("lessonClose");
        QCOMPARE(own.saltsShown(), 9);
        QCOMPARE(own.saltsSaved(), 9);
    }

    void whatWasTriedCanBeTakenAsOneUndoStep() {
        OwnFile own;
        openSaltPage(own.user);
        own.user.typeInto(own.user.find("pageControls", "field"), "3");
        own.user.click("lessonClose");
        const QWidget* notice = own.user.find("notice");
        QVERIFY(notice->isVisible() && notice->visibleRegion().boundingRect() == notice->rect());
        own.user.pickFromMenu("menu", {"takeTried"});
        QCOMPARE(own.saltsShown(), 3);
        own.user.click("undo");
        verifyUntouched(own);
    }

    void closingInALessonAsksAboutTheEditsBehindIt() {
        OwnFile own;
        own.user.type(saltCount, "9");
        own.user.click("lesson");
        QString asked;
        own.user.onMessage(QMessageBox::Save, asked);
        QVERIFY(own.user.close());
        QCOMPARE(own.saltsSaved(), 9);
    }
};

HOTLAB_SUITE(WorkingCopyTest);

} // namespace hotlab::test

#include "working_copy_test.moc"
