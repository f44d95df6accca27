#include "app/lessons/lesson_controller.h"

#include "app/files/files.h"
#include "app/lessons/gallery.h"
#include "app/lessons/lesson_order.h"
#include "app/lessons/lesson_screen.h"
#include "app/window/main_window.h"
#include "app/window/messages.h"
#include "app/window/toolbar.h"
#include "model/lesson/authoring.h"
#include "views/lessons/lesson_panel.h"
#include "views/lessons/magnifier.h"
#include "views/pictures/picture_tabs.h"
#include "views/style/prose.h"

#include <QAction>
#include <QFileInfo>
#include <QScopedValueRollback>

namespace hotlab {
namespace {

/// Whether the scenario has a lesson, and its settings are still those that the lesson is about. The editor leaves them
/// as on one of the pages. A slider may also bring a preset there, but that is by chance.
bool isAsInItsLesson(const Scenario& scenario) {
    if (!scenario.lesson)
        return false;
    const auto isAsIn = [&](const Scenario& other) {
        return scenario.start == other.start && scenario.changes == other.changes;
    };
    if (isAsIn(scenario.lesson->origin))
        return true;
    for (std::size_t step = 1; step <= scenario.lesson->steps.size(); ++step)
        if (isAsIn(scenarioOfStep(*scenario.lesson, step)))
            return presetWith(*scenario.lesson).isEmpty();
    return false;
}

} // namespace

LessonController::LessonController(MainWindow* window)
    : QObject(window), window_(window), lab_(window->lab()),
      lesson_(newAction("lesson", "Start or close this scenario's lesson", Qt::CTRL | Qt::Key_L,
                        &LessonController::toggleLesson)),
      back_(newAction("pageBack", "Back", Qt::Key_PageUp, &LessonController::back)),
      next_(newAction("pageNext", "Next", Qt::Key_PageDown, &LessonController::next)),
      present_(
          newAction("present", "Present: full screen, in large type", Qt::Key_F5, &LessonController::togglePresenting)),
      leave_(newAction("leavePresenting", "Leave", Qt::Key_Escape, &LessonController::togglePresenting)),
      takeTried_(
          newAction("takeTried", "Keep the settings that you last tried", {}, &LessonController::takeWhatWasTried)) {
    Toolbar* toolbar = window->toolbar();
    toolbar->addToMenu(takeTried_);
    toolbar->addButton(lesson_, "Lesson");
    toolbar->addButton(
        newAction("gallery", "All lessons and challenges", Qt::CTRL | Qt::Key_G, &LessonController::chooseLesson),
        "Gallery");
    toolbar->addToMenu(present_);
    for (std::size_t index = 0; index < limits::answers; ++index) {
        const QString letter = qt(answerLetter(index));
        answers_.push_back(
            hotlab::newAction("answer" + letter, "Answer " + letter, letter, this, [this, index] { choose(index); }));
    }
    window_->addActions(answers_);
    // These tools show their results among the window's own plots.
    for (const char* tool : {"pin", "follow"})
        connect(window_->findChild<QAction*>(tool), &QAction::triggered, this, [this] { setSidebarOpen(true); });

    for (QAction* action : answers_ + QList{back_, next_, leave_})
        action->setEnabled(false);
    connect(lab_, &Lab::closing, this, &LessonController::keepAttemptNow);
    connect(lab_, &Lab::opened, this, &LessonController::followOpened);
    connect(lab_, &Lab::scenarioChanged, this, &LessonController::enableActions);
    connect(lab_, &Lab::scenarioChanged, this, &LessonController::noteAttempt);
}

/// The window has the action too, so that its key works while the toolbar is hidden.
QAction* LessonController::newAction(const char* name, const QString& text, const QKeySequence& keys,
                                     void (LessonController::*slot)()) {
    QAction* action = hotlab::newAction(name, text, keys, this, [this, slot] { (this->*slot)(); });
    window_->addAction(action);
    return action;
}

void LessonController::toggleLesson() {
    if (walk_)
        end();
    else
        openOwnLesson(0);
}

void LessonController::chooseLesson() {
    openGallery(window_, [this](const QString& preset, std::size_t page) { begin(lessonNamed(preset), preset, page); });
}

/// A scenario that the user has made their own is presented as it stands; any other with its lesson.
void LessonController::togglePresenting() {
    window_->setFocus();
    presenting_ = !presenting_;
    window_->setFullScreen(presenting_);
    retire(std::exchange(frame_, nullptr));
    if (presenting_ && !walk_ && isAsInItsLesson(lab_->scenario())) {
        openOwnLesson(0);
        return;
    }
    if (lessonName_ == recapName)
        walk_.reset();
    if (walk_) // whoever presents a page that the class leaves out wants the whole lesson
        walk_->keepToClass(presenting_ && walk_->page().inClass);
    else
        returnToDocument();
    showPage();
}

/// Whoever opens another scenario in the middle of a lesson gets that one's lesson, unless they have made it their own.
/// So does whoever opens homework.
void LessonController::followOpened() {
    if (announcing_)
        return;
    const bool isForStudents = lab_->showsHomework();
    if (isForStudents && presenting_) {
        walk_.reset();
        togglePresenting();
    }
    if ((walk_ || isForStudents) && isAsInItsLesson(lab_->scenario())) {
        openOwnLesson(0);
        return;
    }
    walk_.reset();
    if (presenting_)
        returnToDocument();
    tried_.reset();
    enableActions();
    showPage();
}

void LessonController::enableActions() {
    lesson_->setEnabled(lab_->scenario().lesson != nullptr);
    // A presentation keeps no answers. In a browser, F5 then reloads the page, as a student would expect.
    present_->setEnabled(presenting_ || !lab_->showsHomework());
    takeTried_->setEnabled(tried_ && !lab_->showsCopy());
}

QString LessonController::documentName() const {
    return QFileInfo(lab_->document()->source()).fileName();
}

void LessonController::openOwnLesson(std::size_t page) {
    begin(lab_->scenario().lesson, documentName(), page);
}

void LessonController::startAgain() {
    leftLessons_.clear();
    if (walk_)
        begin(SharedLesson(walk_->lesson()), lessonName_, 0);
}

void LessonController::begin(const SharedLesson& lesson, const QString& name, std::size_t page) {
    LessonWalk walk(lesson);
    walk.goTo(page);
    resume(std::move(walk), name);
}

void LessonController::resume(LessonWalk walk, const QString& name) {
    if (!walk_) {
        sidebarOpen_ = false;
        leftLessons_.clear();
    }
    walk_ = std::move(walk);
    walk_->keepToClass(presenting_ && walk_->page().inClass);
    lessonName_ = name;
    turnTo(walk_->index());
}

void LessonController::end() {
    window_->setFocus();
    walk_.reset();
    lab_->playback()->seek(0);
    returnToDocument();
    announceOtherScenario();
    lab_->playback()->setPlaying(true);
    showPage();
}

/// Shows the document's scenario: on a fresh copy while presenting.
void LessonController::returnToDocument() {
    const bool wasEdited = lab_->copy()->isModified();
    keepWhatWasTried();
    if (presenting_) {
        lab_->openCopy(lab_->document()->scenario(), documentName());
        return;
    }
    lab_->closeCopy();
    if (wasEdited)
        emit lab_->noted("Your scenario is as you left it. To go on with the settings that you just tried, choose “" +
                         takeTried_->text() + "” in the ☰ menu.");
}

void LessonController::keepWhatWasTried() {
    if (lab_->copy()->isModified())
        tried_ = lab_->copy()->scenario();
}

void LessonController::takeWhatWasTried() {
    if (tried_)
        lab_->document()->edit(*tried_, "Keep the settings that were tried");
}

void LessonController::turnTo(std::size_t page, bool resets) {
    window_->setFocus(); // what is half typed belongs to the page that is left
    keepAttemptNow();
    keepWhatWasTried();
    const bool dropsTried = tried_ && tried_->lesson != walk_->lesson();
    if (dropsTried)
        tried_.reset();
    walk_->goTo(page);
    const Scenario shown = isHomework() && !resets ? withKeptWork(*walk_) : walk_->scenario();
    emit lab_->intents()->setEditMode(EditMode::WholeRun);
    Playback* playback = lab_->playback();
    playback->setPlaying(false);
    playback->setDuration(walk_->scenario().start.durationS);
    playback->seek(walk_->span().toS);
    lab_->openCopy(shown, lessonName_, walk_->pageSpan());
    if (!walk_->page().goals.empty())
        lab_->editAt(walk_->page().toS.value_or(never)); // those values are the ones that are handed in
    announceOtherScenario();
    if (const std::optional<ListIndexes> key = followedKeyOf(walk_->page(), lab_->scenario().start))
        emit lab_->intents()->follow(*key);
    showPage();
    play(false);
    if (dropsTried && !presenting_)
        emit lab_->noted(
            "This lesson starts from its own settings. Those that you tried in the last one are not kept.");
}

/// A flow keeps moving through the page's span. Any other picture is run through when it is revealed, and else stands
/// where the page's figures are read.
void LessonController::play(bool reveals) {
    if (!walk_ || walk_->visibility() != Visibility::Everything)
        return;
    const LessonStep& page = walk_->page();
    const Span span = walk_->span();
    const double startS = std::min(plottedSpanOf(page, walk_->scenario()).fromS, span.fromS);
    Playback* playback = lab_->playback();
    if (page.picture == pictures::flow) {
        playback->playInLoop(span, reveals || page.plotFromS ? startS : span.fromS);
    } else if (reveals) {
        playback->runThrough({startS, span.toS});
    }
}

/// The lesson that is left keeps its answers, in case the class comes back to it.
void LessonController::switchLesson(const QString& name) {
    if (walk_)
        leftLessons_.insert_or_assign(lessonName_, *walk_);
    walk_ = leftLessons_.try_emplace(name, lessonNamed(name)).first->second;
    walk_->keepToClass(presenting_);
    walk_->goTo(0);
    lessonName_ = name;
}

void LessonController::back() {
    if (walk_ && walk_->index() > 0) {
        turnTo(walk_->route()[walk_->place() - 1]);
    } else if (const QString before = lessonNextTo(lessonName_, -1, true); walk_ && presenting_ && !before.isEmpty()) {
        switchLesson(before);
        turnTo(walk_->route().back());
    }
}

void LessonController::next() {
    if (!walk_)
        return;
    if (walk_->awaitsAnswer()) {
        if (presenting_)
            answer(std::nullopt);
    } else if (!walk_->atEnd()) {
        turnTo(walk_->route()[walk_->place() + 1]);
    } else if (isHomework()) {
        emit handInAsked();
    } else if (const QString after = lessonNextTo(lessonName_, 1, presenting_); !after.isEmpty()) {
        switchLesson(after);
        turnTo(0);
    } else {
        end();
    }
}

bool LessonController::isHomework() const {
    return walk_ && walk_->lesson()->isForStudents && !presenting_;
}

/// A slip of the hand should not cost a mark.
void LessonController::choose(std::size_t choice) {
    if (!isHomework()) {
        answer(choice);
        return;
    }
    const QString letter = qt(answerLetter(choice));
    confirm(window_,
            "Is " + letter + " your answer?\n\n" + qt(walk_->page().question->answers.at(choice).text) +
                "\n\nThe page then shows what happens, so the answer cannot be changed.",
            {{QMessageBox::Yes, "Answer " + letter}, {QMessageBox::Cancel}}, [this, choice] { answer(choice); });
}

void LessonController::answer(std::optional<std::size_t> choice) {
    window_->setFocus();
    if (const std::optional<std::size_t> kept = isHomework() ? keptWorkOn(*walk_).answer : std::nullopt) {
        choice = kept;
        emit lab_->noted("You have answered this question in another window, and that answer counts.");
    }
    walk_->answer(choice);
    if (choice && !presenting_)
        keepAnswer(*walk_, *choice);
    const LessonStep& page = walk_->page();
    if (page.diagnosis && page.question && choice && page.question->answers.at(*choice).right)
        rememberSolved(*walk_);
    if (page.diagnosis && !isHomework())
        rememberSolutionSeen(*walk_);
    showPage();
    play(!page.diagnosis);
}

void LessonController::noteAttempt() {
    if (walk_ && !presenting_ && lab_->showsCopy() && !walk_->page().goals.empty() &&
        lab_->scenario() != walk_->scenario() && keepsToControls(lab_->scenario(), walk_->scenario(), walk_->page()))
        attempts_.note(*walk_, lab_->scenario(), false);
}

void LessonController::noteSolved(const Scenario& attempt) {
    if (walk_)
        rememberSolved(*walk_);
    if (walk_ && !presenting_)
        attempts_.note(*walk_, attempt, true);
}

void LessonController::presentPage(std::size_t page) {
    presenting_ = true;
    window_->makeRoom(true);
    retire(std::exchange(frame_, nullptr));
    openOwnLesson(page);
    walk_->keepToClass(false);
    walk_->answer(std::nullopt);
    showPage();
    lab_->playback()->setPlaying(false);
    lab_->playback()->seek(walk_->span().toS);
}

void LessonController::setSidebarOpen(bool open) {
    sidebarOpen_ = open;
    arrange();
}

void LessonController::solve() {
    keepAttemptNow();
    rememberSolutionSeen(*walk_);
    lab_->copy()->edit(withValues(walk_->scenario(), walk_->page().solution, walk_->page()), "Show a solution");
}

/// The views start afresh, as they do on a file that is opened.
void LessonController::announceOtherScenario() {
    const QScopedValueRollback announcing(announcing_, true);
    emit lab_->opened();
}

void LessonController::makeScreen() {
    screen_ = new LessonScreen(lab_, presenting_);
    frame_ = screen_;
    if (presenting_) {
        auto* magnifier = new Magnifier(screen_);
        connect(magnifier, &Magnifier::magnified, screen_, &LessonScreen::setMagnification);
        frame_ = magnifier;
    }
    window_->addFirst(frame_);
    const LessonPanel* panel = screen_->panel();
    connect(panel, &LessonPanel::back, this, &LessonController::back);
    connect(panel, &LessonPanel::next, this, &LessonController::next);
    connect(panel, &LessonPanel::answered, this, &LessonController::choose);
    connect(screen_, &LessonScreen::solved, this, &LessonController::noteSolved);
    connect(panel, &LessonPanel::solve, this, &LessonController::solve);
    connect(panel, &LessonPanel::restore, this, [this] { turnTo(walk_->index(), true); });
    connect(panel, &LessonPanel::leave, this,
            presenting_ ? &LessonController::togglePresenting : &LessonController::end);
    connect(panel, &LessonPanel::openSidebar, this, &LessonController::setSidebarOpen);
}

QString LessonController::onwardText() const {
    if (isHomework())
        return "Hand in…";
    return walk_->atEnd() && !lessonNextTo(lessonName_, 1, presenting_).isEmpty() ? "Next lesson" : "Finish";
}

void LessonController::showPage() {
    if (!walk_ && !presenting_)
        retire(std::exchange(frame_, nullptr));
    else if (!frame_)
        makeScreen();
    // What is in the way goes before the panel grows, or the window would have to.
    if (frame_)
        window_->showOnly(frame_);
    if (walk_)
        screen_->showPage(*walk_, {onwardText(),
                                   walk_->index() == 0 && presenting_ && !lessonNextTo(lessonName_, -1, true).isEmpty(),
                                   wasSolved(*walk_)});
    else if (presenting_)
        screen_->showWithoutLesson(window_->pictures()->chosen());
    back_->setEnabled(walk_.has_value());
    next_->setEnabled(walk_.has_value());
    leave_->setEnabled(presenting_);
    const Question* asked =
        walk_ && walk_->awaitsAnswer() && walk_->page().question ? &*walk_->page().question : nullptr;
    for (qsizetype index = 0; index < answers_.size(); ++index)
        answers_[index]->setEnabled(asked != nullptr && index < std::ssize(asked->answers));
    arrange();
    emit moved();
}

void LessonController::arrange() {
    const Visibility visibility = walk_ ? walk_->visibility() : Visibility::Everything;
    // Saving, comparing and advice would each give away the answer to a diagnosis.
    window_->toolbar()->setEnabled(visibility != Visibility::Symptoms);
    window_->highlight(walk_ ? controlsOf(walk_->page()) : std::vector<Field>());
    if (presenting_)
        return;
    const bool beside = walk_ && sidebarOpen_ && visibility == Visibility::Everything && walk_->page().goals.empty();
    if (walk_ && !beside)
        window_->showOnly(frame_);
    if (walk_) {
        screen_->panel()->showSidebarOpen(beside);
        const bool hasRoom = window_->spareWidth() >= LessonPanel::narrowestPx;
        const LessonScreen::Form aside = hasRoom ? LessonScreen::Form::PanelOnly : LessonScreen::Form::Folded;
        screen_->setForm(beside ? aside : LessonScreen::Form::Whole);
    }
    if (!walk_ || beside)
        window_->showAll();
}

} // namespace hotlab
