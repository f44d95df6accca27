// In a browser, to save a file is to download it.

#include "app/files/files.h"
#include "app/web/page.h"

#include <QBuffer>
#include <QDir>
#include <private/qzipwriter_p.h>

namespace hotlab {

void saveFile(const QString& path, const QByteArray& contents) {
    callPage("download", {{"name", QFileInfo(path).fileName()}, {"base64", QString(contents.toBase64())}});
}

/// As one zip, since a browser asks before it makes several downloads, and may rename each.
void saveFiles(const std::vector<std::pair<QString, QByteArray>>& files) {
    QBuffer archive;
    archive.open(QIODevice::WriteOnly);
    QZipWriter zip(&archive);
    for (const auto& [path, contents] : files)
        zip.addFile(QFileInfo(path).fileName(), contents);
    zip.close();
    const QFileInfo first(files.front().first);
    saveFile((first.path() == "." ? first.completeBaseName() : first.path()) + ".zip", archive.data());
}

void makeFolder(const QString& /*path*/) {}

} // namespace hotlab
