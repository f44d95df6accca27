#pragma once

#include "app/lessons/window_parts.h"
#include "model/lesson/walk.h"

#include <map>

class QAction;

namespace hotlab {

class Lab;
class LessonScreen;
class Toolbar;

/// Lessons, the gallery and presenting: their buttons and keys, and what each page does to the lab. They all work
/// on the lab's copy, and never touch its document.
class LessonController : public QObject {
    Q_OBJECT
public:
    LessonController(Lab* lab, Toolbar* toolbar, WindowParts parts);

    /// Null while no lesson is open.
    const LessonWalk* walk() const { return walk_ ? &*walk_ : nullptr; }

    /// The open scenario's lesson as it is presented, with its answer shown and its run paused. Pages count from 0,
    /// and include those that a class leaves out.
    void presentPage(std::size_t page);
    /// Null while there is no lesson and no presentation.
    const LessonScreen* screen() const { return frame_ != nullptr ? screen_ : nullptr; }

private:
    QAction* newAction(const char* name, const QString& text, const QKeySequence& keys,
                       void (LessonController::*slot)());
    void toggleLesson();
    void openGallery();
    void togglePresenting();
    void followOpened();

    void openLesson(const QString& preset, std::size_t page);
    void beginOwnLesson();
    void begin(const SharedLesson& lesson, const QString& name, std::size_t page);
    void end();
    void turnTo(std::size_t page);
    void switchLesson(const QString& name);
    void back();
    void next();
    void answer(std::optional<std::size_t> choice);
    void solve();
    void play(bool reveals);
    void noteSolved();
    void openDashboard();
    void announceOtherScenario();
    void returnToDocument();
    void keepWhatWasTried();
    void takeWhatWasTried();
    void enableActions();
    QString documentName() const;

    void makeScreen();
    void showPage();
    void arrange();

    Lab* lab_;
    WindowParts parts_;
    std::optional<LessonWalk> walk_;
    QString lessonName_;            // of its preset or file
    std::optional<Scenario> tried_; // the last copy that was left with edits, until another lesson or file is opened
    LessonScreen* screen_ = nullptr;
    QWidget* frame_ = nullptr; // the screen, or the magnifier around it
    bool presenting_ = false;
    bool announcing_ = false;
    bool sidebarOpen_ = false;
    std::map<QString, LessonWalk> leftLessons_; // the lessons that Back or Next has left, with their answers
    QList<QAction*> answers_;
    QAction* lesson_;
    QAction* back_;
    QAction* next_;
    QAction* leave_;
    QAction* takeTried_;
};

} // namespace hotlab
