#include "app/files/files.h"
#include "app/lessons/lesson_controller.h"
#include "app/lessons/lesson_order.h"
#include "app/window/file_actions.h"
#include "tests/window/driver.h"
#include "tests/window/lesson_driver.h"
#include "tests/window/text_faults.h"
#include "views/controls/setting_control.h"
#include "views/lessons/gallery_card.h"

#include <QtWidgets>

namespace hotlab::test {

class LessonsTest : public QObject {
    Q_OBJECT

    static QString tileOnPage(Driver& user, const QString& figure, const char* part = "value") {
        return onPage(user, "tile:" + figure)->findChild<QLabel*>(part)->text();
    }

    static bool isMarkedSolved(Driver& user, const QString& preset) {
        const QString card = QString("card:%1:%2").arg(preset).arg(walkOf(user)->index());
        user.click("gallery");
        return user.find(card)->accessibleDescription().contains("Solved");
    }

private slots:
    void init() { QSettings().clear(); }

    void stepsGoBackAndTheirSlidersStayLive() {
        Driver user;
        startAt(user, [](const LessonStep& page) { return page.title == "Salt the key"; });
        QCOMPARE(tileOnPage(user, "/writes/failed_share"), "0%");
        const QString text = user.text("lessonPanel", "text");
        user.typeInto(onPage(user, "/mitigations/salt/n")->findChild<QWidget*>("field"), "1");
        QCOMPARE(tileOnPage(user, "/load/max"), "182%"); // (7,800 + 1,300) / 5,000
        QCOMPARE(user.text("lessonPanel", "text"), text);
        user.click("lessonRestore");
        QCOMPARE(user.scenario().start.families[0].mitigations.salt.n, 4);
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
        QTRY_COMPARE(user.text("goal:1"), "○ At most 250 clicks at risk (now 5,000)");
        QCOMPARE(user.find("goal:1")->property("look").toString(), "");
        user.typeInto(field, "40 ms");
        QTRY_COMPARE(user.text("outcome"), "Solved!");
        emit user.window().lab()->intents()->removeChange(0);
        QTRY_COMPARE(user.text("outcome"), "Only the controls below may change. Reset starts again.");
    }

    void aDiagnosisShowsOnlyThePlots() {
        Driver user({}, "hot-or-undersized");
        startAt(user, std::mem_fn(&LessonStep::diagnosis));
        QVERIFY(user.find("pageView", "heatmap")->isVisible());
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
        user.press(&user.window(), Qt::Key_C);
        QVERIFY(user.text("mark:2").startsWith("✓ You chose"));
        QCOMPARE(tileOnPage(user, "/hot_keys/0/fan_out"), "128");
        QVERIFY(user.find("toolbar")->isEnabled());
    }

    void aClickerGoesAlongThePathAndEscapeLeaves() {
        Driver user;
        user.press(&user.window(), Qt::Key_F5);
        QVERIFY(user.window().isFullScreen() && !user.find("toolbar")->isVisible());
        user.window().resize(1280, 720);
        const auto source = [&] { return user.window().lab()->shown()->source(); };
        const auto click = [&](Qt::Key key) { QTest::keyClick(&user.window(), key); };
        QStringList visited;
        QSet<QString> pages;
        for (int presses = 0; source() != recapName; ++presses) {
            visited.push_back(source());
            pages.insert(source() + onPage<QLabel>(user, "position")->text());
            QVERIFY(walkOf(user)->page().inClass);
            QVERIFY(presses < 200);
            click(Qt::Key_PageDown);
        }
        visited.removeDuplicates();
        QStringList path = presetNames();
        path.removeIf([](const QString& name) { return loadPreset(name).lesson->pathMinutes == 0; });
        QCOMPARE(visited, path);
        QVERIFY(pages.size() + 1 <= 38);
        keepPicture(user, "recap");
        QCOMPARE(onPage<QLabel>(user, "text")->text().count('\n') + 1, path.size());
        QCOMPARE(textFaults(*screenOf(user)), QStringList());

        while (source() != path[path.size() - 2]) {
            QVERIFY(!walkOf(user)->awaitsAnswer() && walkOf(user)->page().inClass);
            click(Qt::Key_PageUp);
        }
        QVERIFY(walkOf(user)->atEnd());
        while (walkOf(user))
            click(Qt::Key_PageDown);
        QCOMPARE(screenOf(user)->findChildren<SettingControl*>().size(), 5);
        keepPicture(user, "present-free");
        user.press(&user.window(), Qt::Key_Escape);
        QVERIFY(!user.window().isFullScreen());
        QVERIFY(user.find("toolbar")->isVisible() && user.find("sidebar")->isVisible());
    }

    void aRevealPlaysTheRunAndStopsWhereTheFiguresAreRead() {
        Driver user;
        user.click("lesson");
        user.press(&user.window(), Qt::Key_D); // there are three answers
        QVERIFY(walkOf(user)->awaitsAnswer());
        QTest::keyClick(&user.window(), Qt::Key_B);
        const Playback* playback = user.window().lab()->playback();
        QVERIFY(playback->isPlaying() && playback->timeS() < 45);
        QTRY_VERIFY_WITH_TIMEOUT(!playback->isPlaying(), 60000);
        QCOMPARE(playback->timeS(), 60);
    }

