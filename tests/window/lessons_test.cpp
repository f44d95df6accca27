#include "app/files/files.h"
#include "app/lessons/lesson_controller.h"
#include "app/window/file_actions.h"
#include "tests/window/driver.h"
#include "views/controls/setting_control.h"
#include "views/lessons/gallery_card.h"

#include <QtWidgets>

namespace hotlab::test {

class LessonsTest : public QObject {
    Q_OBJECT

    static const LessonWalk* walkOf(Driver& user) { return user.window().findChild<LessonController*>()->walk(); }

    /// A presentation's widgets are inside its scene.
    static QWidget* screenOf(Driver& user) {
        auto* view = user.window().findChild<QGraphicsView*>("presentation");
        return view ? qgraphicsitem_cast<QGraphicsProxyWidget*>(view->items().constLast())->widget()
                    : user.find("lessonScreen");
    }
    template <typename Widget = QWidget>
    static Widget* onPage(Driver& user, const QString& name) {
        return screenOf(user)->findChild<Widget*>(name);
    }

    static QString wordsIn(const QWidget* area) {
        QStringList words;
        for (const QWidget* widget : area->findChildren<QWidget*>())
            if (widget->isVisible())
                words.push_back(widget->property("text").toString());
        return words.join('\n');
    }

    static bool waitForFigures(Driver& user) {
        return QTest::qWaitFor([&] { return !wordsIn(onPage(user, "lessonScroll")).contains("…"); }, 60000);
    }

    static void startAt(Driver& user, const std::function<bool(const LessonStep&)>& wanted) {
        user.click("lesson");
        user.click("answer:0");
        while (!wanted(walkOf(user)->page()))
            user.click("lessonNext");
    }

    /// HOTLAB_PICTURES names a folder, for looking through every page.
    static void keepPicture(Driver& user, const QString& name, QWidget* of = nullptr) {
        user.window().waitUntilDrawn();
        if (const QString folder = qEnvironmentVariable("HOTLAB_PICTURES"); !folder.isEmpty())
            (of ? of : &user.window())->grab().save(folder + "/" + name + ".png");
    }

    static void checkOpenPage(Driver& user) {
        const LessonWalk& walk = *walkOf(user);
        QVERIFY(waitForFigures(user));
        QVERIFY(user.scenario() == walk.scenario());
        QVERIFY2(onPage(user, "drift")->isHidden(), qPrintable(onPage<QLabel>(user, "drift")->text()));
        QVERIFY(!wordsIn(screenOf(user)).contains("{/"));
        user.window().waitUntilDrawn();
        QVERIFY2(onPage<QScrollArea>(user, "lessonScroll")->verticalScrollBar()->maximum() == 0,
                 ("too long for the screen: " + walk.page().title).c_str());
        for (const Field& field : controlsOf(walk.page())) {
            const QWidget* control = onPage(user, QString::fromStdString(field.pointer()));
            QVERIFY(control->isVisible() && control->isEnabled());
        }
    }

private slots:
    void everyLessonIsWalkedToItsEnd_data() {
        QTest::addColumn<QString>("preset");
        for (const QString& preset : presetNames())
            QTest::newRow(qPrintable(preset)) << preset;
    }
    void everyLessonIsWalkedToItsEnd() {
        QFETCH(const QString, preset);
        Driver user({}, preset);
        user.click("lesson");
        for (std::size_t page = 0;; ++page) {
            QCOMPARE(walkOf(user)->index(), page);
            if (walkOf(user)->awaitsAnswer()) {
                QVERIFY(!user.find("verdict")->isVisible() && !user.find("lessonNext")->isEnabled());
                keepPicture(user, QString("%1-%2-asked").arg(preset).arg(page));
                user.click("answer:0");
            }
            checkOpenPage(user);
            QVERIFY(user.find("verdict")->isVisible());
            keepPicture(user, QString("%1-%2").arg(preset).arg(page));
            QCOMPARE(user.window().size(), QSize(1280, 720));
            if (!walkOf(user)->page().goals.empty()) {
                QVERIFY(user.text("outcome").startsWith("Not yet"));
                user.click("lessonSolve");
                QTRY_COMPARE(user.text("outcome"), "Solved!");
            }
            if (walkOf(user)->atEnd())
                break;
            user.click("lessonNext");
        }
    }

    void stepsGoBackAndTheirSlidersStayLive() {
        Driver user;
        startAt(user, [](const LessonStep& page) { return page.title == "Salt the key"; });
        QCOMPARE(user.verdict(), "healthy");
        QVERIFY(waitForFigures(user));
        const QString text = user.text("lessonPanel", "text");
        user.typeInto(onPage(user, "/mitigations/salt/n")->findChild<QWidget*>("field"), "1");
        QCOMPARE(user.verdict(), "hot key");
        QCOMPARE(user.text("lessonPanel", "text"), text);
        user.click("lessonRestore");
        QCOMPARE(user.scenario().start.mitigations.salt.n, 4);
        user.click("lessonSidebar");
        QCOMPARE(user.find("sidebar", "/mitigations/salt/n")->property("look").toString(), "tinted");
        QCOMPARE(user.window().size(), QSize(1280, 720));
        keepPicture(user, "sidebar");
        user.press(&user.window(), Qt::Key_PageUp);
        QCOMPARE(user.scenario().start.cluster.shards, 32);
        user.click("lessonClose");
        QVERIFY(user.scenario() == loadPreset("viral-post"));
        QVERIFY(user.find("sidebar")->isVisible() && !user.window().isWindowModified());
    }

