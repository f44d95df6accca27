#pragma once

#include <QJsonObject>
#include <QObject>
#include <QTimer>

namespace hotlab {

class MainWindow;

/// Keeps the scenario, its unsaved edits and the open lesson with the browser's tab, so that a reload loses nothing.
class TabState : public QObject {
public:
    explicit TabState(MainWindow* window);

    /// Returns whether the tab had anything from before.
    bool restore();

private:
    void keep();
    void resumeCopy(const QJsonObject& state);

    MainWindow* window_;
    QTimer pause_;
    bool isFailing_ = false;
};

} // namespace hotlab