    void aClassCountsItsOwnPagesAndAPageLeftOutCanStillBePresented() {
        Driver user({}, "local-aggregation"); // of its seven pages, a class sees 1, 4, 5 and 6
        user.press(&user.window(), Qt::Key_F5);
        user.press(&user.window(), Qt::Key_PageDown);
        QVERIFY(onPage(user, "question")->isVisible() && onPage(user, "mark:1")->isVisible());
        user.press(&user.window(), Qt::Key_PageDown);
        QCOMPARE(onPage<QLabel>(user, "position")->text(), "PAGE 2 OF 4");
        QVERIFY(onPage(user, "span")->isVisible());
        user.press(&user.window(), Qt::Key_Escape);
        QCOMPARE(user.text("position"), "PAGE 4 OF 7");
        user.press(&user.window(), Qt::Key_PageUp);
        user.press(&user.window(), Qt::Key_F5);
        QCOMPARE(onPage<QLabel>(user, "position")->text(), "PAGE 3 OF 7");
    }

    /// Without salts the post's shard gets (7,800 + 1,300) / 5,000.
    void aPageNamesTheRunThatItComparesWith() {
        Driver user;
        startAt(user, [](const LessonStep& page) { return page.title == "Add shards?"; });
        QVERIFY(paintedTexts(*onPage(user, "pageView")).contains("With 16 shards"));
        user.click("lessonNext");
        settle(user);
        QCOMPARE(tileOnPage(user, "/load/max", "detail"), "was 182% without salts");
    }

    void whatWasTriedInOneLessonIsNotOfferedAfterAnother() {
        Driver user;
        startAt(user, [](const LessonStep& page) { return page.title == "Salt the key"; });
        user.typeInto(user.find("pageControls", "field"), "9");
        user.click("gallery");
        user.click("card:flash-sale:0");
        user.click("lessonClose");
        QVERIFY(!user.window().findChild<QAction*>("takeTried")->isEnabled());
    }

    void everySettingIsWithinReachInASmallWindow() {
        Driver user;
        user.window().resize(960, 540);
        startAt(user, [](const LessonStep& page) { return page.title == "Salt the key"; });
        user.click("lessonSidebar");
        keepPicture(user, "sidebar-small");
        QVERIFY(user.find("sidebar")->isVisible());
        user.click("lessonUnfold");
        QVERIFY(user.find("pageView")->isVisible() && !user.find("sidebar")->isVisible());
        QCOMPARE(user.window().size(), QSize(960, 540));
    }

    /// Four weeks of 100 bytes a second are 242 MB.
    void aPlotIsScaledToThePartThatThePageShows() {
        Driver user({}, "time-buckets");
        startAt(user, [](const LessonStep& page) { return page.title == "Without buckets"; });
        QVERIFY(paintedTexts(*onPage(user, "linePlot")).contains("300 MB"));
    }

    void aSolvedChallengeIsRemembered() {
        Driver user({}, "choosing-n");
        startAt(user, std::mem_fn(&LessonStep::isChallenge));
        user.typeInto(user.find("pageControls", "field"), "10");
        QTRY_COMPARE(user.text("outcome"), "Solved!");
        QVERIFY(isMarkedSolved(user, "choosing-n"));
    }

    void aChallengeIsNeverMarkedOnceItsSolutionWasSeen() {
        {
            Driver earlier({}, "choosing-n");
            startAt(earlier, std::mem_fn(&LessonStep::isChallenge));
            earlier.click("lessonSolve");
            earlier.click("lessonRestore");
            earlier.typeInto(earlier.find("pageControls", "field"), "10");
            QTRY_VERIFY(earlier.text("outcome").startsWith("Goals met"));
        }
        Driver user({}, "choosing-n");
        startAt(user, std::mem_fn(&LessonStep::isChallenge));
        user.typeInto(user.find("pageControls", "field"), "10");
        QTRY_VERIFY(user.text("outcome").startsWith("Goals met"));
        QVERIFY(!isMarkedSolved(user, "choosing-n"));
    }

    void aDiagnosisIsMarkedOnlyIfTheFirstAnswerIsRight() {
        for (const bool missesFirst : {false, true}) {
            QSettings().clear();
            Driver user({}, "hot-or-undersized");
            if (missesFirst) {
                startAt(user, std::mem_fn(&LessonStep::diagnosis));
                user.click("answer:0");
                QCOMPARE(user.find("mark:0")->property("look").toString(), "");
                user.click("lessonClose");
            }
            startAt(user, std::mem_fn(&LessonStep::diagnosis));
            user.click("answer:2");
            QCOMPARE(isMarkedSolved(user, "hot-or-undersized"), !missesFirst);
        }
    }

    void aPagesTextKeepsItsFiguresWhenItIsPresentedAfterAnEdit() {
        Driver user;
        startAt(user, [](const LessonStep& page) { return page.title == "Salt the key"; });
        user.typeInto(user.find("pageControls", "field"), "9");
        user.press(&user.window(), Qt::Key_F5);
        QTRY_VERIFY(onPage<QLabel>(user, "text")->text().contains("read all 4 names"));
        QCOMPARE(user.scenario().start.families[0].mitigations.salt.n, 9);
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
        user.window().resize(960, 540);
        user.click("gallery");
        for (const QString& preset : presetNames())
            QTRY_VERIFY_WITH_TIMEOUT(dynamic_cast<GalleryCard*>(user.find("card:" + preset + ":0"))->hasHeat(), 60000);
        QVERIFY(user.find("card:viral-post:0")->accessibleDescription().contains("Path 1"));
        keepPicture(user, "gallery", user.find("galleryDialog"));
        QCOMPARE(textFaults(*user.find("galleryDialog")), QStringList());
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
        QVERIFY(user.text("drift").contains("“Mean load” does not hold"));
    }
};

HOTLAB_SUITE(LessonsTest);

} // namespace hotlab::test

#include "lessons_test.moc"
