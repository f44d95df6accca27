#pragma once

#include "app/window/pause_timer.h"

#include <QFileSystemWatcher>

namespace hotlab {

class FileActions;
class Lab;

/// Checks the document's file whenever another program may have changed it. The check waits while the user is in a
/// dialog, a menu, a drag or a lesson.
class FileWatch : public QObject {
public:
    FileWatch(Lab* lab, FileActions* files, QObject* parent);

private:
    void watch();
    void lookSoon();
    void look();

    Lab* lab_;
    FileActions* files_;
    QFileSystemWatcher watcher_;
    PauseTimer delay_;
};

} // namespace hotlab
