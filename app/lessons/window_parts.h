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
    /// Hides everything in the window except `kept`, the toolbar and dialogs, until the next call of showAll.
    void showOnly(const QWidget* kept);
    void showAll();
    /// What the sidebar and the run can leave of the window's width.
    int spareWidth() const;
    QString chosenPicture() const;
    void highlight(const std::vector<Field>& fields);
    /// For a presentation: takes the toolbar and the margins away, or gives them back.
    void makeRoom(bool on);
    /// The same, on the whole screen.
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
