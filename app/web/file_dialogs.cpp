#include "app/window/file_dialogs.h"

#include "app/links/link_actions.h"
#include "app/web/page.h"
#include "app/web/uploads.h"
#include "app/window/dialog_parts.h"
#include "app/window/messages.h"

#include <QCoreApplication>
#include <QDropEvent>
#include <QFileInfo>
#include <QInputDialog>
#include <QMimeData>
#include <QPointer>

namespace hotlab {
namespace {

/// A browser shows one picker at a time, so each listener may take the place of the last.
void pickFiles(QWidget* window, bool several, const std::function<void(const QStringList&)>& then) {
    listenToPage("picked", [asker = QPointer(window), then](const QJsonValue& names) {
        if (asker && asker->isVisible())
            then(names.toVariant().toStringList());
    });
    callPage("pickFiles", {{"several", several}});
}

/// As if from the desktop, so that the window and its dialogs decide what a drop means.
void dropOn(QWidget* target, const QStringList& paths) {
    QList<QUrl> urls;
    for (const QString& path : paths)
        urls.push_back(QUrl::fromLocalFile(path));
    QMimeData files;
    files.setUrls(urls);
    QDragEnterEvent enter({}, Qt::CopyAction, &files, Qt::LeftButton, Qt::NoModifier);
    QDropEvent drop({}, Qt::CopyAction, &files, Qt::LeftButton, Qt::NoModifier);
    if (!target->acceptDrops())
        warn(target, "Nothing was opened.\n\nClose this dialog, and drop the file again.");
    else if (QCoreApplication::sendEvent(target, &enter))
        QCoreApplication::sendEvent(target, &drop);
}

} // namespace

void receiveUploads(QWidget* window) {
    listenToPage("dropped", [window](const QJsonValue& names) {
        dropOn(frontmostOver(window), names.toVariant().toStringList());
    });
    listenToPage("refused",
                 [window](const QJsonValue& why) { warn(window, "Nothing was opened.\n\n" + why.toString()); });
}

void chooseFileToOpen(QWidget* window, const FileQuestion& /*question*/, const PathUse& then) {
    pickFiles(window, false, [then](const QStringList& paths) { then(paths.front()); });
}

void chooseFilesToOpen(QWidget* window, const FileQuestion& /*question*/,
                       const std::function<void(const QStringList&)>& then) {
    pickFiles(window, true, then);
}

void chooseFolder(QWidget* /*window*/, const QString& /*title*/, const PathUse& then) {
    then("hotlab-presets");
}

void chooseFileToSave(QWidget* window, const FileQuestion& question, const QString& offeredName, const PathUse& then,
                      const std::function<void()>& cancelled) {
    auto* dialog = new QInputDialog(frontmostOver(window));
    dialog->setObjectName("downloadDialog");
    dialog->setWindowTitle(question.title);
    dialog->setLabelText("Download under this name. " + question.filter.section(";;", 0, 0));
    dialog->setTextValue(offeredName);
    dialog->setOkButtonText("Download");
    dialog->resize(420, dialog->sizeHint().height());
    openDialog(dialog, [=](int result) {
        const QString typed = dialog->textValue().trimmed().replace('/', '-');
        const QString name = typed.isEmpty() ? offeredName : typed;
        if (result == QDialog::Accepted)
            then(QFileInfo(name).suffix().isEmpty() ? name + '.' + QFileInfo(offeredName).suffix() : name);
        else if (cancelled)
            cancelled();
    });
}

void readClipboard(QWidget* window, const std::function<void(const QMimeData*)>& then) {
    listenToPage("pasted", [asker = QPointer(window), then](const QJsonValue& text) {
        QMimeData pasted;
        pasted.setText(text.toString());
        if (asker && asker->isVisible())
            then(&pasted);
    });
    callPage("readClipboard");
}

QString sourceNameOf(const QString& path) {
    return path;
}

void findSiteAddress(QWidget* /*window*/, const std::function<void(const QString&)>& then) {
    then(callPage("address").toString());
}

} // namespace hotlab
