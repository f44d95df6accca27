#pragma once

#include "app/window/lab.h"

#include <QBoxLayout>
#include <QMainWindow>
#include <QPointer>

namespace hotlab {

class CompareController;
class FileActions;
class LessonController;
class PictureTabs;
class RunView;
class Sidebar;
class Toolbar;

/// Puts the toolbar, the controls and the views together, and shows them the lab's state.
class MainWindow : public QMainWindow {
public:
    /// `source` is a preset's name, or a file's whole path.
    MainWindow(Scenario scenario, const QString& source, EngineChoice engine = EngineChoice::Auto);
    ~MainWindow() override;

    Lab* lab() { return &lab_; }
    FileActions* files() const { return files_; }
    Toolbar* toolbar() const { return toolbar_; }
    RunView* runView() const { return runView_; }
    PictureTabs* pictures() const;
    LessonController* lessons() const { return lessons_; }
    CompareController* comparing() const { return comparing_; }
    /// For a window that a person works in: follows outside changes to the open file, keeps recovery copies in this
    /// folder, and offers those that are left there.
    void guardWork(const QString& recoveryFolder);
    /// Takes the size, the place and the open drawer that it had when it was last closed. False at the first start.
    bool restoreLayout();
    /// For the first start: what the scenario's lesson says to try first, if it does.
    void showHint();
    /// Handles events until the last edit and the playhead are on the screen. Only for a paused window.
    void waitUntilDrawn();

    // A lesson moves the window's own parts aside, and gives them back.
    /// Puts a widget left of all the others.
    void addFirst(QWidget* widget) { row_->insertWidget(0, widget); }
    /// Hides everything in the window except `kept`, the toolbar and dialogs, until the next call of showAll.
    void showOnly(const QWidget* kept);
    void showAll();
    /// What the sidebar and the run can leave of the window's width.
    int spareWidth() const;
    void highlight(const std::vector<Field>& fields);
    /// For a presentation: takes the toolbar and the margins away, or gives them back.
    void makeRoom(bool on);
    /// The same, on the whole screen.
    void setFullScreen(bool on);

protected:
    bool event(QEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void closeEvent(QCloseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void connectControls();
    void connectRunView();
    void showTitle();
    void applyTheme();

    Lab lab_;
    FileActions* files_;
    Toolbar* toolbar_ = nullptr;
    Sidebar* sidebar_;
    RunView* runView_;
    QBoxLayout* row_ = nullptr;
    LessonController* lessons_ = nullptr;
    CompareController* comparing_ = nullptr;
    std::vector<QPointer<QWidget>> movedAside_;
    Qt::WindowStates stateBeforeFullScreen_;
};

} // namespace hotlab
