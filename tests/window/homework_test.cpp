#include "app/files/files.h"
#include "app/homework/workbook.h"
#include "app/window/file_actions.h"
#include "model/lesson/homework.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"
#include "tests/window/lesson_driver.h"

#include <QtWidgets>

namespace hotlab::test {

/// The poll's challenge passes with a flush interval of up to 0.1 s; see MarkingTest.
class HomeworkTest : public QObject {
    Q_OBJECT

    static constexpr const char* pollPath = HOTLAB_SOURCE_DIR "/tests/data/homework/poll.json";

    QTemporaryDir folder_;

    void openHomework(Driver& user) {
        saveScenario(folder_.filePath("theirs.json"), copyForStudents(loadScenario(pollPath)));
        user.window().files()->openFile(folder_.filePath("theirs.json"));
        user.settle();
    }

    static void answer(Driver& user, int choice, QMessageBox::StandardButton reply = QMessageBox::Yes) {
        QString question;
        user.onMessage(reply, question);
        user.click("answer:" + QString::number(choice));
    }

    static void turnToTheEnd(Driver& user) {
        while (!walkOf(user)->atEnd())
            user.click("lessonNext");
    }

    static void attempt(Driver& user, const QString& value) {
        user.typeInto(user.find("pageControls", "field"), value);
    }

    HandIn handInBy(Driver& user, const QString& button, const QString& student) {
        const QString path = folder_.filePath("hand-in.json");
        QFile::remove(path);
        user.onDialog([&](QDialog* dialog) {
            dialog->findChild<QLineEdit*>("student")->setText(student);
            keepPicture(user, "hand-in", dialog);
            QTest::mouseClick(dialog->findChild<QWidget*>("saveHandIn"), Qt::LeftButton);
        });
        user.onFileDialog(path);
        user.click(button);
        return readHandIn(contentsOf(path).toStdString());
    }

    static double intervalIn(const Work& work) { return work.set.at("/mitigations/flush/interval_s"); }

private slots:
    void init() {
        const Driver settingsAside;
        forgetKeptWork();
    }

    void homeworkGoesFromTheTeacherToTheStudentAndBack() {
        Driver teacher({}, pollPath);
        teacher.onFileDialog(folder_.filePath("exported.json"));
        teacher.pickFromMenu("export", {"exportForStudents"});
        {
            Driver student;
            student.window().files()->openFile(folder_.filePath("exported.json"));
            student.settle();
            answer(student, 0, QMessageBox::Cancel);
            QVERIFY(walkOf(student)->awaitsAnswer());
            answer(student, 1);
            const QString words = wordsIn(screenOf(student));
            QVERIFY2(words.contains("You chose B") && !words.contains(QRegularExpression("secret|✓|✗")),
                     qPrintable(words));
            turnToTheEnd(student);
            QVERIFY(student.find("lessonSolve")->isHidden());
            attempt(student, "80 ms");
            QCOMPARE(student.text("lessonNext"), "Hand in…");
            QCOMPARE(handInBy(student, "lessonNext", "<b>Zoë</b>").work.size(), 2);
        }
        teacher.window().activateWindow();
        teacher.onFileDialog(folder_.filePath("hand-in.json"));
        teacher.click("mark");
        keepPicture(teacher, "marks", teacher.find("marksDialog"));
        const QTreeWidgetItem* row = teacher.find<QTreeWidget>("marks")->topLevelItem(0);
        QCOMPARE(row->text(0), "<b>Zoë</b>");
        QCOMPARE(row->text(1), "2 of 2 passed");
        teacher.onFileDialog(folder_.filePath("marks.csv"));
        teacher.click("exportMarks");
        VERIFY_MENTIONS(contentsOf(folder_.filePath("marks.csv")), "<b>Zoë</b>,A live poll,4,true");
    }

    void answersAreThereAtTheNextStart() {
        {
            Driver user;
            openHomework(user);
            answer(user, 0);
            turnToTheEnd(user);
            attempt(user, "300 ms");
            QString question;
            user.onMessage(QMessageBox::Discard, question);
            QVERIFY(user.close());
        }
        Driver user;
        openHomework(user);
        QCOMPARE(walkOf(user)->choice().value_or(9), 0);
        turnToTheEnd(user);
        QCOMPARE(user.text("pageControls", "field"), "300 ms");
        user.click("lessonRestore");
        QVERIFY(user.scenario() == walkOf(user)->scenario());
        QCOMPARE(intervalIn(handInBy(user, "handIn", "Ada").work.back()), 0.3);
    }

    void anAttemptThatPassesIsNotLostToALaterOneThatFails() {
        Driver user;
        openHomework(user);
        answer(user, 1);
        turnToTheEnd(user);
        for (const char* interval : {"1 s", "50 ms", "90 ms", "2 s"})
            attempt(user, interval);
        QCOMPARE(intervalIn(handInBy(user, "handIn", "Ada").work.back()), 0.09);
    }

    void whatIsStillBeingTypedIsHandedIn() {
        Driver user;
        openHomework(user);
        QVERIFY(!user.window().findChild<QAction*>("present")->isEnabled());
        answer(user, 1);
        turnToTheEnd(user);
        attempt(user, "5 s");
        user.startTyping(user.find("pageControls", "field"), "80 ms");
        QCOMPARE(intervalIn(handInBy(user, "lessonNext", "Ada").work.back()), 0.08);
    }

    void aChallengesControlEditsTheValueThatIsJudgedWhereverThePlayheadIs() {
        nlohmann::json poll = nlohmann::json::parse(contentsOf(pollPath).toStdString());
        poll["changes"][0] = {{"at_s", 20}, {"set", {{"/mitigations/flush/interval_s", 2}}}};
        saveFile(folder_.filePath("timed.json"), QByteArray::fromStdString(poll.dump()));
        Driver user({}, folder_.filePath("timed.json"));
        startAt(user, &LessonStep::isChallenge);
        user.window().lab()->playback()->seek(5);
        attempt(user, "80 ms");
        QTRY_COMPARE(user.text("outcome"), "Solved!");
        QCOMPARE(intervalIn(handInBy(user, "handIn", "Ada").work.back()), 0.08);
    }

    void inAPresetTheFirstAnswerCountsAndALookAtTheSolutionIsTold() {
        Driver user({}, "choosing-n");
        for (const char* choice : {"answer:1", "answer:0"}) {
            user.click("lesson");
            user.click(choice);
            turnToTheEnd(user);
            user.click("lessonSolve");
            user.click("lessonClose");
        }
        const std::vector<Work> work = handInBy(user, "handIn", "Ada").work;
        QCOMPARE(work.size(), 2);
        QVERIFY(work[0].lesson == "choosing-n" && work[0].answer == 1 && work[1].sawSolution);
    }

    void aClasssVoteIsNobodysAnswer() {
        Driver user;
        user.press(&user.window(), Qt::Key_F5);
        user.window().findChild<QAction*>("answerB")->trigger();
        QCOMPARE(walkOf(user)->choice().value_or(9), 1);
        QVERIFY(allKeptWork().empty());
    }

    void theNextStudentStartsAfresh() {
        Driver user;
        openHomework(user);
        answer(user, 1);
        QString question;
        user.onDialog(
            [](QDialog* dialog) { QTest::mouseClick(dialog->findChild<QWidget*>("forgetAnswers"), Qt::LeftButton); });
        user.onMessage(QMessageBox::Discard, question);
        user.click("handIn");
        QVERIFY(allKeptWork().empty() && walkOf(user)->awaitsAnswer());
    }
};

HOTLAB_SUITE(HomeworkTest);

} // namespace hotlab::test

#include "homework_test.moc"
