#include "app/window/drops.h"

#include "app/import/import_action.h"
#include "app/window/file_actions.h"

#include <QDropEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QTextStream>
#include <QWidget>

namespace hotlab {
namespace {

/// A Contributor Insights report is JSON too, but its fields start with a capital, and a scenario's never do.
bool holdsScenario(const QString& path) {
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        return true; // opening it then says what is wrong
    const QString start = QTextStream(&file).read(4096).simplified().remove(' ');
    const bool isReport = start.size() > 2 && start.startsWith(R"({")") && start[2].isUpper();
    return !isReport && (start.startsWith('{') || path.endsWith(".json", Qt::CaseInsensitive));
}

} // namespace

Drops::Drops(Lab* lab, FileActions* files, QWidget* window)
    : QObject(window), lab_(lab), files_(files), window_(window) {
    window->setAcceptDrops(true);
    window->installEventFilter(this);
}

bool Drops::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::DragMove && event->type() != QEvent::Drop)
        return false;
    auto* drop = static_cast<QDropEvent*>(event);
    const QList<QUrl> urls = drop->mimeData()->urls();
    if (urls.size() != 1 || !urls.front().isLocalFile())
        return false;
    drop->setDropAction(Qt::CopyAction); // a move would have its source delete it
    drop->accept();
    // Queued, since the program that the file came from waits until the drop returns.
    if (event->type() == QEvent::Drop)
        QMetaObject::invokeMethod(
            this,
            [this, path = urls.front().toLocalFile()] {
                if (holdsScenario(path))
                    files_->openFile(path);
                else
                    showImportDialog(lab_, files_, window_, path);
            },
            Qt::QueuedConnection);
    return true;
}

} // namespace hotlab
