#include "app/files/files.h"
#include "app/window/file_actions.h"
#include "tests/window/driver.h"

#include <QtWidgets>

namespace hotlab::test {

class DocumentsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

private slots:
    void anExportOpensAgainToTheSameRun() {
        const QString path = folder_.filePath("exported.json");
        Scenario exported;
        std::vector<float> heat;
        {
            Driver user;
            user.press(user.find("editMode"), Qt::Key_Down); // from now on
            user.drag("/mitigations/salt/n", 6);
            user.onFileDialog(path);
            user.shortcut(Qt::Key_E);
            exported = user.scenario();
            heat = user.window().lab()->runner()->drawing()->series.shards.loads;
        }
        Driver user;
        user.onFileDialog(path);
        user.click("open");
        QVERIFY(user.scenario() == exported);
        QVERIFY(user.window().lab()->runner()->drawing()->series.shards.loads == heat);
        QCOMPARE(user.find<QComboBox>("presets")->currentText(), "exported.json");
    }

    void aBadFileLeavesTheScenario() {
        const QString path = folder_.filePath("<b>bad.json");
        saveFile(path, R"({"workload": {"skew": 9}})");
        Driver user;
        user.drag("/mitigations/salt/n", 6);
        const Scenario edited = user.scenario();
        QString message;
        user.onMessage(QMessageBox::Ok, message);
        QVERIFY(!user.window().files()->openFile(path));
        user.settle();
        for (const char* words : {"<b>bad.json", "/workload/skew", "from 0 to 3"})
            VERIFY_MENTIONS(message, words);
        QVERIFY(user.scenario() == edited);
        QVERIFY(user.find("undo")->isEnabled());
    }

    void closingWithUnsavedEditsAsksFirst() {
        Driver user;
        user.drag("/mitigations/salt/n", 6);
        QString asked;
        user.onMessage(QMessageBox::Cancel, asked);
        QVERIFY(!user.close());
        QVERIFY(asked.contains("Save"));
        user.onMessage(QMessageBox::Discard, asked);
        QVERIFY(user.close());
    }

    void aSavedScenarioClosesWithNoQuestion() {
        const QString path = folder_.filePath("saved.json");
        Driver user;
        user.onFileDialog(path);
        user.click("save");
        user.drag("/mitigations/salt/n", 6);
        user.click("save");
        QCOMPARE(loadScenario(path).start.families[0].mitigations.salt.n, 6);
        QVERIFY(user.close());
    }

    void aSaveThatFailsKeepsTheWindowOpen() {
        Driver user;
        QDir(folder_.path()).mkdir("gone");
        user.onFileDialog(folder_.filePath("gone/saved.json"));
        user.click("save");
        QVERIFY(QDir(folder_.filePath("gone")).removeRecursively());
        user.drag("/mitigations/salt/n", 6);
        QString message;
        user.onMessage(QMessageBox::Ok, message);
        user.click("save");
        QVERIFY(message.contains("saved.json"));
        QVERIFY(user.window().isWindowModified());
    }

    void aPresetReplacesUnsavedEditsOnlyAfterAsking() {
        Driver user;
        user.drag("/mitigations/salt/n", 6);
        auto* presets = user.find<QComboBox>("presets");
        QString asked;
        user.onMessage(QMessageBox::Cancel, asked);
        user.choose(presets, presets->itemText(presets->count() - 1));
        QCOMPARE(presets->currentIndex(), 0);
        QCOMPARE(user.scenario().start.families[0].mitigations.salt.n, 6);
        user.onMessage(QMessageBox::Discard, asked);
        user.choose(presets, presets->itemText(presets->count() - 1));
        QVERIFY(user.scenario() == loadPreset(presetNames().constLast()));
    }
};

HOTLAB_SUITE(DocumentsTest);

} // namespace hotlab::test

#include "documents_test.moc"
