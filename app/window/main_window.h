#pragma once

#include "app/window/lab.h"

#include <QMainWindow>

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
    LessonController* lessons_ = nullptr;
    CompareController* comparing_ = nullptr;
};

} // namespace hotlab
