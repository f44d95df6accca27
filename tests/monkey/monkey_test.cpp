#include "app/files/files.h"
#include "model/file/scenario_file.h"
#include "tests/monkey/monkey.h"

#include <QAction>
#include <QDialog>
#include <QPlainTextEdit>
#include <QRegularExpression>

namespace hotlab::test {

class MonkeyTest : public QObject {
    Q_OBJECT

    static int numberFrom(const char* variable, int usual) {
        return qEnvironmentVariableIsSet(variable) ? qEnvironmentVariableIntValue(variable) : usual;
    }

    struct StuckDialog : QDialog {
        explicit StuckDialog(QWidget* window) : QDialog(window) { setWindowTitle("Stuck"); }
        void reject() override {}
    };

    static QString faultAtTheEnd(Driver& user, int steps = 0) {
        try {
            Monkey(&user.window(), 1).play(steps);
            return {};
        } catch (const std::runtime_error& error) {
            return error.what();
        }
    }

private slots:
    void theWindowSurvives_data() {
        QTest::addColumn<int>("seed");
        const int first = numberFrom("HOTLAB_MONKEY_SEED", 1);
        for (int seed = first; seed < first + numberFrom("HOTLAB_MONKEY_WINDOWS", 4); ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }
    void theWindowSurvives() {
        QFETCH(int, seed);
        // A window may shrink under a drag; that is no fault.
        QTest::failOnWarning(QRegularExpression("^(?!Mouse event at .* occurs outside)"));
        const QStringList presets = presetNames();
        Driver user({}, presets[seed % presets.size()]);
        Lab* lab = user.window().lab();
        QStringList failures;
        connect(lab->runner(), &Runner::failed, lab, [&](const QString& message) { failures += message; });

        QVERIFY_THROWS_NO_EXCEPTION(Monkey(&user.window(), seed).play(numberFrom("HOTLAB_MONKEY_STEPS", 150)));

        const Scenario last = lab->scenario();
        QVERIFY(readScenario(writeScenario(last)) == last);
        lab->playback()->setPlaying(false);
        // The monkey may have asked for a run of many seconds, which is no fault.
        if (QTest::qWaitFor([&] { return !lab->runner()->isBusy(); }, 5000))
            QVERIFY(lab->runner()->drawing()->scenario() == last);
        // Nor is it one that the events engine refuses a run past its stated limit.
        failures.removeIf([](const QString& message) { return message.contains("the events engine follows at most"); });
        QCOMPARE(failures.join('\n'), QString());

        QUndoStack* history = lab->shown()->history();
        const int index = history->index();
        history->setIndex(0);
        history->setIndex(index);
        QVERIFY(lab->scenario() == last);

        // The window ends in the middle of a run.
        lab->open(last, "again");
        QVERIFY(lab->runner()->isBusy());
    }

    /// The editor asks before it drops a draft, and closing that question returns to the editor.
    void theStepsMayEndInAnEditedLesson() {
        Driver user;
        QString fault = "no editor opened";
        user.onDialog([&](QDialog* editor) {
            user.startTyping(editor->findChild<QPlainTextEdit*>(), "A draft");
            fault = faultAtTheEnd(user);
            editor->hide();
        });
        user.click("addPage");
        QCOMPARE(fault, "");
    }

    void aDialogThatNeverClosesIsNamed() {
        Driver user;
        StuckDialog dialog(&user.window());
        dialog.open();
        QCOMPARE(faultAtTheEnd(user), "a dialog does not close: Stuck");
    }

    void aDialogThatHoldsUpSaveIsNamed() {
        Driver user;
        StuckDialog dialog(&user.window());
        connect(user.window().findChild<QAction*>("save"), &QAction::triggered, &dialog, &QDialog::open);
        QCOMPARE(faultAtTheEnd(user), "a dialog does not close: Stuck");
    }

    void aDialogWithAnEventLoopOfItsOwnIsNamed() {
        Driver user;
        QTimer::singleShot(0, [&] { StuckDialog(&user.window()).exec(); });
        QCOMPARE(faultAtTheEnd(user, 1), "an event loop of its own in QDialog \"Stuck\"");
    }
};

HOTLAB_SUITE(MonkeyTest);

} // namespace hotlab::test

#include "monkey_test.moc"
