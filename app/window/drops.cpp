#include "app/window/drops.h"

#include "app/homework/homework_actions.h"
#include "app/import/import_action.h"
#include "app/window/file_actions.h"
#include "app/window/messages.h"
#include "model/scenario/scenario_json.h"

#include <QDropEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QRegularExpression>
#include <QTextStream>
#include <QWidget>

namespace hotlab {
namespace {

/// Without spaces. Nothing if the file cannot be read.
std::optional<QString> startOfFile(const QString& path) {
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        return std::nullopt;
    return QTextStream(&file).read(4096).simplified().remove(' ');
}

bool holdsHandIn(const QString& path) {
    return startOfFile(path).value_or("").startsWith(R"({"hand_in":)");
}

/// Many measurements are JSON too, so the name of the first field decides. A file with a workload is a scenario even if
/// that name is mistyped.
bool holdsScenario(const QString& path) {
    const QString start = startOfFile(path).value_or("{"); // opening it then says what is wrong
    const QRegularExpressionMatch first = QRegularExpression(R"re(^\[?\{"([^"]*)")re").match(start);
    if (first.hasMatch())
        return isTopLevelField(first.captured(1).toStdString()) || start.contains(R"("workload":{)");
    return start.startsWith('{') || path.endsWith(".json", Qt::CaseInsensitive);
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
    if (urls.isEmpty() || !std::ranges::all_of(urls, &QUrl::isLocalFile))
        return false;
    drop->setDropAction(Qt::CopyAction); // a move would have its source delete it
    drop->accept();
    // Queued, since the program that the file came from waits until the drop returns.
    if (event->type() == QEvent::Drop)
        QMetaObject::invokeMethod(
            this, [this, urls] { open(urls); }, Qt::QueuedConnection);
    return true;
}

void Drops::open(const QList<QUrl>& urls) {
    QStringList paths;
    for (const QUrl& url : urls)
        paths.push_back(url.toLocalFile());
    if (std::ranges::any_of(paths, holdsHandIn))
        markInWindow(paths, lab_, files_, window_);
    else if (std::ranges::none_of(paths, holdsScenario))
        showImportDialog(lab_, files_, window_, paths);
    else if (paths.size() == 1)
        files_->openFile(paths.front());
    else
        warn(window_, "Nothing was opened.\n\nDrop one scenario, or only the files of one measurement.");
}

} // namespace hotlab
