#include "app/exports/handout.h"
#include "app/files/files.h"
#include "app/window/file_actions.h"
#include "tests/support/suites.h"
#include "tests/window/lesson_driver.h"
#include "tests/window/text_faults.h"

#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>

namespace hotlab::test {

/// The first start, a new scenario, and a lesson of one's own.
class FirstStepsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    static void typeIn(QWidget* field, const QString& text) {
        field->setFocus();
        QTest::keySequence(field, QKeySequence::SelectAll);
        QTest::keyClicks(field, text);
    }

    static void pick(QComboBox* box, const QString& text) {
        QVERIFY2(box->findText(text) >= 0, qPrintable(text));
        box->setCurrentText(text);
        emit box->activated(box->currentIndex());
    }

    static void pressButton(QDialog* dialog, const char* name) {
        QTest::mouseClick(dialog->findChild<QPushButton*>(name), Qt::LeftButton);
    }

    static QString previewedWords(QDialog* editor) {
        return editor->findChild<QWidget*>("pagePreview")->accessibleDescription();
    }

    static void addPage(Driver& user, const std::function<void(QDialog*)>& write) {
        user.onDialog([&](QDialog* dialog) {
            write(dialog);
            keepPicture(user, "editor", dialog);
            pressButton(dialog, "keepLesson");
            if (dialog->isVisible()) {
                qWarning("%s", qPrintable(dialog->findChild<QLabel*>("lessonProblem")->text()));
                dialog->done(0);
            }
        });
        user.click("addPage");
    }

private slots:
    void theFirstStartSaysWhatToDrag() {
        Driver user;
        user.window().showHint();
        keepPicture(user, "hint");
        VERIFY_MENTIONS(user.text("hintText"), "Drag Salts, N to 4");
        user.drag("/mitigations/salt/n", 4);
        QCOMPARE(user.verdict(), "healthy");
        VERIFY_MENTIONS(user.text("hintText"), "Nothing is overloaded now");
        user.click("hintLesson");
        QVERIFY(walkOf(user) != nullptr);
    }

    /// A row that is locked for 5 ms takes 200 writes a second.
    void aNewScenarioHasWhatWasAskedAndNothingOfAPreset() {
        Driver user;
        user.onDialog([&](QDialog* dialog) {
            const auto part = [&](const char* pointer, const char* name) {
                return dialog->findChild<QWidget*>(pointer)->findChild<QWidget*>(name);
            };
            typeIn(part("/workload/hot_keys/0/writes_per_s", "field"), "400\r");
            keepPicture(user, "new", dialog);
            pick(qobject_cast<QComboBox*>(part("/cluster/kind", "choice")), "Postgres");
            QVERIFY(dialog->findChild<QWidget*>("/cluster/billing") == nullptr);
            typeIn(part("/cluster/transaction_ms", "field"), "5 ms");
            pressButton(dialog, "create");
        });
        user.shortcut(Qt::Key_N);
        QVERIFY(user.scenario().changes.empty() && !user.scenario().lesson && user.window().isWindowModified());
        QCOMPARE(user.scenario().start.cluster.timeoutMs, 30000);
        user.click("moreFigures");
        QTRY_VERIFY(user.text("tile:headroom", "value").endsWith("×"));
        VERIFY_NEAR(user.figure("headroom"), 0.5, 0.025); // its waiters fill the pool just before the lock is full
    }

    void whatDecidesTheResultIsOnTheDrawersFirstScreen() {
        Driver user({}, "auto-scaling");
        user.click("more");
        for (const char* name : {"/cluster/billing", "/cluster/wcu", "/workload/item_bytes"})
            QVERIFY2(user.find(name)->visibleRegion().boundingRect() == user.find(name)->rect(), name);
    }

