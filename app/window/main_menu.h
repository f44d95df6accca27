#pragma once

#include <QMenu>

namespace hotlab {

class FileActions;

/// Every action of the toolbar, whether or not its button has room, and those that have no button.
class MainMenu : public QMenu {
public:
    /// The shortcuts work wherever `toolbar` is shown.
    MainMenu(FileActions* files, QWidget* toolbar);

    /// In the order given, with a null for a line between groups.
    void showTools(const QList<QAction*>& tools);

private:
    void listRecentFiles();
    void addThemes();
    void showGlossary();

    FileActions* files_;
    QMenu* recent_;
    QList<QAction*> closing_; // the actions below the tools
};

} // namespace hotlab
