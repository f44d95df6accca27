#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

namespace hotlab {

class FileActions;
class Lab;

/// Has the document's file looked at whenever another program may have changed it, as soon as the user is not in the
/// middle of something.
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
    QTimer delay_;
};

} // namespace hotlab