    /// 5,000 × the interval are at risk, and 50 / the interval are written.
    void aChallengeIsJudgedLiveAndOnlyOnItsFreeControls() {
        Driver user({}, "local-aggregation");
        startAt(user, std::mem_fn(&LessonStep::isChallenge));
        QVERIFY(!user.find("sidebar")->isVisible() && !user.find("lessonSidebar")->isVisible());
        auto* field = user.find("pageControls", "field");
        user.typeInto(field, "1 s");
        QTRY_COMPARE(user.text("goal:1"), "✗ At most 250 clicks at risk (now 5,000)");
        user.typeInto(field, "40 ms");
        QTRY_COMPARE(user.text("outcome"), "Solved!");
        emit user.window().lab()->intents()->removeChange(0);
        QTRY_COMPARE(user.text("outcome"), "Only the controls below may change.");
    }

    void aDiagnosisShowsOnlyThePlots() {
        Driver user({}, "hot-or-undersized");
        startAt(user, std::mem_fn(&LessonStep::diagnosis));
        QVERIFY(user.find("stage", "heatmap")->isVisible());
        QVERIFY(!user.find("toolbar")->isEnabled());
        // Nor do the tools' keys give the answer away.
        int triggered = 0;
        for (const char* tool : {"pin", "follow", "suggest", "sweep", "exportReport"}) {
            const auto* action = user.window().findChild<QAction*>(tool);
            action->disconnect();
            connect(action, &QAction::triggered, this, [&] { ++triggered; });
            QTest::keySequence(&user.window(), action->shortcut());
        }
        QCOMPARE(triggered, 0);
        const QString words = wordsIn(&user.window());
        QVERIFY2(!words.contains("cart:7") && !words.contains("128") && !words.contains("salt", Qt::CaseInsensitive),
                 qPrintable(words));
        user.click("answer:2");
        QVERIFY(user.text("mark:2").startsWith("✓ You chose"));
        QCOMPARE(user.figure("fan_out"), 128);
        QVERIFY(user.find("toolbar")->isEnabled());
    }

    void aClickerGoesAlongThePathAndEscapeLeaves() {
        Driver user;
        user.press(&user.window(), Qt::Key_F5);
        QVERIFY(user.window().isFullScreen() && !user.find("toolbar")->isVisible());
        user.window().resize(1280, 720);
        QStringList visited;
        for (int presses = 0; walkOf(user); ++presses) {
            visited.push_back(user.window().lab()->shown()->source());
            if (!walkOf(user)->awaitsAnswer())
                checkOpenPage(user);
            keepPicture(user, QString("present-%1").arg(presses, 2, 10, QChar('0')));
            QVERIFY(presses < 200);
            user.press(&user.window(), Qt::Key_PageDown);
        }
        visited.removeDuplicates();
        QStringList path = presetNames();
        path.removeIf([](const QString& name) { return loadPreset(name).lesson->pathMinutes == 0; });
        QCOMPARE(visited, path);
        QCOMPARE(screenOf(user)->findChildren<SettingControl*>().size(), 5);
        keepPicture(user, "present-free");
        user.press(&user.window(), Qt::Key_Escape);
        QVERIFY(!user.window().isFullScreen());
        QVERIFY(user.find("toolbar")->isVisible() && user.find("sidebar")->isVisible());
    }

    void aPagesTextKeepsItsFiguresWhenItIsPresentedAfterAnEdit() {
        Driver user;
        startAt(user, [](const LessonStep& page) { return page.title == "Salt the key"; });
        user.typeInto(user.find("pageControls", "field"), "9");
        user.press(&user.window(), Qt::Key_F5);
        QTRY_VERIFY(onPage<QLabel>(user, "text")->text().contains("ask all 4 names"));
        QCOMPARE(user.scenario().start.mitigations.salt.n, 9);
    }

    void aPresentedListOfChoicesStaysOnTheScreen() {
        Driver user({}, "skewed-suffix");
        startAt(user, [](const LessonStep& page) { return !page.controls.empty(); });
        user.press(&user.window(), Qt::Key_F5);
        const auto* view = user.find<QGraphicsView>("presentation");
        onPage<QComboBox>(user, "choice")->showPopup();
        QCOMPARE(view->items().size(), 2);
        QTRY_VERIFY(view->items().constFirst()->sceneBoundingRect().bottom() < view->sceneRect().bottom() + 1);
    }

    void theGalleryDrawsEachPresetAndOpensItsLesson() {
        Driver user;
        user.click("gallery");
        for (const QString& preset : presetNames())
            QTRY_VERIFY_WITH_TIMEOUT(dynamic_cast<GalleryCard*>(user.find("card:" + preset + ":0"))->hasHeat(), 60000);
        QVERIFY(user.find("card:viral-post:0")->accessibleDescription().contains("Path 1"));
        keepPicture(user, "gallery", user.find("galleryDialog"));
        user.click("card:flash-sale:0");
        QCOMPARE(user.text("lessonPanel", "title"), "A flash sale");
    }

    void aTeachersFileOpensAndItsTextStaysText() {
        const QTemporaryDir folder;
        saveFile(folder.filePath("mine.json"),
                 R"({"workload": {"writes_per_s": 8000, "skew": 0}, "lesson": {)"
                 R"("story": "<b>x</b> a&b %1 {/load/mean}", "claims": {"/load/mean": [0.5, 1]}}})");
        Driver user;
        QVERIFY(user.window().files()->openFile(folder.filePath("mine.json")));
        user.click("lesson");
        QTRY_COMPARE(user.text("lessonPanel", "text"), "<b>x</b> a&b %1 10%");
        QCOMPARE(onPage<QLabel>(user, "text")->textFormat(), Qt::PlainText);
        QVERIFY(user.text("drift").contains("/load/mean does not hold"));
    }
};

HOTLAB_SUITE(LessonsTest);

} // namespace hotlab::test

#include "lessons_test.moc"
