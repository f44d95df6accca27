#pragma once

#include "model/scenario/setting.h"

#include <QPointer>
#include <QWidget>

class QMainWindow;

namespace hotlab {

class RunView;

/// The main window's own parts, as a lesson moves them aside and gives them back.
class WindowParts {
public:
    WindowParts(QMainWindow* window, QWidget* sidebar, RunView* runView);

    QMainWindow* window() const { return window_; }
    /// Puts a widget left of all the others.
    void addFirst(QWidget* widget);
    /// Hides all else that the window shows but its toolbar, whoever added it, until the next call of showBeside.
    void showOnly(const QWidget* kept);
    /// The run, and the sidebar if it is wanted. Where both and a lesson are too wide, the run's side cards give way.
    void showBeside(bool lesson, bool sidebar);
    bool hasRoomForAll() const;
    void highlight(const std::vector<Field>& fields);
    void setFullScreen(bool on);

private:
    QMainWindow* window_;
    QWidget* sidebar_;
    RunView* runView_;
    std::vector<QPointer<QWidget>> hidden_;
    Qt::WindowStates stateBefore_;
    QMargins marginsBefore_;
};

} // namespace hotlab
