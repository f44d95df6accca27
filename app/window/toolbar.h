#pragma once

#include <QWidget>
#include <functional>
#include <vector>

class QHBoxLayout;
class QMenu;
class QProgressBar;

namespace hotlab {

class ChoiceBox;
class FileActions;
class Lab;

/// Whatever is typed in a field is entered before `act`, or any other handler, is called.
QAction* newAction(const QString& objectName, const QString& text, const QKeySequence& keys, QObject* parent,
                   const std::function<void()>& act = {});

/// The menu, the presets, a button for each tool, and a slow run's progress. Buttons that have no room give way, the
/// least used first; the menu has them all.
class Toolbar : public QWidget {
public:
    Toolbar(Lab* lab, FileActions* files);

    /// A button that stands for an action, whose shortcut then works in the whole window. The action's object name
    /// must be in the table of places.
    void addButton(QAction* action, const QString& text);
    /// The same, for an action that is in the menu only.
    void addToMenu(QAction* action);
    /// For the Export menu, and enabled while the scenario has a lesson.
    void addLessonExport(QAction* action);

    QMenu* exportMenu() const { return exportMenu_; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// One for each row of the table of places.
    struct Place {
        QHBoxLayout* box;
        QWidget* widget = nullptr;
        QAction* action = nullptr;
    };
    Place& put(QWidget* widget);
    void addMenu(FileActions* files);
    void addPresets(FileActions* files);
    void addFileButtons(FileActions* files);
    void addHistoryButtons();
    void addProgress();
    void fitButtons();
    void showSource();

    Lab* lab_;
    std::vector<Place> places_;
    ChoiceBox* presets_;
    QMenu* exportMenu_;
    QProgressBar* progress_;
    int presetCount_ = 0;
};

} // namespace hotlab
