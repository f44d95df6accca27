#include "tests/window/own_file.h"

#include <QtWidgets>

namespace hotlab::test {

/// The open file, changed by an editor or a second Hotlab.
class OutsideChangesTest : public QObject {
    Q_OBJECT

    /// As most editors save: a new file takes the old one's place.
    static void replaceOutside(const QString& path, int salts) {
        saveScenario(path, loadScenario("viral-post", {QString("%1=%2").arg(saltCount).arg(salts)}));
    }

    static void overwriteOutside(const QString& path, const QByteArray& text) {
        QFile file(path);
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(text) == text.size());
    }

private slots:
    void anUneditedDocumentReloadsEachTime() {
        OwnFile own;
        for (const int salts : {2, 3}) {
            replaceOutside(own.path, salts);
            QTRY_COMPARE(own.user.text(saltCount, "field"), QString::number(salts));
        }
        overwriteOutside(own.path, R"({"mitigations": {"salt": {"n": 5}}})");
        QTRY_COMPARE(own.saltsShown(), 5);
        QVERIFY(!own.user.window().isWindowModified());
        own.user.click("undo");
        QCOMPARE(own.saltsShown(), 3);
    }

    void aSaveInASecondWindowReachesOneThatOpenedALink() {
        OwnFile own;
        const QTemporaryDir elsewhere;
        QVERIFY(QFile::link(own.path, elsewhere.filePath("link.json")));
        Driver other({}, elsewhere.filePath("link.json"));
        for (const int salts : {2, 3}) {
            own.user.type(saltCount, QString::number(salts));
            own.user.click("save");
            QTRY_COMPARE(saltsOf(other.scenario()), salts);
        }
    }

    void saveStraightAfterAnOutsideEditKeepsIt() {
        OwnFile own;
        replaceOutside(own.path, 2);
        own.user.click("save");
        QCOMPARE(own.saltsSaved(), 2);
        QCOMPARE(own.saltsShown(), 2);
    }

    void whenBothHaveChangedTheUserIsAsked_data() {
        QTest::addColumn<QMessageBox::StandardButton>("answer");
        QTest::addColumn<int>("shown");
        QTest::addColumn<int>("saved");
        QTest::newRow("cancel") << QMessageBox::Cancel << 9 << 2;
        QTest::newRow("load") << QMessageBox::Open << 2 << 2;
        QTest::newRow("replace") << QMessageBox::Yes << 9 << 9;
    }
    void whenBothHaveChangedTheUserIsAsked() {
        QFETCH(QMessageBox::StandardButton, answer);
        QFETCH(int, shown);
        QFETCH(int, saved);
        OwnFile own;
        own.user.type(saltCount, "9");
        QString asked;
        own.user.onMessage(QMessageBox::Cancel, asked);
        replaceOutside(own.path, 2);
        QTRY_VERIFY(asked.contains("mine.json was changed outside"));
        // Putting the question off is no leave to overwrite.
        own.user.onMessage(answer, asked);
        own.user.click("save");
        QCOMPARE(own.saltsShown(), shown);
        QCOMPARE(own.saltsSaved(), saved);
        QCOMPARE(own.user.window().isWindowModified(), shown != saved);
        own.user.click("undo");
        QCOMPARE(own.saltsShown(), shown == 2 ? 9 : 8);
    }

    void enterOnTheQuestionKeepsBothVersions() {
        OwnFile own;
        own.user.type(saltCount, "9");
        own.user.onDialog([&](QDialog* box) {
            own.user.onDialog(&QDialog::accept); // the name that is offered
            QTest::keyClick(box, Qt::Key_Return);
        });
        replaceOutside(own.path, 2);
        QTRY_VERIFY(QFile::exists(own.folder.filePath("mine-copy.json")));
        QCOMPARE(saltsOf(loadScenario(own.folder.filePath("mine-copy.json"))), 9);
        QCOMPARE(own.saltsSaved(), 2);
    }

    void aDeletedFileLeavesUnsavedWorkAndIsWatchedFor() {
        OwnFile own;
        QVERIFY(QFile::remove(own.path));
        QTRY_VERIFY(own.user.window().isWindowModified());
        VERIFY_MENTIONS(own.user.text("notice"), "deleted");
        replaceOutside(own.path, 2);
        QTRY_COMPARE(own.saltsShown(), 2);
        QVERIFY(QFile::remove(own.path));
        own.user.click("save");
        QCOMPARE(own.saltsSaved(), 2);
    }

    void aFileMadeInvalidIsNeitherLoadedNorOverwritten() {
        OwnFile own;
        const QByteArray halfDone = R"({"mitigations": {"salt": {"n": 5}})";
        overwriteOutside(own.path, halfDone);
        QTRY_VERIFY(own.user.text("notice").contains("cannot be reloaded"));
        QCOMPARE(own.saltsShown(), 8);
        QString asked;
        own.user.onMessage(QMessageBox::Cancel, asked);
        own.user.click("save");
        QCOMPARE(contentsOf(own.path), halfDone);
        overwriteOutside(own.path, halfDone + "}");
        QTRY_COMPARE(own.saltsShown(), 5);
    }

    void aChangeDuringALessonWaitsForItsEnd() {
        OwnFile own;
        own.user.click("lesson");
        replaceOutside(own.path, 2);
        QTest::qWait(400);
        QCOMPARE(own.saltsShown(), 1);
        own.user.click("lessonClose");
        QTRY_COMPARE(own.saltsShown(), 2);
    }
};

HOTLAB_SUITE(OutsideChangesTest);

} // namespace hotlab::test

#include "outside_changes_test.moc"
