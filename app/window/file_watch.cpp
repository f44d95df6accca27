#include "app/window/file_actions.h"
#include "app/window/main_window.h"
#include "app/window/pause_timer.h"
#include "app/window/tools.h"

#include <QApplication>
#include <QFileInfo>
#include <QFileSystemWatcher>

namespace hotlab {
namespace {

/// An editor may save in several steps, between which the file is empty or gone.
constexpr std::chrono::milliseconds timeToFinishWriting(150);

class FileWatch : public QObject {
public:
    FileWatch(Lab* lab, FileActions* files, QObject* parent) : QObject(parent), lab_(lab), files_(files) {
        connect(&watcher_, &QFileSystemWatcher::fileChanged, this, &FileWatch::lookSoon);
        connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, &FileWatch::lookSoon);
        connect(lab->document(), &Document::fileStateChanged, this, &FileWatch::lookSoon);
        // A network drive tells of no change, so coming back to the window counts as one.
        connect(qApp, &QGuiApplication::applicationStateChanged, this, &FileWatch::lookSoon);
        lookSoon();
    }

private:
    /// The watcher loses a file that is replaced or deleted. Its folder, and that of a link's target, tell when it is
    /// back.
    void watch() {
        QStringList wanted;
        if (lab_->document()->hasFile()) {
            const QFileInfo file(lab_->document()->source());
            wanted = QStringList{file.filePath(), file.path()};
            if (file.isSymLink())
                wanted.push_back(QFileInfo(file.symLinkTarget()).path());
        }
        for (const QString& path : watcher_.files() + watcher_.directories())
            watcher_.removePath(path);
        for (const QString& path : wanted)
            if (QFileInfo::exists(path))
                watcher_.addPath(path);
    }

    void lookSoon() {
        if (!delay_.isActive())
            delay_.start();
    }

    void look() {
        // A dialog works on the scenario that it opened with, and a class should not be asked about a file.
        const bool busy = QApplication::activeModalWidget() != nullptr ||
                          QApplication::activePopupWidget() != nullptr || lab_->playback()->isHeld() ||
                          lab_->showsCopy();
        if (busy && lab_->document()->hasFile()) {
            lookSoon();
            return;
        }
        watch();
        files_->followOutsideChange();
    }

    Lab* lab_;
    FileActions* files_;
    QFileSystemWatcher watcher_;
    PauseTimer delay_{timeToFinishWriting, [this] { look(); }};
};

} // namespace

void watchDocumentFile(MainWindow* window) {
    new FileWatch(window->lab(), window->files(), window);
}

} // namespace hotlab
