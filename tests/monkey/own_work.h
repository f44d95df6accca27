#pragma once

#include "app/window/main_window.h"

namespace hotlab::test {

/// The user's own work at one moment, which no lesson or presentation may alter.
struct OwnWork {
    Scenario scenario;
    QString source;
    int undoSteps = 0;
    int redoSteps = 0;
    bool operator==(const OwnWork&) const = default;
};

OwnWork ownWorkIn(MainWindow* window);
/// Told from what is on the screen, and not from the lab.
bool isTeaching(const MainWindow* window);
bool hasTypedText(const MainWindow* window);

} // namespace hotlab::test
