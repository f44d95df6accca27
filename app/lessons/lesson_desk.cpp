#include "app/lessons/lesson_desk.h"

#include "app/lessons/gallery.h"
#include "app/lessons/lesson_screen.h"
#include "app/window/file_actions.h"
#include "app/window/lab.h"
#include "app/window/toolbar.h"
#include "views/lessons/lesson_panel.h"
#include "views/lessons/magnifier.h"
#include "views/style/prose.h"

#include <QAction>
#include <QMainWindow>
#include <QScopedValueRollback>

namespace hotlab {

LessonDesk::LessonDesk(Lab* lab, FileActions* files, Toolbar* toolbar, WindowParts parts)
    : QObject(parts.window()), lab_(lab), files_(files), parts_(std::move(parts)),
      lesson_(newAction("lesson", "Start or close this scenario's lesson", Qt::CTRL | Qt::Key_L,
                        &LessonDesk::toggleLesson)),
      back_(newAction("pageBack", "Back", Qt::Key_PageUp, &LessonDesk::back)),
      next_(newAction("pageNext", "Next", Qt::Key_PageDown, &LessonDesk::next)),
      leave_(newAction("leavePresenting", "Leave", Qt::Key_Escape, &LessonDesk::togglePresenting)) {
    toolbar->addButton(lesson_, "Lesson");
    toolbar->addButton(
        newAction("gallery", "All lessons and challenges", Qt::CTRL | Qt::Key_G, &LessonDesk::openGallery), "Gallery");
    toolbar->addButton(newAction("present", "Full screen, in large type", Qt::Key_F5, &LessonDesk::togglePresenting),
                       "Present");
    for (QAction* action : {back_, next_, leave_})
        action->setEnabled(false);
    connect(lab, &Lab::opened, this, &LessonDesk::followOpened);
}

/// The window has the action too, so that its key works while the toolbar is hidden.
QAction* LessonDesk::newAction(const char* name, const QString& text, const QKeySequence& keys,
                               void (LessonDesk::*slot)()) {
    QAction* action = hotlab::newAction(name, text, keys, this);
    connect(action, &QAction::triggered, this, slot);
    parts_.window()->addAction(action);
    return action;
}

void LessonDesk::toggleLesson() {
    if (walk_)
        end();
    else if (files_->mayLeave())
        begin(0);
}

void LessonDesk::openGallery() {
    auto* gallery = new Gallery(parts_.window());
    gallery->setAttribute(Qt::WA_DeleteOnClose);
    connect(gallery, &Gallery::chosen, this, &LessonDesk::openLesson);
    gallery->open();
}

/// An edited scenario is presented as it stands; an untouched one with its lesson.
void LessonDesk::togglePresenting() {
    parts_.window()->setFocus();
    presenting_ = !presenting_;
    parts_.setFullScreen(presenting_);
    retire(std::exchange(frame_, nullptr));
    if (presenting_ && !walk_ && lab_->scenario().lesson && !lab_->document()->isModified())
        begin(0);
    else
        showPage();
}

/// Whoever opens another scenario in the middle of a lesson gets that one's lesson.
void LessonDesk::followOpened() {
    lesson_->setEnabled(lab_->scenario().lesson != nullptr);
    if (loading_)
        return;
    if (walk_ && lab_->scenario().lesson) {
        begin(0);
        return;
    }
    walk_.reset();
    showPage();
}

void LessonDesk::openLesson(const QString& preset, std::size_t page) {
    loading_ = true;
    // What a student tried on a page is left behind here, as it is by turning the page.
    if (walk_)
        lab_->document()->history()->setClean();
    const bool opened = files_->openPreset(preset);
    loading_ = false;
    if (opened)
        begin(page);
}

void LessonDesk::begin(std::size_t page) {
    if (!walk_)
        sidebarOpen_ = parts_.hasRoomForAll();
    walk_.emplace(lab_->scenario().lesson);
    turnTo(page);
}

/// A student's own edits stay. Otherwise the scenario is put back as it opens.
void LessonDesk::end() {
    parts_.window()->setFocus();
    const bool givesAway = walk_->sight() == Sight::Symptoms;
    if (givesAway || !lab_->document()->isModified()) {
        walk_->goTo(0);
        load(walk_->scenario(), 0);
        lab_->playback()->setPlaying(true);
    }
    walk_.reset();
    showPage();
}

void LessonDesk::turnTo(std::size_t page) {
    parts_.window()->setFocus(); // what is half typed belongs to the page that is left
    walk_->goTo(page);
    load(walk_->scenario(), walk_->span().toS);
    const std::vector<Field> controls = controlsOf(walk_->page());
    if (const auto keyed = std::ranges::find_if(controls, &Setting::perHotKey, &Field::setting);
        keyed != controls.end())
        emit lab_->intents()->focusHotKey(keyed->hotKey);
    showPage();
}

void LessonDesk::back() {
    if (walk_ && walk_->index() > 0)
        turnTo(walk_->index() - 1);
}

void LessonDesk::next() {
    if (walk_->awaitsAnswer()) {
        if (presenting_)
            answer(std::nullopt);
    } else if (!walk_->atEnd()) {
        turnTo(walk_->index() + 1);
    } else if (const QString following = followingPreset(); !following.isEmpty()) {
        openLesson(following, 0);
    } else {
        end();
    }
}

void LessonDesk::answer(std::optional<std::size_t> choice) {
    parts_.window()->setFocus();
    walk_->answer(choice);
    showPage();
}

void LessonDesk::solve() {
    lab_->document()->edit(withValues(walk_->scenario(), walk_->page().solution, walk_->page()), "Show a solution");
}

/// Paused where the page's figures are read, so that the tiles agree with its text.
void LessonDesk::load(const Scenario& scenario, double timeS) {
    const QScopedValueRollback loading(loading_, true);
    emit lab_->intents()->setEditMode(EditMode::WholeRun);
    Playback* playback = lab_->playback();
    playback->setPlaying(false);
    playback->setDuration(scenario.start.durationS);
    playback->seek(timeS);
    lab_->document()->open(scenario, QString(lab_->document()->source()));
    emit lab_->opened();
}

QString LessonDesk::followingPreset() const {
    return presetAfter(lab_->document()->source(), presenting_);
}

void LessonDesk::makeScreen() {
    screen_ = new LessonScreen(lab_, presenting_);
    frame_ = screen_;
    if (presenting_) {
        auto* magnifier = new Magnifier(screen_);
        connect(magnifier, &Magnifier::magnified, screen_,
                [screen = screen_](double by) { screen->setMagnification(by); });
        frame_ = magnifier;
    }
    parts_.addFirst(frame_);
    const LessonPanel* panel = screen_->panel();
    connect(panel, &LessonPanel::back, this, &LessonDesk::back);
    connect(panel, &LessonPanel::next, this, &LessonDesk::next);
    connect(panel, &LessonPanel::answered, this, &LessonDesk::answer);
    connect(panel, &LessonPanel::solve, this, &LessonDesk::solve);
    connect(panel, &LessonPanel::restore, this, [this] { turnTo(walk_->index()); });
    connect(panel, &LessonPanel::leave, this, presenting_ ? &LessonDesk::togglePresenting : &LessonDesk::end);
    connect(panel, &LessonPanel::openSidebar, this, [this](bool open) {
        sidebarOpen_ = open;
        arrange();
    });
}

void LessonDesk::showPage() {
    if (!walk_ && !presenting_)
        retire(std::exchange(frame_, nullptr));
    else if (!frame_)
        makeScreen();
    // What is in the way goes before the panel grows, or the window would have to.
    if (presenting_ || (walk_ && walk_->sight() != Sight::Everything))
        parts_.showOnly(frame_);
    if (walk_)
        screen_->showPage(*walk_, walk_->atEnd() && !followingPreset().isEmpty() ? "Next lesson" : "Finish");
    else if (presenting_)
        screen_->showWithoutLesson();
    back_->setEnabled(walk_.has_value());
    next_->setEnabled(walk_.has_value());
    leave_->setEnabled(presenting_);
    arrange();
}

void LessonDesk::arrange() {
    const Sight sight = walk_ ? walk_->sight() : Sight::Everything;
    // Saving, comparing and advice would each tell a diagnosis.
    parts_.window()->menuWidget()->setEnabled(sight != Sight::Symptoms);
    parts_.highlight(walk_ ? controlsOf(walk_->page()) : std::vector<Field>());
    if (presenting_ || sight != Sight::Everything)
        return;
    if (walk_)
        screen_->panel()->showSidebarOpen(sidebarOpen_);
    parts_.showBeside(walk_.has_value(), !walk_ || (sidebarOpen_ && walk_->page().goals.empty()));
}

} // namespace hotlab
