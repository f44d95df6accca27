#pragma once

#include <QStringList>
#include <functional>

class QWidget;

// Dialogs that ask for a path. Each returns at once, and calls `then` only if the user chooses one.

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

/// Asks before these files of one folder are replaced. With no files, calls `then` at once.
void askToReplace(QWidget* window, const QStringList& paths, const std::function<void()>& then);

} // namespace hotlab
