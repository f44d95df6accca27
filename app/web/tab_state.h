#pragma once

#include "app/window/pause_timer.h"

#include <QJsonObject>
#include <QObject>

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
    PauseTimer pause_{pauseBeforeWriting, [this] { keep(); }};
    bool isFailing_ = false;
};

} // namespace hotlab
