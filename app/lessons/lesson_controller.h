#pragma once

#include "app/homework/workbook.h"

#include <QKeySequence>
#include <QObject>
#include <map>

class QAction;
class QWidget;

namespace hotlab {

class Lab;
class LessonScreen;
class MainWindow;

/// Lessons, the gallery and presenting: their buttons and keys, and what each page does to the lab. They all work
/// on the lab's copy, and never touch its document.
class LessonController : public QObject {
    Q_OBJECT
public:
    explicit LessonController(MainWindow* window);

    /// Null while no lesson is open.
    const LessonWalk* walk() const { return walk_ ? &*walk_ : nullptr; }

    /// The open scenario's lesson as it is presented, with its answer shown and its run paused. Pages count from 0,
    /// and include those that a class leaves out.
    void presentPage(std::size_t page);
    /// The lesson of the scenario that is shown, at this page.
    void openOwnLesson(std::size_t page);
    /// Takes up a lesson where this walk stands, with its answers. `name` is its preset's or its file's.
    void resume(LessonWalk walk, const QString& name);
    /// The open lesson, if there is one, from its first page and with no answers.
    void startAgain();

    bool isPresenting() const { return presenting_; }
    void togglePresenting();

    /// An attempt at a challenge is kept once the student pauses, or now.
    void keepAttemptNow() { attempts_.keepNow(); }

    /// Null while there is no lesson and no presentation.
    const LessonScreen* screen() const { return frame_ != nullptr ? screen_ : nullptr; }

signals:
    /// Another page, an answer, or the start or the end of a lesson or a presentation.
    void moved();
    void handInAsked();

private:
    QAction* newAction(const char* name, const QString& text, const QKeySequence& keys,
                       void (LessonController::*slot)());
    void toggleLesson();
    void chooseLesson();
    void followOpened();

    void begin(const SharedLesson& lesson, const QString& name, std::size_t page);
    void end();
    /// Homework shows the answer and the attempt that are kept for the page, unless it is reset.
    void turnTo(std::size_t page, bool resets = false);
    void switchLesson(const QString& name);
    void back();
    void next();
    void answer(std::optional<std::size_t> choice);
    void solve();
    void play(bool reveals);
    void noteAttempt();
    void noteSolved(const Scenario& attempt);
    void choose(std::size_t choice);
    bool isHomework() const;

    QString onwardText() const;
    void setSidebarOpen(bool open);
    void announceOtherScenario();
    void returnToDocument();
    void keepWhatWasTried();
    void takeWhatWasTried();
    void enableActions();
    QString documentName() const;

    void makeScreen();
    void showPage();
    void arrange();

    MainWindow* window_;
    Lab* lab_;
    std::optional<LessonWalk> walk_;
    QString lessonName_;            // of its preset or file
    std::optional<Scenario> tried_; // the last copy that was left with edits, until another lesson or file is opened
    LessonScreen* screen_ = nullptr;
    QWidget* frame_ = nullptr; // the screen, or the magnifier around it
    bool presenting_ = false;
    bool announcing_ = false;
    bool sidebarOpen_ = false;
    std::map<QString, LessonWalk> leftLessons_; // the lessons that Back or Next has left, with their answers
    AttemptKeeper attempts_;
    QList<QAction*> answers_;
    QAction* lesson_;
    QAction* back_;
    QAction* next_;
    QAction* present_;
    QAction* leave_;
    QAction* takeTried_;
};

} // namespace hotlab
