#pragma once

#include <QStringList>
#include <functional>

class QMimeData;
class QWidget;

// Dialogs that ask for a path. Each returns at once, and calls `then` only if the user chooses one. They are in
// app/desktop and, as uploads and downloads, in app/web.

namespace hotlab {

using PathUse = std::function<void(const QString& path)>;

struct FileQuestion {
    QString title;
    QString filter = {};
    QString folder = {};
};

void chooseFileToOpen(QWidget* window, const FileQuestion& question, const PathUse& then);
void chooseFilesToOpen(QWidget* window, const FileQuestion& question,
                       const std::function<void(const QStringList&)>& then);
void chooseFolder(QWidget* window, const QString& title, const PathUse& then);
/// A name that is typed with no ending gets that of `offeredName`.
void chooseFileToSave(QWidget* window, const FileQuestion& question, const QString& offeredName, const PathUse& then,
                      const std::function<void()>& cancelled = {});

/// For a Paste button. A browser may ask the user first.
void readClipboard(QWidget* window, const std::function<void(const QMimeData*)>& then);

/// What a document that is read from this path has as its source: the whole path or, where a file cannot be written
/// back, only its name.
QString sourceNameOf(const QString& path);

} // namespace hotlab
