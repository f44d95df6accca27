#pragma once

#include <QByteArray>
#include <QImage>
#include <QMap>
#include <QString>

namespace hotlab {

/// A Markdown page with its pictures, by the names under which it links them.
struct IllustratedPage {
    QString markdown;
    QMap<QString, QImage> pictures;
};

/// One file, with the pictures inside it.
QByteArray htmlOf(const IllustratedPage& page);
QByteArray pdfOf(const IllustratedPage& page);

} // namespace hotlab