    /// The poll's 10,000 votes a second are twice what a shard serves.
    void aTeacherMakesALessonAndIsWarnedOfASolutionThatFails() {
        saveFile(folder_.filePath("poll.json"),
                 R"({"workload": {"hot_keys": [{"key": "poll", "writes_per_s": 10000}]}})");
        Driver user;
        QVERIFY(user.window().files()->openFile(folder_.filePath("poll.json")));
        user.window().lab()->playback()->setPlaying(false);
        addPage(user, [](QDialog* dialog) {
            typeIn(dialog->findChild<QWidget*>("pageTitle"), "A poll");
            typeIn(dialog->findChild<QWidget*>("pageText"), "Its shard is at ");
            pressButton(dialog, "insert0");
            QCOMPARE(dialog->findChild<QPlainTextEdit*>("pageText")->toPlainText(),
                     "Its shard is at {Hottest shard, at peak}");
            QTRY_VERIFY(previewedWords(dialog).contains("Its shard is at 200%"));
        });
        user.type("/cluster/shards", "4");
        addPage(user, [](QDialog* dialog) {
            typeIn(dialog->findChild<QWidget*>("pageText"), "Cure it.");
            pick(dialog->findChild<QComboBox*>("goal0"), "at most");
            typeIn(dialog->findChild<QWidget*>("bound0"), "80%");
            pick(dialog->findChild<QComboBox*>("control0"), "Flush interval");
            const QLabel* problem = dialog->findChild<QLabel*>("lessonProblem");
            typeIn(dialog->findChild<QWidget*>("solution0"), "off");
            QTRY_VERIFY(problem->text().contains("at most 80%”: it gives 200%"));
            typeIn(dialog->findChild<QWidget*>("solution0"), "1 s");
            QTRY_VERIFY(problem->text().isEmpty());
        });
        user.shortcut(Qt::Key_S);
        QVERIFY(loadScenario(folder_.filePath("poll.json")) == user.scenario());

        user.press(&user.window(), Qt::Key_F5); // with the settings still those of page 2
        QCOMPARE(onPage<QLabel>(user, "position")->text(), "PAGE 1 OF 2");
        user.press(&user.window(), Qt::Key_Escape);
        QTRY_COMPARE(user.text("lessonPanel", "text"), "Its shard is at 200%");
        user.click("lessonNext");
        QCOMPARE(user.scenario().start.cluster.shards, 4);
        user.click("lessonSolve");
        QTRY_VERIFY(user.text("outcome").startsWith("Goals met"));
    }

    void aLessonThatIsOnlyLookedAtStaysAsItIs() {
        Driver user;
        user.onDialog([](QDialog* dialog) {
            for (int page = 0; page < 12; ++page)
                QTest::keyClick(dialog->findChild<QWidget*>("lessonPages"), Qt::Key_Down);
            pressButton(dialog, "keepLesson");
        });
        user.click("editLesson");
        QVERIFY(user.scenario() == loadPreset("viral-post"));
    }

