#include "app/window/file_dialogs.h"

#include "app/window/dialog_parts.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>

namespace hotlab {
namespace {

QFileDialog* newFileDialog(QWidget* window, const FileQuestion& question, QFileDialog::FileMode mode) {
    auto* dialog = new QFileDialog(frontmostOver(window), question.title, question.folder, question.filter);
    dialog->setFileMode(mode);
    dialog->setSupportedSchemes({"file"});
    return dialog;
}

void openForPaths(QFileDialog* dialog, const std::function<void(const QStringList&)>& then,
                  const std::function<void()>& cancelled = {}) {
    openDialog(dialog, [dialog, then, cancelled](int result) {
        if (const QStringList paths = dialog->selectedFiles(); result == QDialog::Accepted && !paths.isEmpty())
            then(paths);
        else if (cancelled)
            cancelled();
    });
}

void openForPath(QFileDialog* dialog, const PathUse& then, const std::function<void()>& cancelled = {}) {
    openForPaths(
        dialog, [then](const QStringList& paths) { then(paths.front()); }, cancelled);
}

} // namespace

void chooseFileToOpen(QWidget* window, const FileQuestion& question, const PathUse& then) {
    openForPath(newFileDialog(window, question, QFileDialog::ExistingFile), then);
}

void chooseFilesToOpen(QWidget* window, const FileQuestion& question,
                       const std::function<void(const QStringList&)>& then) {
    openForPaths(newFileDialog(window, question, QFileDialog::ExistingFiles), then);
}

void chooseFolder(QWidget* window, const QString& title, const PathUse& then) {
    QFileDialog* dialog = newFileDialog(window, {title}, QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    openForPath(dialog, then);
}

void chooseFileToSave(QWidget* window, const FileQuestion& question, const QString& offeredName, const PathUse& then,
                      const std::function<void()>& cancelled) {
    QFileDialog* dialog = newFileDialog(window, question, QFileDialog::AnyFile);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(offeredName).suffix());
    dialog->selectFile(offeredName);
    openForPath(dialog, then, cancelled);
}

void readClipboard(QWidget* /*window*/, const std::function<void(const QMimeData*)>& then) {
    then(QGuiApplication::clipboard()->mimeData());
}

QString sourceNameOf(const QString& path) {
    return QFileInfo(path).absoluteFilePath();
}

} // namespace hotlab
