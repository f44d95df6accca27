#include "app/advice/advice_dialog.h"
#include "tests/window/own_file.h"

#include <QtWidgets>

namespace hotlab::test {

/// A value that is typed, with no Enter after it.
class TypedTextTest : public QObject {
    Q_OBJECT

private slots:
    void saveTakesWhatAFieldShows() {
        OwnFile own;
        own.user.startTyping(own.user.find(saltCount, "field"), "7");
        own.user.shortcut(Qt::Key_S);
        QCOMPARE(own.saltsSaved(), 7);
        QVERIFY(!own.user.window().isWindowModified());
        own.user.click("more");
        own.user.startTyping(own.user.find("changeAt"), "12");
        own.user.click("save");
        QCOMPARE(loadScenario(own.path).changes.at(0).atS, 12);
    }

    void exportTakesWhatAFieldShows() {
        const QTemporaryDir folder;
        Driver user;
        user.startTyping(user.find(saltCount, "field"), "7");
        user.onFileDialog(folder.filePath("copy.json"));
        user.shortcut(Qt::Key_E);
        QCOMPARE(saltsOf(loadScenario(folder.filePath("copy.json"))), 7);
    }

    void undoTakesBackWhatWasTypedAndNotTheEditBefore() {
        OwnFile own;
        own.user.startTyping(own.user.find(saltCount, "field"), "7");
        own.user.click("undo");
        QCOMPARE(own.user.text(saltCount, "field"), "8");
        own.user.click("redo");
        QCOMPARE(own.saltsShown(), 7);
    }

    /// In a window that is not active, the focus moves with no word to the field that had it.
    void everyFieldWithTypingIsSaved() {
        OwnFile own;
        for (const char* pointer : {"/mitigations/salt/n", "/mitigations/cache/ttl_s"}) {
            auto* field = qobject_cast<QLineEdit*>(own.user.find(pointer, "field"));
            field->selectAll();
            QTest::keyClicks(field, "7");
        }
        own.user.window().findChild<QAction*>("save")->trigger();
        QCOMPARE(own.saltsSaved(), 7);
        QCOMPARE(own.user.scenario().start.families[0].mitigations.cache.ttlS, 7.0);
    }

    void aValueIsEnteredInTheModeThatItWasTypedIn() {
        Driver user;
        user.startTyping(user.find(saltCount, "field"), "7");
        user.choose(user.find("editMode"), "Edits: from now on");
        QCOMPARE(saltsOf(user.scenario()), 7);
    }

    void aLessonKeepsWhatWasTypedBeforeIt() {
        OwnFile own;
        own.user.startTyping(own.user.find(saltCount, "field"), "7");
        own.user.shortcut(Qt::Key_L);
        own.user.click("lessonClose");
        QCOMPARE(own.saltsShown(), 7);
    }

    void openingAnotherScenarioAsksAboutWhatWasTyped() {
        OwnFile own;
        own.user.startTyping(own.user.find(saltCount, "field"), "7");
        QString asked;
        own.user.onMessage(QMessageBox::Save, asked);
        own.user.press(own.user.find("presets"), Qt::Key_Home);
        QCOMPARE(own.saltsSaved(), 7);
    }

    void aFixIsNotAppliedAgainstABoundThatIsStillInItsField() {
        Driver user;
        user.onDialog([&](QDialog* dialog) {
            const auto* advice = qobject_cast<AdviceDialog*>(dialog);
            if (QTest::qWaitFor([&] { return !advice->isBusy(); }, 120'000)) {
                user.startTyping(user.find("maxFanOut"), "1");
                QTest::mouseClick(user.find("fix1")->findChild<QPushButton*>(), Qt::LeftButton);
            }
            if (dialog->isVisible() && advice->bounds().fanOut == 1)
                dialog->reject();
            else
                dialog->accept();
        });
        user.click("suggest");
        QVERIFY(user.scenario() == loadPreset("viral-post"));
    }
};

HOTLAB_SUITE(TypedTextTest);

} // namespace hotlab::test

#include "typed_text_test.moc"
