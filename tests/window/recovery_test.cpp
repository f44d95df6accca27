#include "model/scenario/lesson.h"
#include "tests/window/own_file.h"

#include <QtWidgets>

namespace hotlab::test {

class RecoveryTest : public QObject {
    Q_OBJECT

    static qsizetype copiesIn(const QString& folder) { return QDir(folder).entryList({"*.json"}).size(); }

    /// Sets N and ends without closing, once the edit has reached the disk.
    static void editAndCrash(const QString& source, const QString& folder) {
        Driver user({}, source, folder);
        user.type(saltCount, "9");
        QTRY_COMPARE(copiesIn(folder), 1);
    }

    static QString answerOffer(Driver& user, QMessageBox::StandardButton button) {
        QString offer;
        user.onMessage(button, offer);
        user.settle();
        return offer;
    }

private slots:
    /// The real program, whose `--set` is an unsaved edit.
    void editsAreOfferedAfterAKillAndNotBefore() {
#ifndef Q_OS_LINUX
        QSKIP("Only Linux takes the program's folders from the environment.");
#endif
        const QTemporaryDir home;
        const QString folder = home.filePath("Hotlab/Hotlab/recovery");
        const QString path = home.filePath("mine.json");
        saveFile(path, "{}");
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("QT_QPA_PLATFORM", "offscreen");
        for (const char* name : {"XDG_DATA_HOME", "XDG_CONFIG_HOME"})
            environment.insert(name, home.path());
        QProcess program;
        program.setProcessEnvironment(environment);
        program.start(QCoreApplication::applicationDirPath() + "/hotlab", {path, "--set", "/mitigations/salt/n=9"});
        QTRY_COMPARE_WITH_TIMEOUT(copiesIn(folder), 1, 60'000);
        {
            Driver second({}, "viral-post", folder);
            QCOMPARE(answerOffer(second, QMessageBox::Cancel), "");
            QVERIFY(second.close());
        }
        program.kill();
        QVERIFY(program.waitForFinished());

        Driver user({}, "viral-post", folder);
        VERIFY_MENTIONS(answerOffer(user, QMessageBox::Open), "mine.json");
        QCOMPARE(saltsOf(user.scenario()), 9);
        QVERIFY(user.window().isWindowModified());
        QCOMPARE(contentsOf(path), "{}");
        QCOMPARE(copiesIn(folder), 1); // for the next kill
        user.click("save");
        QCOMPARE(saltsOf(loadScenario(path)), 9);
        QVERIFY(QDir(folder).isEmpty());
    }

    void dismissingTheOfferKeepsTheCopy() {
        const QTemporaryDir folder;
        editAndCrash("viral-post", folder.path());
        for (const bool byEscape : {true, false}) {
            Driver user({}, "viral-post", folder.path());
            bool offered = false;
            user.onDialog([&](QDialog* box) {
                offered = true;
                if (byEscape)
                    QTest::keyClick(box, Qt::Key_Escape);
                else
                    box->close();
            });
            QTRY_VERIFY(offered);
            QCOMPARE(saltsOf(user.scenario()), 1);
            QVERIFY(user.close());
        }
        Driver user({}, "viral-post", folder.path());
        answerOffer(user, QMessageBox::Cancel);
        QString offer;
        user.onMessage(QMessageBox::Open, offer);
        user.pickFromMenu("menu", {"recover"});
        QCOMPARE(saltsOf(user.scenario()), 9);
    }

    void onlyTheUsersChoiceRemovesACopy() {
        const QTemporaryDir folder;
        editAndCrash("viral-post", folder.path());
        Driver user({}, "viral-post", folder.path());
        answerOffer(user, QMessageBox::Discard);
        QVERIFY(QDir(folder.path()).isEmpty());
        user.type(saltCount, "3");
        user.click("lesson");
        QTRY_COMPARE(copiesIn(folder.path()), 1);
        QString asked;
        user.onMessage(QMessageBox::Cancel, asked);
        QVERIFY(!user.close());
        QCOMPARE(copiesIn(folder.path()), 1);
        user.onMessage(QMessageBox::Discard, asked);
        QVERIFY(user.close());
        QVERIFY(QDir(folder.path()).isEmpty());
    }

    void aFileThatChangedSinceTheCrashIsNotOverwritten() {
        const QTemporaryDir folder;
        const QTemporaryDir work;
        saveFile(work.filePath("mine.json"), "{}");
        editAndCrash(work.filePath("mine.json"), folder.path());
        saveFile(work.filePath("mine.json"), R"({"seed": 5})");
        Driver user({}, "viral-post", folder.path());
        QString asked;
        user.onDialog([&](QDialog* offer) {
            user.onMessage(QMessageBox::Cancel, asked);
            QTest::keyClick(offer, Qt::Key_Return);
        });
        QTRY_VERIFY(asked.contains("changed outside"));
        QCOMPARE(saltsOf(user.scenario()), 9);
        QCOMPARE(loadScenario(work.filePath("mine.json")).start.seed, 5);
    }

    /// The pages are no valid lesson yet: one has no text, and the other's figure is never closed.
    void aHalfWrittenLessonIsRecoveredInItsEditor() {
        const QTemporaryDir folder;
        const QTemporaryDir afterCrash;
        const auto field = [](QDialog* editor, const char* name) { return editor->findChild<QWidget*>(name); };
        const auto pagesOf = [](QDialog* editor) { return editor->findChild<QListWidget*>("lessonPages"); };
        const auto pages = static_cast<int>(loadPreset("viral-post").lesson->steps.size()) + 1;
        Driver writer({}, "viral-post", folder.path());
        QString asked;
        writer.onDialog([&](QDialog* editor) {
            writer.startTyping(field(editor, "pageTitle"), "<b>New</b>");
            pagesOf(editor)->setCurrentRow(1);
            QTest::mouseClick(field(editor, "removePage"), Qt::LeftButton);
            editor->findChild<QMessageBox*>()->button(QMessageBox::Yes)->click();
            writer.startTyping(field(editor, "takeaway"), "Salt it");
            field(editor, "rightB")->setProperty("checked", true);
            writer.startTyping(field(editor, "pageText"), "It is at {/load");
            const auto copy = [&] {
                return contentsOf(folder.filePath(QDir(folder.path()).entryList({"*.json"}).value(0)));
            };
            if (QTest::qWaitFor([&] { return copy().contains("It is at {/load"); }))
                saveFile(afterCrash.filePath("copy.json"), copy());
            writer.onMessage(QMessageBox::Discard, asked);
            editor->reject();
        });
        writer.click("addPage");
        QCOMPARE(copiesIn(afterCrash.path()), 1);
        QCOMPARE(copiesIn(folder.path()), 0); // the writer chose to drop it

        Driver user({}, "kafka-lag", afterCrash.path());
        QStringList found;
        user.onDialog([&](QDialog* offer) {
            QTest::keyClick(offer, Qt::Key_Return);
            user.onDialog([&](QDialog* editor) {
                found << field(editor, "pageText")->property("plainText").toString()
                      << field(editor, "takeaway")->property("text").toString()
                      << field(editor, "rightB")->property("checked").toString()
                      << pagesOf(editor)->item(pagesOf(editor)->count() - 1)->text();
                editor->done(0);
            });
        });
        QTRY_VERIFY_WITH_TIMEOUT(!found.isEmpty(), 60'000);
        QCOMPARE(found, (QStringList{"It is at {/load", "Salt it", "true", QString("%1.  <b>New</b>").arg(pages)}));
    }

    void aDamagedCopyIsReportedAndKept() {
        const QTemporaryDir folder;
        saveFile(folder.filePath("damaged.json"), "{");
        Driver user({}, "viral-post", folder.path());
        QString message;
        user.onDialog([&](QDialog* offer) {
            user.onMessage(QMessageBox::Ok, message);
            QTest::keyClick(offer, Qt::Key_Return);
        });
        QTRY_VERIFY(message.contains("damaged.json"));
        QCOMPARE(copiesIn(folder.path()), 1);
    }

    void aCopyThatCannotBeWrittenIsReported() {
        const QTemporaryDir folder;
        saveFile(folder.filePath("file"), "");
        Driver user({}, "viral-post", folder.filePath("file/recovery"));
        user.type(saltCount, "3");
        QTRY_VERIFY(user.text("notice").contains("No recovery copy"));
    }
};

HOTLAB_SUITE(RecoveryTest);

} // namespace hotlab::test

#include "recovery_test.moc"
