#include "app/files/files.h"
#include "app/window/file_actions.h"
#include "app/window/habits.h"
#include "tests/window/driver.h"
#include "views/style/theme.h"

#include <QtWidgets>

namespace hotlab::test {

class HabitsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    QString scenarioFile(const QString& name, int shards) {
        saveFile(folder_.filePath(name), R"({"cluster": {"shards": )" + QByteArray::number(shards) + "}}");
        return folder_.filePath(name);
    }

    static void drop(Driver& user, const QStringList& paths) {
        QList<QUrl> urls;
        for (const QString& path : paths)
            urls.push_back(QUrl::fromLocalFile(path));
        QMimeData data;
        data.setUrls(urls);
        QDragEnterEvent enter(QPoint(600, 400), Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
        QDropEvent release({600, 400}, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(user.window().windowHandle(), &enter);
        QApplication::sendEvent(user.window().windowHandle(), &release);
        user.settle();
    }

private slots:
    void recentFilesAreThereAtTheNextStart() {
        {
            Driver user;
            forgetRecentFiles();
            for (int shards = 1; shards <= 10; ++shards)
                QVERIFY(user.window().files()->openFile(scenarioFile(QString("a&%1.json").arg(shards), shards)));
        }
        Driver user;
        QCOMPARE(recentFiles().size(), 8);
        user.pickFromMenu("menu", {"recent", "a&&7.json"});
        QCOMPARE(user.scenario().start.cluster.shards, 7);
        QVERIFY(recentFiles().constFirst().endsWith("a&7.json"));
    }

    void aDroppedScenarioOpens() {
        Driver user;
        drop(user, {scenarioFile("dropped.json", 5)});
        QCOMPARE(user.scenario().start.cluster.shards, 5);
    }

    void aDroppedMeasurementGoesToTheImport() {
        Driver user;
        for (const QString name :
             {"key-rates.csv", "contributor-insights.json", "tables/log.jsonl", "tools/prometheus-query-range.json"}) {
            QString title;
            user.onDialog([&](QDialog* dialog) {
                title = dialog->windowTitle();
                dialog->reject();
            });
            drop(user, {HOTLAB_SOURCE_DIR "/tests/data/import/" + name});
            QVERIFY2(title.contains("Import"), qPrintable(name));
        }
    }

    void droppedLogsAreOneMeasurement() {
        Driver user;
        saveFile(folder_.filePath("log.1"), "time,key,op\n1,a,GET\n2,a,GET\n");
        saveFile(folder_.filePath("log"), "time,key,op\n3,a,GET\n4,b,GET\n5,a,GET\n");
        QString source;
        user.onDialog([&](QDialog* dialog) {
            if (QTest::qWaitFor([&] { return user.find("stop")->isHidden(); }, 60'000))
                source = user.text("source");
            dialog->reject();
        });
        drop(user, {folder_.filePath("log"), folder_.filePath("log.1")});
        VERIFY_MENTIONS(source, "5 rows counted");
    }

    void twoDroppedScenariosAreRefused() {
        Driver user;
        const Scenario before = user.scenario();
        QString message;
        user.onMessage(QMessageBox::Ok, message);
        drop(user, {scenarioFile("a.json", 5), scenarioFile("b.json", 6)});
        VERIFY_MENTIONS(message, "Drop one scenario");
        QVERIFY(user.scenario() == before);
    }

    void theLayoutIsRemembered() {
        {
            Driver user;
            user.click("more");
            user.window().resize(1100, 650);
            user.press(&user.window(), Qt::Key_Q, Qt::ControlModifier);
            QVERIFY(!user.window().isVisible());
        }
        Driver user;
        QVERIFY(user.window().restoreLayout());
        QCOMPARE(user.window().height(), 650); // the width is cut to the test's small screen
        QVERIFY(user.find("moreSettings")->isVisible());
    }

    void theThemeIsChosenAndRemembered() {
        Driver user;
        const auto lightness = [&] { return user.find("heatmap")->grab().toImage().pixelColor(2, 2).lightness(); };
        user.pickFromMenu("menu", {"themes", "theme:dark"});
        QVERIFY(lightness() < 64);
        QCOMPARE(rememberedTheme(), "dark");
        user.pickFromMenu("menu", {"themes", "theme:"});
        QVERIFY(lightness() > 192);
    }

    void termsAreExplainedWhereTheyStand() {
        Driver user;
        QVERIFY(user.find("tile:fan_out")->toolTip().contains("how many keys one read must fetch"));
        QVERIFY(user.find("/mitigations/cache/ttl_s")->toolTip().contains("time to live"));
        QVERIFY(user.find("verdict")->toolTip().contains("Hot key:"));
        user.click("view:plots");
        QVERIFY(user.tipAt(user.find("extraPlot"), {30, 10}).contains("99 of 100"));
        QString all;
        user.onDialog([&](QDialog* dialog) {
            all = dialog->findChild<QTextBrowser*>()->toPlainText();
            dialog->reject();
        });
        user.press(&user.window(), Qt::Key_F1);
        QVERIFY(all.contains("Tombstone:"));
    }

    void whatTakesTheFocusHasAName() {
        Driver user;
        for (const char* button : {"more", "pin", "follow"})
            user.click(button);
        QStringList nameless;
        for (const QWidget* widget : user.window().findChildren<QWidget*>())
            if ((widget->focusPolicy() & Qt::TabFocus) != 0 && widget->window() == &user.window() &&
                widget->accessibleName().isEmpty())
                nameless.push_back(widget->metaObject()->className() + (" " + widget->objectName()));
        QCOMPARE(nameless, QStringList());
    }

    void noTwoActionsShareAKey() {
        Driver user;
        QList<QKeySequence> keys;
        for (const QAction* action : user.window().findChildren<QAction*>())
            keys += action->shortcuts();
        QCOMPARE(QSet(keys.begin(), keys.end()).size(), keys.size());
    }

    void everyToolHasRoomOrIsInTheMenu() {
        Driver user;
        for (const int width : {1280, 1024, 1600}) {
            user.window().resize(width, 720);
            user.window().waitUntilDrawn();
            QRegion taken;
            for (const QPushButton* button : user.find("toolbar")->findChildren<QPushButton*>()) {
                QVERIFY2(button->isVisible() || width < 1600, qPrintable(button->objectName()));
                if (!button->isVisible())
                    continue;
                QVERIFY(button->width() >= std::min(button->sizeHint().width(), button->maximumWidth()));
                QVERIFY(button->geometry().right() < width && !taken.intersects(button->geometry()));
                taken += button->geometry();
            }
        }
        user.pickFromMenu("menu", {"follow"});
        QVERIFY(user.find("flow")->isVisible());
    }

    void moreSettingsLeaveTheSlidersInSight() {
        Driver user;
        user.click("more");
        for (const char* name : {"/workload/skew", "/mitigations/salt/n", "/mitigations/bucket/size_s",
                                 "/mitigations/cache/ttl_s", "/mitigations/flush/interval_s", "addHotKey", "heatmap"})
            QVERIFY2(user.find(name)->visibleRegion().boundingRect() == user.find(name)->rect(), name);
        QCOMPARE(user.window().size(), QSize(1280, 720));
        user.click("closeMore");
        QVERIFY(user.find("flow")->isVisible() && !user.find("moreSettings")->isVisible());
    }
};

HOTLAB_SUITE(HabitsTest);

} // namespace hotlab::test

#include "habits_test.moc"
