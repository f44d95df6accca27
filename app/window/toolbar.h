#pragma once

#include <QWidget>

class QHBoxLayout;
class QMenu;

namespace hotlab {

class ChoiceBox;
class FileActions;
class Lab;

/// The presets, the files, undo and redo, and a slow run's progress.
class Toolbar : public QWidget {
public:
    Toolbar(Lab* lab, FileActions* files);

    /// A button at the end of the bar that stands for an action, whose shortcut then works in the whole window.
    void addButton(QAction* action, const QString& text);
    QMenu* exportMenu() const { return exportMenu_; }

private:
    void addFileButtons(FileActions* files);
    void addHistoryButtons();
    void addProgress();
    void showSource();

    Lab* lab_;
    QHBoxLayout* row_;
    ChoiceBox* presets_;
    QMenu* exportMenu_;
    int presetCount_ = 0;
};

} // namespace hotlab
