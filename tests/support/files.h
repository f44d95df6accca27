#pragma once

#include <QFile>

namespace hotlab::test {

/// Empty where there is no such file.
inline QByteArray contentsOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// A file of the checkout, which must be there.
inline QByteArray sourceFile(const QString& path) {
    if (!QFile::exists(HOTLAB_SOURCE_DIR "/" + path))
        qFatal("there is no %s", qPrintable(path));
    return contentsOf(HOTLAB_SOURCE_DIR "/" + path);
}

} // namespace hotlab::test
