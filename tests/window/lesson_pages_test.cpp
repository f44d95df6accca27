#include "app/files/files.h"
#include "model/lesson/evidence.h"
#include "model/lesson/steps.h"
#include "tests/support/suites.h"
#include "tests/window/lesson_driver.h"
#include "tests/window/text_faults.h"

#include <QApplication>
#include <QLabel>
#include <QScrollArea>
#include <QScrollBar>

namespace hotlab::test {

/// Every page of every lesson, at 960 x 540 and 1280 x 720.
class LessonPagesTest : public QObject {
    Q_OBJECT

    /// Every figure that the page's words give, and that has a tile, stands on that tile.
    static QStringList unlikeFigures(Driver& user) {
        const LessonStep& page = walkOf(user)->page();
        std::string said = page.question ? "" : page.text;
        for (const Answer& answer : page.question.value_or(Question()).answers)
            said += answer.why;
        const QString words = wordsIn(onPage(user, "lessonScroll"));
        QStringList faults;
        for (const std::string& figure : figuresIn(said))
            if (const QWidget* tile = onPage(user, "tile:" + QString::fromStdString(figure)); tile == nullptr)
                faults.push_back("no tile for " + QString::fromStdString(figure));
            else if (const QString value = tile->findChild<QLabel*>("value")->text().remove(" /s").remove("×");
                     !words.contains(value))
                faults.push_back(QString::fromStdString(figure) + " is " + value + " on its tile, but not in the text");
        return faults;
    }

    static QStringList faultsOnPage(Driver& user, QSize size, bool mayScroll) {
        const LessonWalk& walk = *walkOf(user);
        QStringList faults = textFaults(*screenOf(user));
        if (!mayScroll && onPage<QScrollArea>(user, "lessonScroll")->verticalScrollBar()->maximum() > 0)
            faults.push_back("too long for the screen");
        if (!onPage(user, "drift")->isHidden())
            faults.push_back(onPage<QLabel>(user, "drift")->text());
        if (const QString words = wordsIn(screenOf(user)); words.contains("{/") || words.contains("…"))
            faults.push_back("a figure is missing");
        if (user.window().size() != size)
            faults.push_back("the window has grown");
        if (walk.page().question && !onPage(user, "question")->isVisible())
            faults.push_back("the question is gone");
        if (walk.visibility() != Visibility::Everything)
            return faults;
        for (const Field& field : controlsOf(walk.page()))
            if (const QWidget* control = onPage(user, QString::fromStdString(field.pointer()));
                !control->isVisible() || !control->isEnabled())
                faults.push_back("no control for " + control->objectName());
        return faults + unlikeFigures(user);
    }

    /// Only the small window's text may scroll.
    static void lookAtPage(Driver& user, const QString& name, QStringList& faults) {
        const auto look = [&](const QString& way, QSize size) {
            user.window().showNormal(); // the test's screen is smaller
            settle(user);
            user.window().resize(size);
            settle(user);
            keepPicture(user, way + "-" + name);
            for (const QString& fault : faultsOnPage(user, size, way == "small"))
                faults.push_back(name + ", " + way + ": " + fault);
        };
        look("small", {960, 540});
        look("read", {1280, 720});
        QTest::keyClick(&user.window(), Qt::Key_F5);
        look("shown", {1280, 720});
        QTest::keyClick(&user.window(), Qt::Key_F5);
        user.window().resize(1280, 720);
    }

private slots:
    void everyPageIsWholeAndAgreesWithItsTiles_data() {
        QTest::addColumn<QString>("preset");
        for (const QString& preset : presetNames())
            QTest::newRow(qPrintable(preset)) << preset;
    }

    void everyPageIsWholeAndAgreesWithItsTiles() {
        QFETCH(const QString, preset);
        Driver user({}, preset);
        user.click("lesson");
        QStringList faults;
        for (std::size_t page = 0;; ++page) {
            QCOMPARE(walkOf(user)->index(), page);
            const QString name = QString("%1-%2").arg(preset).arg(page + 1, 2, 10, QChar('0'));
            if (walkOf(user)->awaitsAnswer()) {
                QVERIFY(!user.find("verdict")->isVisible() && !user.find("lessonNext")->isEnabled());
                lookAtPage(user, name + "-asked", faults);
                user.click("answer:0");
            }
            lookAtPage(user, name, faults);
            QVERIFY(user.scenario() == walkOf(user)->scenario());
            if (!walkOf(user)->page().goals.empty()) {
                QTRY_VERIFY(user.text("outcome").startsWith("Not yet"));
                user.click("lessonSolve");
                QTRY_VERIFY(user.text("outcome").startsWith("Goals met"));
            }
            if (walkOf(user)->atEnd())
                break;
            user.click("lessonNext");
        }
        for (const QString& fault : faults)
            qWarning("%s", qPrintable(fault));
        QVERIFY(faults.isEmpty());
    }

    void theWindowItselfHasNoClippedText_data() { everyPageIsWholeAndAgreesWithItsTiles_data(); }

    void theWindowItselfHasNoClippedText() {
        QFETCH(const QString, preset);
        Driver user({}, preset);
        user.window().lab()->playback()->seek(LessonWalk(user.scenario().lesson).span().toS);
        QStringList faults;
        for (const QString view : {"plots", "flow", "ring", "skew"}) {
            user.click("view:" + view);
            keepPicture(user, view + "-" + preset);
            faults += textFaults(*user.find("pictures")) + textFaults(*user.find("verdict"));
        }
        for (const QString& fault : faults)
            qWarning("%s: %s", qPrintable(preset), qPrintable(fault));
        QVERIFY(faults.isEmpty());
    }

    void clippedTextIsFound() {
        QWidget page;
        page.resize(300, 100);
        (new QLabel("far too long for its label", &page))->setGeometry(0, 0, 40, 20);
        (new QLabel("under", &page))->setGeometry(0, 50, 100, 20);
        (new QLabel("over", &page))->setGeometry(5, 52, 100, 20);
        page.show();
        const QStringList faults = textFaults(page);
        QCOMPARE(faults.size(), 2);
        QVERIFY(faults[0].startsWith("cut off: far") && faults[1].startsWith("overprinted: under by over"));
    }
};

HOTLAB_SUITE(LessonPagesTest);

} // namespace hotlab::test

#include "lesson_pages_test.moc"
