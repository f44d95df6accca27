#include "app/import/import_action.h"
#include "app/window/file_actions.h"
#include "app/window/main_window.h"
#include "app/window/messages.h"
#include "app/window/tools.h"
#include "model/scenario/scenario_json.h"

#include <QDropEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QRegularExpression>
#include <QTextStream>
#include <QUrl>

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

void openDropped(MainWindow* window, const QList<QUrl>& urls) {
    QStringList paths;
    for (const QUrl& url : urls)
        paths.push_back(url.toLocalFile());
    if (std::ranges::any_of(paths, holdsHandIn))
        markHandInFiles(window, paths);
    else if (std::ranges::none_of(paths, holdsScenario))
        showImportDialog(window->lab(), window->files(), window, paths);
    else if (paths.size() == 1)
        window->files()->openFile(paths.front());
    else
        warn(window, "Nothing was opened.\n\nDrop one scenario, or only the files of one measurement.");
}

class DropFilter : public QObject {
public:
    explicit DropFilter(MainWindow* window) : QObject(window), window_(window) {}

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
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
                this, [this, urls] { openDropped(window_, urls); }, Qt::QueuedConnection);
        return true;
    }

private:
    MainWindow* window_;
};

} // namespace

void takeDroppedFiles(MainWindow* window) {
    window->setAcceptDrops(true);
    window->installEventFilter(new DropFilter(window));
}

} // namespace hotlab