    void anUnclosedFigureKeepsTheEditorOnItsPage() {
        Driver user;
        user.onDialog([](QDialog* dialog) {
            for (const char* tile : {"tile0", "tile1", "tile2", "tile3"})
                pick(dialog->findChild<QComboBox*>(tile), "none");
            typeIn(dialog->findChild<QWidget*>("pageText"), "It is at {/load/max");
            for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Up})
                QTest::keyClick(dialog->findChild<QWidget*>("lessonPages"), key);
            const QString problem = dialog->findChild<QLabel*>("lessonProblem")->text();
            const QString text = dialog->findChild<QPlainTextEdit*>("pageText")->toPlainText();
            dialog->done(0);
            VERIFY_MENTIONS(problem, "closing }");
            QCOMPARE(text, "It is at {/load/max");
        });
        user.click("editLesson");
    }

    void removingAPageLeavesTheNextAsItWas() {
        Driver user;
        user.onDialog([](QDialog* dialog) {
            for (int page = 0; page < 6; ++page) // to 64 salts, which the page after it caches
                QTest::keyClick(dialog->findChild<QWidget*>("lessonPages"), Qt::Key_Down);
            pressButton(dialog, "removePage");
            dialog->findChild<QMessageBox*>()->button(QMessageBox::Yes)->click();
            pressButton(dialog, "keepLesson");
        });
        user.click("editLesson");
        LessonWalk walk(user.scenario().lesson);
        walk.goTo(6);
        QCOMPARE(walk.page().title, "Cache the sum");
        QCOMPARE(walk.scenario().start.families[0].mitigations.salt.n, 64);
    }

    void theEditorFitsASmallWindowAndShowsNoPointer() {
        Driver user;
        user.window().resize(960, 540);
        user.click("editLesson");
        auto* editor = user.find<QDialog>("lessonEditor");
        auto* pages = user.find<QListWidget>("lessonPages");
        for (int page = 0; page < pages->count(); ++page) {
            pages->setCurrentRow(page);
            QTRY_VERIFY(previewedWords(editor).contains(user.text("pageTitle")));
            keepPicture(user, QString("editor-%1").arg(page + 1), editor);
            const QString words = wordsIn(editor) + user.find<QPlainTextEdit>("pageText")->toPlainText();
            QVERIFY2(!words.contains("{/"), qPrintable(words));
            QCOMPARE(user.text("lessonProblem"), "");
        }
        QVERIFY(editor->width() <= 960 && editor->height() <= 540);
        QVERIFY(user.find("bound0")->visibleRegion().boundingRect().width() == user.find("bound0")->width());
    }

    void aMovedPageKeepsItsRunAndARecoveredDraftHasTheMove() {
        Driver user;
        user.click("editLesson");
        user.find<QListWidget>("lessonPages")->setCurrentRow(7); // it caches the 64 salts of the page before
        user.click("pageUp");
        user.click("pageUp");
        QTest::keyClick(user.find("inClass"), Qt::Key_Space);
        pick(user.find<QComboBox>("compareWith"), "1.  A post goes viral");
        typeIn(user.find("compareName"), "at first");
        const QJsonObject draft = user.window().lab()->document()->lessonDraft();
        user.click("keepLesson");
        const SharedLesson kept = user.scenario().lesson;
        LessonWalk walk(kept);
        walk.goTo(5);
        QCOMPARE(walk.page().title, "Cache the sum");
        QCOMPARE(walk.scenario().start.families[0].mitigations.salt.n, 64);
        QVERIFY(!walk.page().inClass && walk.page().compareWith == 0U && walk.page().compareName == "at first");

        Driver afterCrash;
        afterCrash.window().lab()->document()->setLessonDraft(draft);
        emit afterCrash.window().lab()->lessonDraftRecovered();
        QTRY_VERIFY(afterCrash.window().findChild<QDialog*>("lessonEditor"));
        afterCrash.click("keepLesson");
        QVERIFY(afterCrash.scenario().lesson == kept);
    }

    void aLessonIsExportedAsAHandoutAndAPageAsASlide() {
        Driver user({}, "local-aggregation");
        user.onFileDialog(folder_.filePath("handout.pdf"));
        user.pickFromMenu("export", {"exportHandout"});
        QVERIFY(contentsOf(folder_.filePath("handout.pdf")).count("/Type /Page\n") >= 4);

        startAt(user, [](const LessonStep& page) { return page.callout.has_value(); });
        user.onFileDialog(folder_.filePath("slide.png"));
        user.pickFromMenu("export", {"exportPlot:png", "plot:page"});
        QCOMPARE(QImage(folder_.filePath("slide.png")).size(), QSize(1920, 1080));
    }

    /// The question's answer is 7 salts, and the challenge's solution is 10.
    void aHandoutAsksEverythingBeforeItShowsAnything() {
        const std::vector<FinishedPage> pages = finishPages(loadPreset("choosing-n").lesson, {});
        const auto [questions, findings, answers] = partsOfHandout(pages);
        const auto wordsOfPart = [](const HandoutPart& part) {
            QString html;
            for (const HandoutPart::Block& block : part.blocks)
                html += block.html;
            return html;
        };
        const QString asked = wordsOfPart(questions);
        QVERIFY(asked.contains("smallest number of salts") && asked.contains("Extra time"));
        QVERIFY(!asked.contains("Seven") && !asked.contains("Takeaway") && !asked.contains("Hottest shard:"));
        QVERIFY(std::ranges::none_of(questions.blocks, [](const auto& block) { return block.pictured != nullptr; }));
        for (const char* secret : {"Right.", "Salts, N: 10"})
            QVERIFY2(wordsOfPart(answers).contains(secret) && !(asked + wordsOfPart(findings)).contains(secret),
                     secret);
    }

    void tabFollowsTheReadingOrder() {
        Driver user;
        user.find("menu")->setFocus();
        QStringList reached;
        for (int press = 0; press < 60; ++press) {
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
            const QWidget* focused = QApplication::focusWidget();
            const QString around = focused->parentWidget()->objectName();
            reached.push_back(around.startsWith('/') ? around : focused->objectName());
        }
        qsizetype last = -1;
        for (const char* name :
             {"presets", "lesson", "export", "pin", "suggest", "/workload/skew", "/mitigations/salt/n", "cluster",
              "why", "moreFigures", "view:flow", "heatmap", "play", "speed", "editMode"}) {
            QVERIFY2(reached.indexOf(name) > last, qPrintable(name + (" in " + reached.join(' '))));
            last = reached.indexOf(name);
        }
    }
};

HOTLAB_SUITE(FirstStepsTest);

} // namespace hotlab::test

#include "first_steps_test.moc"
