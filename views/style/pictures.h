#pragma once

#include <QByteArray>
#include <QSize>
#include <functional>

class QCPPainter;
class QCustomPlot;
class QImage;
class QPdfWriter;
class QWidget;

namespace hotlab {

enum class PictureFormat : std::uint8_t { Png, Pdf };

/// A file's contents. `size` is in the painter's points; a PNG has two pixels to each.
QByteArray pictureOf(PictureFormat format, QSize size, const std::function<void(QCPPainter&)>& draw);

/// A PDF file's contents. `write` sets up the pages and paints them.
QByteArray pdfWrittenBy(int dotsPerInch, const std::function<void(QPdfWriter&)>& write);

/// What pictureOf encodes as a PNG.
QImage imageOf(QSize size, const std::function<void(QCPPainter&)>& draw);

QByteArray pictureOf(PictureFormat format, QCustomPlot& plot);

/// Draws a widget with all that it holds, as lines and text where the painter's device keeps those.
void paintWidget(QWidget& widget, QCPPainter& painter);

/// The widget as it is on the screen.
QByteArray pngOf(QWidget& widget);
QByteArray pngOf(const QImage& image);

} // namespace hotlab
